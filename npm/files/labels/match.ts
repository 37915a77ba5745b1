import type { Interval, RecordingInfo } from '../../data/types.js';
import { stemOf } from '../common/source.js';
import type { Joined } from '../parts/combine.js';

export interface Recorded {
  intervals: Interval[];
  recordings: RecordingInfo[];
}

export type Matcher = (cell: string) => string | undefined;

const namesIn = ({ intervals, recordings }: Recorded) =>
  new Set([intervals, recordings].flat().map(({ recording = '' }) => recording));

const loose = (name: string) => stemOf(name).toLowerCase();

/** A spelling that two recordings share names neither. */
function lookUp(pairs: [spelling: string, recording: string][]): Map<string, string | undefined> {
  const found = new Map<string, string | undefined>();
  for (const [key, name] of pairs) found.set(key, found.has(key) && found.get(key) !== name ? undefined : name);
  return found;
}

/** The folder and the name, which tell walk/1.csv from run/1.csv wherever the two folders are. */
const inFolder = (path: string) => `${path.split(/[\\/]/).at(-2)}/${loose(path)}`;

/** Finds the recording that a cell names: by its own name, or by that of a file that holds no other. */
export function matcherFor(data: Recorded, parts: Joined[]): Matcher {
  const names = namesIn(data);
  const byStem = lookUp(Array.from(names, (name) => [loose(name), name]));
  const byFile = lookUp(
    parts.flatMap((part) => {
      const path = part.summary.name ?? '';
      return [...namesIn(part)].flatMap((name) =>
        [loose, inFolder].map((spell): [string, string] => [spell(path), name]),
      );
    }),
  );
  return (cell) => {
    if (cell === '') return undefined;
    return names.has(cell) ? cell : (byStem.get(loose(cell)) ?? byFile.get(inFolder(cell)) ?? byFile.get(loose(cell)));
  };
}
