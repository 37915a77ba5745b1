// What every format becomes before it is interpreted: named columns of text.
import type { Data, Interval, RecordingInfo } from '../../data/types.js';
import { invalidFile } from '../common/errors.js';
import type { Format, Role, Shape } from '../common/types.js';
import { quote } from '../common/wording.js';
import type { TimeUnit } from '../values/units.js';

export interface Column {
  name: string;
  /** Trimmed, and '' where there is nothing. */
  cells: string[];
  /** What the format says that the column is. The caller's options still win. */
  role?: Role;
  unit?: TimeUnit;
  /** In a log, whether an off must repeat this column's value to close an on. */
  isPartOfState?: boolean;
  /** Whether the format marks its values as text, even those that look like numbers. */
  isText?: boolean;
}

/** A row of a sheet that is no part of its table. */
export interface Aside {
  number: number;
  cells: string[];
}

export interface Table {
  format: Format;
  sheet?: string;
  columns: Column[];
  /** Each row's number in the file. */
  rowNumbers: number[];
  warnings: string[];
  /** Titles, comments and footers. They are reported as skipped, unless the format takes them away. */
  asides: Aside[];
  /** What the format says that a row is. */
  shape?: Shape;
  separator?: string;
  /** Whether the columns' names are ours, because the file has none. */
  isHeaderless?: boolean;
  /** Whether times that are numbers are seconds since 1970. */
  dates?: boolean;
  /** What the file says of recordings, apart from its rows. */
  recordings?: RecordingInfo[];
  /** Activities that the file marks beside its rows. They cut it into labelled recordings. */
  labelSpans?: Interval[];
  /** Further fields of the data set that the format knows. */
  facts?: Omit<Partial<Data>, 'intervals' | 'recordings' | 'dates'>;
}

export const isEmpty = ({ cells }: Column) => cells.every((cell) => cell === '');

export const constantColumn = (table: Table, name: string, value: string): Column => ({
  name,
  cells: table.rowNumbers.map(() => value),
});

/** `row` counts the table's rows from 0. */
export const placeOf = (table: Table, row: number, column: Column) =>
  `Row ${table.rowNumbers[row]}, column ${quote(column.name)}`;

export const cellError = (table: Table, row: number, column: Column, problem: string) =>
  invalidFile(`${placeOf(table, row, column)}: ${problem}`);

export const wrongCell = (table: Table, row: number, column: Column, expected: string) =>
  cellError(table, row, column, `${quote(column.cells[row])} is not ${expected}. Correct it, or remove the row.`);

/** The table with only the given rows, in the given order. */
export function selectRows(table: Table, rows: readonly number[]): Table {
  const columns = table.columns.map((column) => ({ ...column, cells: rows.map((row) => column.cells[row]) }));
  return { ...table, columns, rowNumbers: rows.map((row) => table.rowNumbers[row]) };
}
