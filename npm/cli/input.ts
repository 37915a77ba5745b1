import { type BigIntStats, createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { choiceLines } from '../files/common/errors.js';
import { readOptionTable } from '../files/common/options.js';
import { kebabCase, listed, quote } from '../files/common/wording.js';
import {
  type Data,
  type ReadData,
  ReadError,
  type ReadOptions,
  type ReadSeriesData,
  type ReadSummary,
  read,
  readSeries,
  roleOptions,
  type SeriesData,
  type Source,
  TempolearnError,
} from '../index.js';
import { addFlags, type Flags, optionsFrom } from './flags.js';
import { claimInput, identityOf, printable } from './output.js';

const MOST_WARNINGS = 10;
/** Hidden files, and those that Excel, ELAN and Windows keep beside the user's own. */
const NOT_DATA = /^(\.|~\$)|\.(pfsx|eaf\.\d+)$|^(desktop\.ini|thumbs\.db)$/i;

export function addReadFlags(command: Command): Command {
  return addFlags(command, readOptionTable, 'Reading:');
}

interface DiskFile {
  name: string;
  status: BigIntStats;
}

/** The file is opened only when its turn comes, and its size lets one that is too large be refused at once. */
function sourceOf({ name, status }: DiskFile): Source {
  const open = () => createReadStream(name, { highWaterMark: 2 ** 20 })[Symbol.asyncIterator]();
  const content = { size: Number(status.size), [Symbol.asyncIterator]: open };
  return { name, content };
}

/** A folder stands for the files in it, since the shells of Windows do not expand *.csv. */
async function filesAt(path: string): Promise<DiskFile[]> {
  const status = await claimInput(path);
  if (!status.isDirectory()) return [{ name: path, status }];
  const names = (await readdir(path)).filter((name) => !NOT_DATA.test(name)).sort();
  return (await Promise.all(names.map((name) => filesAt(join(path, name))))).flat();
}

/** What `read` and its kin take, from the command line. */
async function readArguments(paths: string[], flags: Flags): Promise<[Source[], ReadOptions]> {
  const options = optionsFrom<ReadOptions>(flags, readOptionTable);
  // The command line has no null. A column that is called "none" can be named by its position.
  for (const name of Object.values(roleOptions))
    if (String(options[name]) === 'none') Object.assign(options, { [name]: null });
  if (flags.reading) options.reading = flags.reading as ReadOptions['reading'];
  const found = await Promise.all(paths.filter((path) => path !== '-').map(filesAt));
  // A file that is named twice would be on both sides of a fold.
  const files = new Map(found.flat().map((file) => [identityOf(file.status), file]));
  if (typeof flags.labels === 'string') {
    const status = await claimInput(flags.labels);
    options.labels = sourceOf({ name: flags.labels, status });
    // The table of labels may lie among the data.
    if (files.size > 1) files.delete(identityOf(status));
  }
  const piped = paths.includes('-') ? [{ name: 'stdin', content: process.stdin }] : [];
  return [[...piped, ...Array.from(files.values(), sourceOf)], options];
}

/** Double quotes work in every shell, but only single ones keep a POSIX shell from acting on $ and its like. */
function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_.:/-]+$/u.test(text)) return text;
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", `'\\''`)}'` : `"${text}"`;
}

export const asFlags = (options: ReadOptions) =>
  Object.entries(options)
    .flatMap(([name, values]) => [values].flat().map((value) => `--${kebabCase(name)} ${shellWord(String(value))}`))
    .join(' ');

/** Runs `read` or one of its kin on the command line's files. A question's choices become flags to paste. */
export async function readWith<Result>(
  reader: (sources: Source[], options: ReadOptions) => Promise<Result>,
  paths: string[],
  flags: Flags,
): Promise<Result> {
  try {
    return await reader(...(await readArguments(paths, flags)));
  } catch (error) {
    if (error instanceof ReadError && error.question) {
      const asked = error.message.split('\n').slice(0, -error.question.choices.length);
      error.message = [...asked, ...choiceLines(error.question, asFlags)].join('\n');
    }
    throw error;
  }
}

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings.slice(0, MOST_WARNINGS)) console.error(`warning: ${printable(warning)}`);
  if (warnings.length > MOST_WARNINGS)
    console.error(`warning: tempolearn inspect shows all ${warnings.length} warnings.`);
}

/** Reads the files as one data set, and prints any warnings on stderr. */
export async function readInputs(paths: string[], flags: Flags): Promise<ReadData> {
  const data = await readWith(read, paths, flags);
  warn(data.summary.warnings);
  return data;
}

/** For commands that need labels: data without any is refused with the columns that could serve. */
export function requireLabels<Given extends (Data | SeriesData) & { summary?: ReadSummary }>(data: Given): Given {
  const candidates = data.summary?.files[0].labelCandidates ?? [];
  const lists = 'series' in data ? [data.series] : [data.intervals, data.recordings ?? []];
  if (lists.some((items) => items.some(({ label }) => label))) return data;
  const examples = candidates.length > 0 ? `, such as ${listed(candidates, quote)}` : '';
  throw new TempolearnError(
    'invalid-data',
    `The recordings have no labels. Name their column with --label${examples}, or a table of them with --labels.`,
  );
}

/** Reads tables of numeric signals, and prints any warnings on stderr. */
export async function readSeriesInputs(paths: string[], flags: Flags): Promise<ReadSeriesData> {
  const data = await readWith(readSeries, paths, flags);
  warn(data.warnings);
  return data;
}
