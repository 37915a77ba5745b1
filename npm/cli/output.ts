import { type BigIntStats, createWriteStream, fstatSync } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import stringWidth from 'string-width';
import { TempolearnError } from '../index.js';
import type { Flags } from './flags.js';
import { clearProgress } from './progress.js';

/** Control characters in users' names would be commands to the terminal. */
export const printable = (text: string) => text.replace(/[^\P{Cc}\n]/gu, '\uFFFD');

export { percent } from '../report/words.js';

export type Cell = string | number | undefined;

/** Columns that hold only numbers or percentages are aligned on the right. */
export function table(head: string[], rows: Cell[][]): string {
  const lines = [head, ...rows].map((row) => row.map((cell) => String(cell ?? '').replaceAll('\n', ' ')));
  const padders = head.map((_, column) => {
    const width = lines.reduce((widest, line) => Math.max(widest, stringWidth(line[column] ?? '')), 0);
    const isNumeric = lines.slice(1).every((line) => /^[-+\d.e%]*$/.test(line[column] ?? ''));
    return (cell = '') => (isNumeric ? cell.padStart(width) : cell + ' '.repeat(width - stringWidth(cell)));
  });
  return lines
    .map((line) =>
      padders
        .map((pad, column) => pad(line[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** All output goes through this. Node's own stream takes a partial write to a file for a whole one. */
export const stdout: NodeJS.WritableStream = fstatSync(1).isFile()
  ? createWriteStream('', { fd: 1, autoClose: false })
  : process.stdout;

/** Prints the value under --json, and otherwise the paragraphs that `forPeople` returns. */
export function print(flags: Flags, value: unknown, forPeople: () => (string | false | undefined)[]): void {
  clearProgress();
  const keepInfinity = (_: string, item: unknown) => (item === Number.POSITIVE_INFINITY ? 'Infinity' : item);
  const text = flags.json ? JSON.stringify(value, keepInfinity) : printable(forPeople().filter(Boolean).join('\n\n'));
  stdout.write(`${text}\n`);
}

const badOutput = (message: string) => new TempolearnError('invalid-option', message);

/** The same for a file's links and for other spellings of its path. */
export const identityOf = ({ dev, ino }: BigIntStats) => `${dev} ${ino}`;

/** Every file that this run reads or will replace. */
const claims = new Map<string, 'input' | 'output'>();

/** Refuses a file that is both read and replaced, whichever comes first. */
function claim(use: 'input' | 'output', path: string, status: BigIntStats): void {
  const identity = identityOf(status);
  if ((claims.get(identity) ?? use) !== use)
    throw badOutput(`${path} is also an input, and would be lost. Name another output.`);
  claims.set(identity, use);
}

/** Looks up a file or folder that is about to be read, and guards it against being replaced. */
export async function claimInput(path: string): Promise<BigIntStats> {
  const status = await stat(path, { bigint: true }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    throw new TempolearnError('invalid-file', `${path} does not exist. Check its name and folder.`);
  });
  claim('input', path, status);
  return status;
}

/** By path, since they need not exist yet. */
const outputs = new Set<string>();

/**
 * Call this before the work, so that a bad path costs no time. The function that it returns replaces the file
 * atomically. A file that this run also reads is refused.
 */
export async function prepareOutput(path: string): Promise<(content: string) => Promise<void>> {
  const existing = await stat(path, { bigint: true }).catch(() => undefined);
  if (path === '' || existing?.isFile() === false) throw badOutput(`"${path}" is not a file. Name one to write.`);
  if (outputs.has(resolve(path))) throw badOutput(`Two outputs name the same file, ${path}. Give each its own.`);
  outputs.add(resolve(path));
  if (existing) claim('output', path, existing);
  await access(dirname(path), constants.W_OK).catch(() => {
    throw badOutput(`${path} cannot be written: its folder is missing or read-only. Make it, or name another.`);
  });
  const { default: writeFileAtomic } = await import('write-file-atomic');
  return (content) => writeFileAtomic(path, content);
}
