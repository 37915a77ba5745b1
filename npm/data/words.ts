// Counts, lists and times as text.

const UNITS = [
  [86400, 'days'],
  [3600, 'h'],
  [60, 'min'],
] as const;

/** A length of time to three digits, such as "9 min". It has a unit only if it is known to be in seconds. */
export function spanText(span: number, isInSeconds: boolean | undefined): string {
  if (!isInSeconds) return String(Number(span.toPrecision(6)));
  const [size, unit] = UNITS.find(([size]) => span >= 2 * size || (span === size && size < 86400)) ?? [1, 's'];
  return `${Number((span / size).toPrecision(3))} ${unit}`;
}

/** The time of day, such as "08:30". */
export const clockText = (seconds: number) =>
  new Date(seconds * 1000).toJSON()?.slice(11, seconds % 60 === 0 ? 16 : 19);

/** With commas. `toLocaleString` would first spend milliseconds loading its locale. */
export const countText = (count: number) => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, noun: string) => `${countText(count)} ${noun}${count === 1 ? '' : 's'}`;

/** The first few items, and how many more there are. */
export function listed<Item>(items: readonly Item[], show: (item: Item) => string, most = 5): string {
  const shown = items
    .slice(0, most)
    .map((item) => show(item))
    .join(', ');
  return items.length > most ? `${shown} and ${countText(items.length - most)} more` : shown;
}
