import { extname } from 'node:path';
import { counted } from '../data/words.js';
import { type Data, intervalsToCsv, TempolearnError, toCsv } from '../index.js';
import type { Flags } from './flags.js';
import { prepareOutput } from './output.js';

const jsonLines = (rows: Iterable<object>) => Array.from(rows, (row) => JSON.stringify(row));

export const ROW_WRITERS = {
  csv: toCsv,
  json: (rows: Iterable<object>) => `[\n${jsonLines(rows).join(',\n')}\n]\n`,
  jsonl: (rows: Iterable<object>) => `${jsonLines(rows).join('\n')}\n`,
};

/** By the path's ending. CSV in a file that is called something else would not open. */
export function exportFormatOf(path: string): keyof typeof ROW_WRITERS {
  const ending = extname(path).toLowerCase();
  if (ending === '.json') return 'json';
  if (ending === '.jsonl' || ending === '.ndjson') return 'jsonl';
  if (['.csv', '.txt', ''].includes(ending)) return 'csv';
  throw new TempolearnError('invalid-option', `${path} cannot be written. Give it the ending .csv, .json or .jsonl.`);
}

/**
 * Call this before the work. The function that it returns saves rows as JSON, JSON Lines or CSV, by the path's ending.
 * Without a path it does nothing, and never asks for the rows.
 */
export async function prepareExport(path: unknown): Promise<(rows: () => Iterable<object>) => Promise<void>> {
  if (typeof path !== 'string') return async () => {};
  const write = await prepareOutput(path);
  const textOf = ROW_WRITERS[exportFormatOf(path)];
  return (rows) => write(textOf(rows()));
}

export const INTERVALS_HELP = 'Save the intervals as CSV, JSON or JSON Lines, instead of printing them.';

/** What a command that makes intervals prints: the intervals, unless --out saved them. */
export const describeIntervals = (data: Data, { out }: Flags) =>
  out ? `Saved ${counted(data.intervals.length, 'interval')} in ${out}.` : intervalsToCsv(data).trimEnd();
