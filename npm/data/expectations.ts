// What a model saves about its training data, in order to tell whether later data is like it.
import type { Dataset } from '../generated/bindings.js';
import { damaged } from '../runtime/saved-model.js';
import type { Data, DataInput, TimeReading } from './types.js';

/** The mean and standard deviation of the natural logarithms of `count` positive spans of time. */
export type LogScale = [count: number, mean: number, deviation: number];

export interface Expectations {
  /** How many intervals training had. */
  intervals: number;
  /** How many recordings training had. */
  recordings: number;
  /** Each action, with the number of its intervals and of the recordings that have it. */
  actions: [name: string, intervals: number, recordings: number][];
  /** Each attribute, with the actions that nearly always had it. Only rule models have this. */
  attributes?: [name: string, actions: string[]][];
  /** Of the intervals that last. */
  lengths: LogScale;
  /** Of the time from each start to the next. */
  gaps: LogScale;
  /** How the times of the training files were read. Give it to `read`, so that later files follow it. */
  reading?: TimeReading;
  /** The unit of the training data's times, if it is known. */
  unit?: Data['unit'];
}

function logScale(count: number, spanAt: (index: number) => number): LogScale {
  let [used, sum, squares] = [0, 0, 0];
  for (let index = 0; index < count; index++) {
    const span = spanAt(index);
    if (!(span > 0)) continue;
    const log = Math.log(span);
    used++;
    sum += log;
    squares += log * log;
  }
  if (used === 0) return [0, 0, 0];
  // Engines differ in a logarithm's last digit, and a saved model must not.
  const rounded = (value: number) => Math.round(value * 100) / 100 + 0;
  return [used, rounded(sum / used), rounded(Math.sqrt(Math.max(0, squares / used - (sum / used) ** 2)))];
}

/** `source` is what the data set was made from. */
export function expectationsOf(dataset: Dataset, source?: DataInput): Expectations {
  const { start, end, action, recording } = dataset;
  const actions = dataset.actions.map((name): Expectations['actions'][0] => [name, 0, 0]);
  const lastSeenIn = new Int32Array(actions.length).fill(-1);
  for (let row = 0; row < start.length; row++) {
    actions[action[row]][1]++;
    if (lastSeenIn[action[row]] !== recording[row]) actions[action[row]][2]++;
    lastSeenIn[action[row]] = recording[row];
  }
  const { reading, unit } = (source ?? {}) as Partial<Data>;
  return {
    intervals: start.length,
    recordings: dataset.recordings.length,
    actions,
    lengths: logScale(start.length, (row) => end[row] - start[row]),
    gaps: logScale(start.length, (row) => (recording[row] === recording[row + 1] ? start[row + 1] - start[row] : 0)),
    ...(reading && { reading: { ...reading } }),
    ...((unit || dataset.dates) && { unit: 'seconds' }),
  };
}

/** An action that lacks an attribute once in this many times is not expected to have it. */
const RARELY = 20;

export function carriersOf({ attributes, action, actions }: Dataset): NonNullable<Expectations['attributes']> {
  return attributes.map(({ name, values }) => {
    const margins = actions.map(() => 0);
    for (let row = 0; row < action.length; row++) margins[action[row]] += Number.isNaN(values[row]) ? 1 - RARELY : 1;
    return [name, actions.filter((_, index) => margins[index] > 0)];
  });
}

/** The `expects` of a saved model, checked. Version 1 has none. */
export function savedExpectations(envelope: object): Expectations | undefined {
  const { expects } = envelope as { expects?: Expectations };
  if (expects === undefined) return undefined;
  const areNumbers = (list: unknown, length: number) =>
    Array.isArray(list) && list.length === length && list.every(Number.isFinite);
  const attributes = expects?.attributes ?? [];
  const isWhole =
    Array.isArray(expects?.actions) &&
    expects.actions.every((row) => Array.isArray(row) && typeof row[0] === 'string' && areNumbers(row.slice(1), 2)) &&
    Array.isArray(attributes) &&
    attributes.every((row) => Array.isArray(row?.[1])) &&
    areNumbers([expects.intervals, expects.recordings], 2) &&
    areNumbers(expects.lengths, 3) &&
    areNumbers(expects.gaps, 3);
  if (!isWhole) throw damaged('its "expects" is incomplete.');
  return structuredClone(expects);
}
