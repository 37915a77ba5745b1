// Pieces of messages.
import { counted, listed } from '../../data/words.js';

export { counted, listed };

const LONGEST_QUOTE = 60;

export const quote = (text: string) =>
  JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);

export const rowList = (numbers: readonly number[]) =>
  `row${numbers.length === 1 ? '' : 's'} ${listed(numbers, String)}`;

export const columnList = (columns: readonly { name: string }[]) => listed(columns, ({ name }) => quote(name), 30);

export const kebabCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** An option as both the API and the command line spell it. */
export const option = (name: string) => `the ${name} option (--${kebabCase(name)})`;

/** What messages call a table. */
export const titleOf = ({ name, sheet }: { name?: string; sheet?: string }) =>
  sheet === undefined ? name : `${name ?? 'The workbook'}, sheet ${sheet}`;
