import { TempolearnError } from '../runtime/error.js';
import type { Data, Interval } from './types.js';

export interface HoldOutOptions {
  /** How much to keep for the test, above 0 and below 1. By default 0.25. */
  share?: number;
}

const nameOf = ({ recording = '' }: { recording?: string }) => recording;

/** Evenly spaced, so that a file in order of label or of person has some of each on both sides. */
function byRecording({ intervals, recordings, dates }: Data, names: string[], share: number) {
  const count = Math.min(names.length - 1, Math.max(1, Math.round(share * names.length)));
  const heldOut = new Set(
    Array.from({ length: count }, (_, at) => names[Math.ceil(((at + 1) * names.length) / count) - 1]),
  );
  const part = (isTest: boolean): Data => {
    const belongs = (row: { recording?: string }) => heldOut.has(nameOf(row)) === isTest;
    return { intervals: intervals.filter(belongs), recordings: recordings?.filter(belongs), dates };
  };
  return { training: part(false), test: part(true) };
}

function byTime({ intervals, dates }: Data, share: number) {
  const starts = Float64Array.from(intervals, ({ start }) => start).sort();
  const cut = starts.subarray(Math.floor((1 - share) * starts.length)).find((start) => start > starts[0]);
  if (cut === undefined) {
    throw new TempolearnError(
      'invalid-data',
      'Nothing can be held out: there is one recording, and all of its intervals start at the same time.',
    );
  }
  const part = (belongs: (row: Interval) => boolean): Data => ({ intervals: intervals.filter(belongs), dates });
  return { training: part(({ start }) => start < cut), test: part(({ start }) => start >= cut) };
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
