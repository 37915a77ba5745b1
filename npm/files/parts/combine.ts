// Several parts as one data set.
import type { Data } from '../../data/types.js';
import { ReadError } from '../common/errors.js';
import { stemOf } from '../common/source.js';
import type { FileSummary } from '../common/types.js';
import { listed, option, quote, titleOf } from '../common/wording.js';
import { indicesByKey } from '../table/keys.js';
import { remembering } from '../values/kinds.js';
import type { Part } from './part.js';

/** A short name for each file or sheet, different from all the others. */
export function shortNames(files: readonly Pick<FileSummary, 'name' | 'sheet'>[]): string[] {
  const isOneFile = files.every(({ name }) => name === files[0].name);
  const sheetOf = ({ name, sheet }: (typeof files)[0]) =>
    sheet && files.some((other) => other.name === name && other.sheet !== sheet) ? sheet : '';
  const join = (...pieces: string[]) => pieces.filter(Boolean).join(' ');
  const attempts = [
    files.map((file) => (isOneFile && sheetOf(file)) || join(stemOf(file.name ?? ''), sheetOf(file))),
    files.map((file) => join(file.name ?? '', sheetOf(file))),
  ];
  return (
    attempts.find((names) => new Set(names).size === files.length) ??
    attempts[0].map((name, index) => `${name} (${index + 1})`)
  );
}

/** What the steps that join files need of each. */
export type Joined = Pick<Part, 'intervals' | 'recordings' | 'hasOwnNames' | 'dates' | 'summary'>;

function rename(part: Joined, nameFor: (recording: string) => string): void {
  const renamed = remembering(nameFor);
  for (const item of [part.intervals, part.recordings].flat()) item.recording = renamed(item.recording ?? '');
}

/** Names the recordings of files that do not, and keeps apart those of different files that share a name. */
export function separateRecordings(parts: Joined[]): string[] {
  const names = shortNames(parts.map(({ summary }) => summary));
  const owners = new Map<string | undefined, Joined>();
  let shared: string | undefined;
  for (const part of parts.filter(({ hasOwnNames }) => hasOwnNames)) {
    for (const { recording } of part.intervals) {
      if ((owners.get(recording) ?? part) !== part) shared ??= recording;
      owners.set(recording, part);
    }
  }
  parts.forEach((part, index) => {
    if (shared !== undefined || !part.hasOwnNames) rename(part, (recording) => `${names[index]} ${recording}`.trim());
  });
  if (shared === undefined) return [];
  return [
    `Recordings such as ${quote(shared)} are in several files, so each name now starts with its file's. If they are ` +
      `the same recordings, give ${option('joinFiles')}.`,
  ];
}

export function checkSameClock(parts: Joined[]): void {
  const [dated, plain] = [true, false].map((dates) =>
    parts.find((part) => part.dates === dates && part.intervals.length > 0),
  );
  if (!dated || !plain) return;
  const [first, second] = [dated, plain].map(({ summary }) => titleOf(summary) ?? 'The data');
  throw new ReadError('invalid-file', `${first} has dates, but ${second} has none. Write their times in the same way.`);
}

/** Each warning once, after the files that gave it. */
export function gatherWarnings(parts: { warnings: string[]; summary: FileSummary }[]): string[] {
  const all = parts.flatMap(({ warnings, summary }) => warnings.map((text) => ({ text, title: titleOf(summary) })));
  return Array.from(
    indicesByKey(all.length, (index) => all[index].text),
    ([text, indices]) =>
      parts.length > 1 ? `${listed(indices, (index) => all[index].title ?? 'The data', 2)}: ${text}` : text,
  );
}

/** What the data set's times are known to be. */
export function clockOfParts(parts: Pick<Part, 'dates' | 'areSeconds'>[]): Pick<Data, 'dates' | 'unit'> {
  if (parts.some(({ dates }) => dates)) return { dates: true };
  return parts.every(({ areSeconds }) => areSeconds) ? { unit: 'seconds' } : {};
}
