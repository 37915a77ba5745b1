// How a column stands to the times and the recordings. These tests go by values, whatever the columns are called.
import type { Column } from '../table/table.js';
import { clockShownBy, DATE_ORDERS, parseClock, readingsOfDay, splitDate } from '../values/dates.js';
import { kindOfCells, remembering } from '../values/kinds.js';
import { parseNumber } from '../values/numbers.js';
import { DAY } from '../values/units.js';

type Cells = readonly string[];
type Numbers = readonly number[];

/** Enough rows to compare two columns by. */
const SAMPLE = 2000;

/** A column's first values as numbers, NaN where it has none. Good for comparing, since nothing is asked or refused. */
export function roughTimes({ cells: all }: Column): number[] {
  const cells = all.slice(0, SAMPLE);
  if (kindOfCells(cells) !== 'date') {
    const isMinutesFirst = clockShownBy([cells]) === 'm:ss';
    return cells.map((cell) => (cell.includes(':') ? parseClock(cell, isMinutesFirst) : parseNumber(cell)));
  }
  const readingsOf = remembering((day) => readingsOfDay(day));
  const dates = cells.map(splitDate).map(({ day, seconds }) => ({ days: readingsOf(day), seconds }));
  const order = DATE_ORDERS.find((one) => dates.every(({ days }) => days.size === 0 || days.has(one))) ?? 'dmy';
  return dates.map(({ days, seconds }) => (days.get(order) ?? Number.NaN) + seconds);
}

const present = (values: Numbers) => values.filter((value) => !Number.isNaN(value));
const mean = (values: Numbers) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const differences = (from: Numbers, to: Numbers) => from.map((time, row) => to[row] - time);

/** Whether all values pass, but for a slip in one of twenty. */
export function nearlyAll(values: Numbers, test: (value: number) => boolean): boolean {
  const known = present(values);
  return known.length > 0 && known.filter(test).length >= known.length * 0.95;
}

/** The least-squares line of `y` on `x`. */
export function fitLine(x: Numbers, y: Numbers): { slope: number; correlation: number } {
  const rows = [...x.keys()].filter((row) => !Number.isNaN(x[row] + y[row]));
  const [dx, dy] = [x, y].map((values) => {
    const middle = mean(rows.map((row) => values[row]));
    return rows.map((row) => values[row] - middle);
  });
  const covariance = (a: Numbers, b: Numbers) => mean(a.map((value, at) => value * b[at]));
  const [xx, xy, yy] = [covariance(dx, dx), covariance(dx, dy), covariance(dy, dy)];
  return { slope: xy / xx, correlation: xy / Math.sqrt(xx * yy) };
}

export const holdsDaysOnly = (column: Column) =>
  kindOfCells(column.cells) === 'date' && present(roughTimes(column)).every((time) => time % DAY === 0);

/** Whether the two could be read as start and end without an error. Times of day may run past midnight. */
export function canEnd(start: Column, end: Column): boolean {
  const kind = kindOfCells(start.cells);
  if (!kind || kind !== kindOfCells(end.cells)) return false;
  const lengths = differences(roughTimes(start), roughTimes(end));
  const isOvernight = (length: number) => kind === 'clock' && length < -DAY / 2;
  return lengths.some((length) => length > 0) && nearlyAll(lengths, (length) => length >= 0 || isOvernight(length));
}

/** Whether `end` also keeps pace with `start`, as an end does and a duration or a measurement does not. */
export function looksLikeEnd(start: Column, end: Column): boolean {
  if (!canEnd(start, end)) return false;
  if (kindOfCells(start.cells) !== 'number') return true;
  const { slope } = fitLine(roughTimes(start), roughTimes(end));
  return start.cells.length < 3 || Math.abs(slope - 1) <= 0.75;
}

export const canBeLength = (column: Column) =>
  /number|clock/.test(kindOfCells(column.cells) ?? '') && present(roughTimes(column)).every((length) => length >= 0);

/** The change from each row to the next, NaN across recordings. */
const stepsOf = (values: Numbers, keys?: Cells) =>
  values.map((value, row) => (keys?.[row] === keys?.[row - 1] ? value - values[row - 1] : Number.NaN));

export const isAscending = (column: Column) => {
  const steps = present(stepsOf(roughTimes(column)));
  return steps.some((step) => step > 0) && steps.filter((step) => step < 0).length * 4 <= steps.length;
};

/** Whether `other` tells the same time on another scale: in frames, from another zero, or more coarsely. */
export function isSameClock(time: Column, other: Column, keys?: Cells): boolean {
  const isTimeOfDay = kindOfCells(time.cells) === 'date' && kindOfCells(other.cells) === 'clock';
  const times = roughTimes(time);
  const [own, others] = [times, roughTimes(other)].map((values) => stepsOf(values, keys));
  const agreement = own.map((step, row) => {
    const isAlike = others[row] === 0 || Math.sign(others[row]) === Math.sign(step);
    const isNewDay = isTimeOfDay && Math.floor(times[row] / DAY) !== Math.floor(times[row - 1] / DAY);
    return Number.isNaN(step + others[row]) ? Number.NaN : Number(isAlike || isNewDay);
  });
  return nearlyAll(agreement, Boolean);
}

/**
 * The share of a column's changes at which time goes back, if each of its values has one block of rows in its
 * recording and time mostly runs forward inside the blocks. Otherwise NaN.
 */
export function restartShare(cells: Cells, starts: ArrayLike<number>, keys?: Cells): number {
  const seen = new Set<string>();
  const inside = { steps: 0, back: 0 };
  const between = { steps: 0, back: 0 };
  for (let row = 0; row < cells.length; row++) {
    const isSameRecording = row > 0 && keys?.[row] === keys?.[row - 1];
    const isSameValue = isSameRecording && cells[row] === cells[row - 1];
    if (!isSameValue && (cells[row] === '' || seen.size === seen.add(`${keys?.[row]}\0${cells[row]}`).size))
      return Number.NaN;
    if (!isSameRecording) continue;
    const tally = isSameValue ? inside : between;
    tally.steps++;
    if (starts[row] < starts[row - 1] || (!isSameValue && starts[row] === starts[0])) tally.back++;
  }
  return inside.back * 2 < inside.steps && inside.steps * 2 >= between.steps
    ? between.back / between.steps
    : Number.NaN;
}

/** Whether time starts again with most of the column's values. */
export const restartsTime = (cells: Cells, starts: ArrayLike<number>, keys?: Cells) =>
  restartShare(cells, starts, keys) >= 0.5;
