// KarmaLego's format: after a count of entities, each has a line with its id and a line of start,end,symbol; triples.
import type { RecordingInfo } from '../../data/types.js';
import { invalidFile } from '../common/errors.js';
import { counted, quote } from '../common/wording.js';
import { TableBuilder } from '../table/builder.js';
import type { Table } from '../table/table.js';
import { distinctNames } from './columns.js';

const COUNT = /^[ "]*numberOfEntities\W{1,9}(\d+)/im;

export const isKarmaLego = (head: string) => COUNT.test(head);

export function readKarmaLego(text: string): Table {
  const builder = new TableBuilder();
  const recordings: RecordingInfo[] = [];
  const distinct = distinctNames();
  let repeats = 0;
  let promised: string | undefined;
  text.split('\n').forEach((line, index) => {
    const number = index + 1;
    if (promised === undefined) {
      promised = COUNT.exec(line)?.[1];
      return;
    }
    // A spreadsheet may have added quotes, and commas at the end.
    const items = line
      .replaceAll('"', '')
      .replaceAll('\t', ',')
      .split(';')
      .filter((item) => /[^,\s]/.test(item));
    const recording = recordings.at(-1)?.recording;
    const [id, ...others] =
      items[0]
        ?.split(',')
        .map((field) => field.trim())
        .filter(Boolean) ?? [];
    if (id !== undefined && others.length < 2) {
      const name = distinct(id);
      if (name !== id) repeats++;
      recordings.push({ recording: name });
      return;
    }
    for (const item of items) {
      const [start, end, symbol] = item.split(',');
      if (recording === undefined || !symbol?.trim()) {
        const expected = recording === undefined ? "an entity's id must come first" : 'an interval is start,end,symbol';
        throw invalidFile(`Row ${number} has ${quote(item)}, but ${expected}. The file may have been cut short.`);
      }
      builder.add([recording, start, end, symbol], number);
    }
  });
  const table = builder.finish('karmalego', [
    { name: 'entity', role: 'recording' },
    { name: 'start', role: 'start' },
    { name: 'end', role: 'end' },
    { name: 'symbol', role: 'action' },
  ]);
  if (promised !== undefined && Number(promised) !== recordings.length) {
    table.warnings.push(
      `numberOfEntities is ${promised}, but it holds ${recordings.length}. It may have been cut short.`,
    );
  }
  if (repeats > 0) table.warnings.push(`Numbered ${counted(repeats, 'recording')} whose entity id was already taken.`);
  return { ...table, recordings };
}
