import type { Interval, RecordingInfo } from '../../data/types.js';
import { stemOf } from '../common/source.js';

export interface Recorded {
  intervals: Interval[];
  recordings: RecordingInfo[];
}

export type Matcher = (cell: string) => string | undefined;

/** Finds the recording that a cell names, which may be written as a file's name in either place. */
export function matcherFor({ intervals, recordings }: Recorded, fileName = ''): Matcher {
  const names = new Set([intervals, recordings].flat().map(({ recording = '' }) => recording));
  const loose = (name: string) => stemOf(name).toLowerCase();
  const byStem = new Map<string, string | undefined>();
  for (const name of names) byStem.set(loose(name || fileName), byStem.has(loose(name || fileName)) ? undefined : name);
  return (cell) => (cell === '' ? undefined : names.has(cell) ? cell : byStem.get(loose(cell)));
}
