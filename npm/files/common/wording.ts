// Pieces of messages.

const LONGEST_QUOTE = 60;

export const quote = (text: string) =>
  JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** The first few items, and how many more there are. */
export function listed<Item>(items: readonly Item[], show: (item: Item) => string, most = 5): string {
  const shown = items
    .slice(0, most)
    .map((item) => show(item))
    .join(', ');
  return items.length > most ? `${shown} and ${(items.length - most).toLocaleString('en')} more` : shown;
}

export const rowList = (numbers: readonly number[]) =>
  `row${numbers.length === 1 ? '' : 's'} ${listed(numbers, String)}`;

export const columnList = (columns: readonly { name: string }[]) => listed(columns, ({ name }) => quote(name), 30);

/** An option as both the API and the command line spell it. */
export function option(name: string): string {
  const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return `the ${name} option (--${flag})`;
}

/** What messages call a table. */
export const titleOf = ({ name, sheet }: { name?: string; sheet?: string }) =>
  sheet === undefined ? name : `${name ?? 'The workbook'}, sheet ${sheet}`;
