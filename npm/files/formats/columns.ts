// What the adapters of tools' tables share.
import type { Role } from '../common/types.js';
import type { Column, Table } from '../table/table.js';

/** A column's name in lower-case words, since R writes "Start (s)" as "Start..s.". */
export const plain = (name: string) =>
  name
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();

export const columnsCalled = ({ columns }: Table, pattern: RegExp) =>
  columns.filter(({ name }) => pattern.test(plain(name)));

export const hasColumns = (table: Table, ...patterns: RegExp[]) =>
  patterns.every((pattern) => columnsCalled(table, pattern).length > 0);

export const isJsonList = (cell: string) => /^\[\s*\{/.test(cell);

/** Gives the role to the last column of that name: tools put the user's variables, which may share it, first. */
export function markColumn(table: Table, role: Role, pattern: RegExp): Column | undefined {
  const column = columnsCalled(table, pattern).at(-1);
  if (!column) return undefined;
  column.role = role;
  if (role === 'start' || role === 'end' || role === 'duration') column.unit = 's';
  return column;
}

export function markAll(table: Table, role: Role, pattern: RegExp): Column[] {
  const columns = columnsCalled(table, pattern);
  for (const column of columns) column.role = role;
  return columns;
}

/** Gives each name as it is the first time, and with a number after that. */
export function distinctNames(): (name: string) => string {
  const uses = new Map<string, number>();
  return (name) => {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return use > 1 ? `${name} (${use})` : name;
  };
}

/** For rows whose named values differ from row to row: numbers the names as they come, after `first` fixed columns. */
export class NamedCells {
  readonly #indices = new Map<string, number>();
  readonly #first: number;

  constructor(first: number) {
    this.#first = first;
  }

  get names(): string[] {
    return [...this.#indices.keys()];
  }

  /** Adds the values to the row. */
  fill(row: (string | undefined)[], values: Iterable<readonly [name: string, value: string]>): typeof row {
    for (const [name, value] of values) {
      const index = this.#indices.get(name) ?? this.#indices.size;
      this.#indices.set(name, index);
      row[this.#first + index] = value;
    }
    return row;
  }
}
