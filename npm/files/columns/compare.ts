// How a column stands to the times and the recordings. These tests go by values, whatever the columns are called.
import type { Column } from '../table/table.js';
import { clockShownBy, DATE_ORDERS, parseClock, readingsOfDay, splitDate } from '../values/dates.js';
import { kindOfCells, remembering } from '../values/kinds.js';
import { parseNumber } from '../values/numbers.js';
import { DAY } from '../values/units.js';

type Cells = readonly string[];
type Numbers = readonly number[];

/** Columns are compared in this many stretches of rows, from all over the table. */
const STRETCHES = 10;
const STRETCH = 200;

function sampleOf(cells: Cells): Cells {
  if (cells.length <= STRETCHES * STRETCH) return cells;
  const starts = Array.from({ length: STRETCHES }, (_, at) => Math.floor((at * cells.length) / STRETCHES));
  return starts.flatMap((start) => cells.slice(start, start + STRETCH));
}

/** A sample of a column as numbers, NaN where it has none. Good for comparing, since nothing is asked or refused. */
export function roughTimes({ cells: all }: Column): number[] {
  const cells = sampleOf(all);
  if (kindOfCells(all) !== 'date') {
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

export const areEqual = (a: Column, b: Column) =>
  nearlyAll(differences(roughTimes(a), roughTimes(b)), (difference) => difference === 0);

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
  const [own, others] = [times, roughTimes(other)].map((values) => stepsOf(values, keys && sampleOf(keys)));
  const agreement = own.map((step, row) => {
    const isAlike = others[row] === 0 || Math.sign(others[row]) === Math.sign(step);
    const isNewDay = isTimeOfDay && Math.floor(times[row] / DAY) !== Math.floor(times[row - 1] / DAY);
    return Number.isNaN(step + others[row]) ? Number.NaN : Number(isAlike || isNewDay);
  });
  return nearlyAll(agreement, Boolean);
}

/** Whether each value has one block of rows in its recording, and time runs forward in them but goes back between them. */
export function restartsTime(cells: Cells, starts: ArrayLike<number>, keys?: Cells): boolean {
  const seen = new Set<string>();
  const inside = { steps: 0, back: 0 };
  const between = { steps: 0, back: 0 };
  for (let row = 0; row < cells.length; row++) {
    const isSameRecording = row > 0 && keys?.[row] === keys?.[row - 1];
    const isSameValue = isSameRecording && cells[row] === cells[row - 1];
    if (!isSameValue && (cells[row] === '' || seen.size === seen.add(`${keys?.[row]}\0${cells[row]}`).size))
      return false;
    if (!isSameRecording) continue;
    const tally = isSameValue ? inside : between;
    tally.steps++;
    // A value that changes in nearly every row is a measurement.
    if (between.steps > inside.steps * 2 + STRETCH) return false;
    if (starts[row] < starts[row - 1] || (!isSameValue && starts[row] === starts[0])) tally.back++;
  }
  const runsForward = inside.back * 2 < inside.steps && inside.steps * 2 >= between.steps;
  return runsForward && between.steps > 0 && between.back * 2 >= between.steps;
}

/** Fewer values than this may each keep to one stretch of time by chance. */
const FEWEST_CASES = 8;

/** Whether each of many values has a few rows in one short stretch of time, as cases have and categories do not. */
export function comesAndGoes(cells: Cells, starts: ArrayLike<number>): boolean {
  const lives = new Map<string, { first: number; last: number; rows: number }>();
  const whole = { first: Number.POSITIVE_INFINITY, last: Number.NEGATIVE_INFINITY };
  for (let row = 0; row < cells.length; row++) {
    const life = lives.get(cells[row]) ?? { first: starts[row], last: starts[row], rows: 0 };
    if (life.rows++ === 0) lives.set(cells[row], life);
    if (cells[row] === '' || lives.size * 1.5 > cells.length) return false;
    for (const span of [life, whole]) {
      span.first = Math.min(span.first, starts[row]);
      span.last = Math.max(span.last, starts[row]);
    }
  }
  const brief = [...lives.values()].filter(
    ({ first, last, rows }) => rows > 1 && (last - first) * 4 < whole.last - whole.first,
  );
  return brief.length >= FEWEST_CASES && brief.reduce((sum, { rows }) => sum + rows, 0) >= cells.length * 0.75;
}
