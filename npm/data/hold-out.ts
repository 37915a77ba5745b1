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
function byRecording(data: Data, names: string[], share: number) {
  const count = Math.min(names.length - 1, Math.max(1, Math.round(share * names.length)));
  const heldOut = new Set(
    Array.from({ length: count }, (_, at) => names[Math.ceil(((at + 1) * names.length) / count) - 1]),
  );
  const part = (isTest: boolean): Data => {
    const belongs = (row: { recording?: string }) => heldOut.has(nameOf(row)) === isTest;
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
 * Splits data into a part to learn from and a part to test on. Several recordings are never cut: whole ones are held
 * out. A single recording is cut in time, and its end is held out.
 */
export function holdOut(data: Data, { share = 0.25 }: HoldOutOptions = {}): { training: Data; test: Data } {
  if (!(share > 0 && share < 1)) {
    throw new TempolearnError('invalid-option', `Option share is ${share}; it must be above 0 and below 1.`);
  }
  const names = [...new Set(data.intervals.map(nameOf))];
  return names.length > 1 ? byRecording(data, names, share) : byTime(data, share);
}
