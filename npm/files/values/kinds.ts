// What a cell, or a column of them, looks like.
import { parseClock, readingsOfDay, splitDate } from './dates.js';
import { isMissing, isNumber } from './numbers.js';

export type TimeKind = 'number' | 'clock' | 'date';

function timeKindOf(cell: string): TimeKind | undefined {
  if (!/[\d\uFF10-\uFF19]/.test(cell)) return undefined;
  if (isNumber(cell)) return 'number';
  if (!Number.isNaN(parseClock(cell))) return 'clock';
  return isDate(cell) ? 'date' : undefined;
}

export const isTime = (cell: string) => timeKindOf(cell) !== undefined;

/** The first values that are there. */
export function firstValues(cells: readonly string[], count = 30): string[] {
  const values: string[] = [];
  for (let row = 0; row < cells.length && values.length < count; row++) {
    if (!isMissing(cells[row])) values.push(cells[row]);
  }
  return values;
}

/** The commonest item; of several, the first to reach that count. */
export function commonest<Item>(items: Iterable<Item>): Item | undefined {
  const counts = new Map<Item, number>();
  let best: { item?: Item; count: number } = { count: 0 };
  for (const item of items) {
    const count = (counts.get(item) ?? 0) + 1;
    counts.set(item, count);
    if (count > best.count) best = { item, count };
  }
  return best.item;
}

/** Each column is asked for its kind many times. */
const kinds = new WeakMap<readonly string[], TimeKind | undefined>();

/** The kind of time that most of a column holds, if any. */
export function kindOfCells(cells: readonly string[]): TimeKind | undefined {
  if (!kinds.has(cells)) kinds.set(cells, commonest(firstValues(cells).map(timeKindOf)));
  return kinds.get(cells);
}

export const isText = (cells: readonly string[]) => firstValues(cells, 1).length > 0 && !kindOfCells(cells);

export const isJson = (cell: string) => /^(\[\s*)?\{\s*["']/.test(cell);

const isSentence = (cell: string) => /\S\s+\S+\s+\S+\s+\S|\p{L}\s?[.?!\u3002\uff1f]$/u.test(cell);

/** Whether values are remarks, transcripts or ids, which seldom come twice, rather than categories. */
export function isFreeText(values: readonly string[]): boolean {
  const different = [...new Set(values)];
  const share = different.length / values.length;
  return share > 0.9 && values.length >= 30
    ? true
    : share > 0.6 && different.filter(isSentence).length * 3 >= different.length;
}

/** A column with more different values than this holds times or measurements, which gain nothing from remembering. */
export const MOST_REMEMBERED = 2 ** 15;

/** Remembers the answers of a function of cells, since most columns have few different ones. */
export function remembering<Value>(compute: (cell: string) => Value): (cell: string) => Value {
  const known = new Map<string, Value>();
  return (cell) => {
    const value = known.get(cell);
    if (value !== undefined || known.has(cell)) return value as Value;
    const computed = compute(cell);
    if (known.size < MOST_REMEMBERED) known.set(cell, computed);
    return computed;
  };
}

const isRealDay = remembering((day) => readingsOfDay(day).size > 0);

export function isDate(text: string): boolean {
  const { day, seconds } = splitDate(text);
  // Only what is short enough to be a day is worth remembering.
  return !Number.isNaN(seconds) && day.length < 50 && isRealDay(day);
}
