import { TempolearnError } from '../runtime/error.js';
import type { Data, Interval } from './types.js';

export interface HoldOutOptions {
  /** How much to keep for the test, above 0 and below 1. By default 0.25. */
  share?: number;
}

const nameOf = ({ recording = '' }: { recording?: string }) => recording;

const partOf = ({ intervals, dates, reading, unit }: Data, belongs: (row: Interval) => boolean): Data => ({
  intervals: intervals.filter(belongs),
  dates,
  reading,
  unit,
});

/** Evenly spaced, so that a file in order of label or of person has some of each on both sides. */
function byKey(data: Data, keyOf: (row: { recording?: string }) => string, share: number) {
  const names = [...new Set(data.intervals.map(keyOf))];
  if (names.length < 2) return undefined;
  const count = Math.min(names.length - 1, Math.max(1, Math.round(share * names.length)));
  const heldOut = new Set(
    Array.from({ length: count }, (_, at) => names[Math.ceil(((at + 1) * names.length) / count) - 1]),
  );
  const part = (isTest: boolean): Data => {
    const belongs = (row: { recording?: string }) => heldOut.has(keyOf(row)) === isTest;
    return { ...partOf(data, belongs), recordings: data.recordings?.filter(belongs) };
  };
  return { training: part(false), test: part(true) };
}

function byTime(data: Data, share: number) {
  const starts = Float64Array.from(data.intervals, ({ start }) => start).sort();
  const cut = starts.subarray(Math.floor((1 - share) * starts.length)).find((start) => start > starts[0]);
  if (cut === undefined) {
    throw new TempolearnError(
      'invalid-data',
      'Nothing can be held out: there is one recording, and all of its intervals start at the same time.',
    );
  }
  return { training: partOf(data, ({ start }) => start < cut), test: partOf(data, ({ start }) => start >= cut) };
}

/**
 * Splits data into a part to learn from and a part to test on. Whole groups are held out, or else whole
 * recordings. A single recording is cut in time, and its end is held out.
 */
export function holdOut(data: Data, { share = 0.25 }: HoldOutOptions = {}): { training: Data; test: Data } {
  if (!(share > 0 && share < 1)) {
    throw new TempolearnError('invalid-option', `Option share is ${share}; it must be above 0 and below 1.`);
  }
  const groups = new Map<string, string>();
  for (const rows of [data.intervals, data.recordings ?? []]) {
    for (const row of rows) if (row.group) groups.set(nameOf(row), `group ${row.group}`);
  }
  const groupOf = (row: { recording?: string }) => groups.get(nameOf(row)) ?? `recording ${nameOf(row)}`;
  return byKey(data, groupOf, share) ?? byKey(data, nameOf, share) ?? byTime(data, share);
}
