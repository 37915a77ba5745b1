// Turns option tables into flags: the same names, in kebab-case.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { kebabCase } from '../files/common/wording.js';
import { TempolearnError } from '../runtime/error.js';
import type { OptionInfo } from '../runtime/options.js';

/** What commander parsed, by the options' own names. */
export type Flags = Record<string, unknown>;

function parseNumber(text: string): number {
  const number = /^inf(inity)?$/i.test(text) ? Number.POSITIVE_INFINITY : Number(text);
  if (text.trim() === '' || Number.isNaN(number)) throw new InvalidArgumentError('It must be a number.');
  return number;
}

function helpOf(option: OptionInfo): string {
  const hasDefault = option.default !== undefined && String(option.default) !== '';
  const notes = [option.range, option.isList && 'repeatable', hasDefault && `default: ${option.default}`];
  return notes.some(Boolean) ? `${option.help} (${notes.filter(Boolean).join('; ')})` : option.help;
}

// Defaults are only shown, never passed: the core applies them, after any preset.
function flagsOf(option: OptionInfo): Option[] {
  const name = kebabCase(option.name);
  if (option.type === 'boolean') {
    const opposite = new Option(`--no-${name}`, `The opposite of --${name}.`).hideHelp(option.default === false);
    return [new Option(`--${name}`, helpOf(option)), opposite];
  }
  const value = option.type === 'number' ? 'number' : option.isFile ? 'file' : 'text';
  const flag = new Option(`--${name} <${value}>`, helpOf(option));
  const parse = option.type === 'number' ? parseNumber : String;
  if (option.isList) return [flag.argParser((text, earlier: unknown[] = []) => [...earlier, parse(text)])];
  return [option.choices ? flag.choices(option.choices) : flag.argParser<unknown>(parse)];
}

export function addFlags(command: Command, table: readonly OptionInfo[], heading = 'Options:'): Command {
  for (const flag of table.flatMap(flagsOf)) command.addOption(flag.helpGroup(heading));
  return command;
}

/** The options of one table that were given on the command line. The API checks their types and ranges. */
export function optionsFrom<Options>(flags: Flags, table: readonly OptionInfo[]): Options {
  const given = table.filter(({ name }) => flags[name] !== undefined);
  return Object.fromEntries(given.map(({ name }) => [name, flags[name]])) as Options;
}

/** `source` is the flag or the file that the text came from. */
export function parseJson(text: string, source: string) {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw new TempolearnError('invalid-option', `${source} must be JSON: ${(error as Error).message}`);
  }
}
