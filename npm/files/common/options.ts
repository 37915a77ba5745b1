import type { TimeReading } from '../../data/types.js';
import { TempolearnError } from '../../runtime/error.js';
import type { OptionInfo } from '../../runtime/options.js';
import { DATE_ORDERS, type DateOrder } from '../values/dates.js';
import type { DecimalMark } from '../values/numbers.js';
import { TIME_UNITS, type TimeUnit } from '../values/units.js';
import { FORMATS, type Format } from './formats.js';
import { type Role, SHAPES, type Shape, type Source } from './types.js';

/** A column's name, in any letter case, or its position counted from 1. */
export type ColumnName = string | number;
type ColumnNames = ColumnName | readonly ColumnName[];

/** None is needed for a file with the usual column names. `null` says that no column has that role. */
export interface ReadOptions {
  /** What happened. Several columns are joined into one name; in a table of samples, each is a track of its own. */
  action?: ColumnNames | null;
  /** The start, or the only time. */
  start?: ColumnName | null;
  /** The end. Without an end or a duration, rows are instants. */
  end?: ColumnName | null;
  /** The length, in place of an end. */
  duration?: ColumnName | null;
  /** What parts the rows into recordings. Several columns are joined into one name. */
  recording?: ColumnNames | null;
  /** Each recording's class. With `labels`, it is a column of that table. */
  label?: ColumnName | null;
  /** Each recording's person: folds keep a group together. */
  group?: ColumnName | null;
  /** Who did it: part of the action where a recording has several subjects, and otherwise the group. */
  subjectColumn?: ColumnName | null;
  /** The column of a log that says on or off. */
  stateColumn?: ColumnName | null;
  /** The date of clock times; a second column is the date of the end. */
  dateColumn?: ColumnNames | null;
  /** When the watching of each recording began. It needs `observedEnd` or `observedDuration`. */
  observedStart?: ColumnName | null;
  /** When it ended. */
  observedEnd?: ColumnName | null;
  /** How long each recording was watched: from `observedStart`, or else from 0. */
  observedDuration?: ColumnName | null;
  /** Kept as attributes, whatever they are called and hold. */
  attributeColumn?: ColumnNames;
  /** Left out. */
  ignoreColumn?: ColumnNames;
  /** A second table, with a label for each recording or for each span of time. */
  labels?: Source;
  /** The files continue one another, so that a recording may be spread over several. */
  joinFiles?: boolean;
  /** The format, if it is not recognised. */
  format?: Format;
  /** What a row is, if that is not recognised. */
  shape?: Shape;
  /** A workbook's sheet, by name or position. */
  sheet?: string | number;
  /** The unit of times that are plain numbers; they become seconds, or dates. */
  timeUnit?: TimeUnit;
  /** The order of day, month and year in dates such as 01/02/2024. */
  dateOrder?: DateOrder;
  /** What parts the decimals in numbers such as 1,234. */
  decimalMark?: DecimalMark;
  /** How earlier files' times were read, such as a model's `expects.reading`. It settles what these leave unclear. */
  reading?: TimeReading;
  /** Any name that TextDecoder knows. @default 'utf-8' */
  encoding?: string;
  /** Stops the reading; the call then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** The option that names the columns of each role. */
export const roleOptions = {
  action: 'action',
  start: 'start',
  end: 'end',
  duration: 'duration',
  recording: 'recording',
  label: 'label',
  group: 'group',
  subject: 'subjectColumn',
  state: 'stateColumn',
  date: 'dateColumn',
  observedStart: 'observedStart',
  observedEnd: 'observedEnd',
  observedDuration: 'observedDuration',
  attribute: 'attributeColumn',
  ignored: 'ignoreColumn',
} as const satisfies Record<Role, keyof ReadOptions>;

const text = (name: keyof ReadOptions, help: string, more?: Partial<OptionInfo>): OptionInfo => ({
  name,
  type: 'string',
  help,
  ...more,
});

export const readOptionTable: readonly OptionInfo[] = [
  text('action', 'Column of what happened, by name or position; several are joined.', { isList: true }),
  text('start', 'Column of the start, or of the only time.'),
  text('end', 'Column of the end.'),
  text('duration', 'Column of the length, in place of an end.'),
  text('recording', 'Column that parts the rows into recordings; several are joined.', { isList: true }),
  text('label', "Column of each recording's class."),
  text('group', "Column of each recording's person; folds keep a group together."),
  text('subjectColumn', 'Column of who did it.'),
  text('stateColumn', 'Column of a log that says on or off.'),
  text('dateColumn', "Column of the date of clock times; a second is the end's.", { isList: true }),
  text('observedStart', 'Column of when the watching of each recording began.'),
  text('observedEnd', 'Column of when it ended.'),
  text('observedDuration', 'Column of how long each recording was watched.'),
  text('attributeColumn', 'Column to keep as an attribute, whatever it holds.', { isList: true }),
  text('ignoreColumn', 'Column to leave out.', { isList: true }),
  text('labels', 'A second table, with a label for each recording or span of time.'),
  { name: 'joinFiles', type: 'boolean', default: false, help: 'Let recordings continue from file to file.' },
  text('format', 'The format, if it is not recognised.', { choices: FORMATS }),
  text('shape', 'Whether a row is an interval, a switch on or off, or a sample.', { choices: SHAPES }),
  text('sheet', "A workbook's sheet, by name or position."),
  text('timeUnit', 'The unit of times that are plain numbers; they become seconds, or dates.', { choices: TIME_UNITS }),
  text('dateOrder', 'The order of day, month and year in dates such as 01/02/2024.', { choices: DATE_ORDERS }),
  text('decimalMark', 'What parts the decimals in numbers such as 1,234.', { choices: ['point', 'comma'] }),
  text('encoding', 'The text encoding, such as windows-1252.', { default: 'utf-8' }),
];

export const invalidOption = (message: string) => new TempolearnError('invalid-option', message);

function expectationOf({ type, choices }: OptionInfo, value: unknown): string | undefined {
  if (type === 'boolean') return typeof value === 'boolean' ? undefined : 'true or false';
  if (choices) return choices.includes(value as string) ? undefined : `one of ${choices.join(', ')}`;
  return typeof value === 'string' || typeof value === 'number' ? undefined : 'one name or position';
}

function checkReading(reading: TimeReading | undefined): void {
  if (reading === undefined) return;
  const { clock = 'h:mm', dateOrder, timeUnit, decimalMark } = reading ?? {};
  if (typeof reading !== 'object' || reading === null || (clock !== 'h:mm' && clock !== 'm:ss'))
    throw invalidOption("reading must be that of an earlier result of read(), or a model's expects.reading.");
  checkOptions({ dateOrder, decimalMark, timeUnit: timeUnit as TimeUnit });
}

export function checkOptions(options: ReadOptions): void {
  if (typeof options !== 'object' || options === null) throw invalidOption('The options must be an object.');
  for (const [name, value] of Object.entries(options)) {
    if (name === 'reading') checkReading(value);
    if (name === 'reading' || name === 'labels' || name === 'signal') continue;
    const info = readOptionTable.find((row) => row.name === name);
    if (!info) {
      throw invalidOption(`${name} is not an option. These are: ${readOptionTable.map((row) => row.name).join(', ')}.`);
    }
    if (value === undefined || (value === null && Object.values<string>(roleOptions).includes(name))) continue;
    for (const item of info.isList ? [value].flat() : [value]) {
      const expected = expectationOf(info, item);
      if (expected) throw invalidOption(`${name} is ${JSON.stringify(value)}; it must be ${expected}.`);
    }
  }
}

/** The columns that the options name for a role. */
export const namesFor = (role: Role, options: ReadOptions): ColumnName[] => [options[roleOptions[role]] ?? []].flat();

export const ROLES = Object.keys(roleOptions) as Role[];
