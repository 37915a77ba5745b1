// Gathers rows into columns.
import { checkLimit, checkMemory, LIMITS } from '../common/limits.js';
import type { Format } from '../common/types.js';
import { MOST_REMEMBERED } from '../values/kinds.js';
import type { Column, Table } from './table.js';

export type Head = string | Omit<Column, 'cells'>;

/** Removes the differences that nobody can see. */
export function cleanCell(raw: string): string {
  const text = raw.trim();
  if (!/[^ -~]/.test(text)) return text;
  return text
    .normalize('NFC')
    .replace(/[\0\u200B]/g, '')
    .replace(/[\u00A0\u202F]/g, ' ')
    .trim();
}

/** Keeps one copy of each value, so that a long column of names costs a pointer a row. */
class ColumnBuilder {
  readonly cells: string[];
  readonly #clean: typeof cleanCell;
  #shared: Map<string, string> | undefined = new Map();
  #lastRaw = '';
  #last = '';

  constructor(emptyRows: number, clean: typeof cleanCell) {
    this.cells = Array.from({ length: emptyRows }, () => '');
    this.#clean = clean;
  }

  add(raw: string): void {
    if (raw !== this.#lastRaw) {
      let cell = this.#shared?.get(raw);
      if (cell === undefined) {
        cell = this.#clean(raw);
        if (this.#shared?.set(raw, cell).size === MOST_REMEMBERED) this.#shared = undefined;
      }
      this.#lastRaw = raw;
      this.#last = cell;
    }
    this.cells.push(this.#last);
  }
}

const CELLS_PER_CHECK = 2 ** 16;

export class TableBuilder {
  readonly #columns: ColumnBuilder[] = [];
  readonly #rowNumbers: number[] = [];
  readonly #clean: typeof cleanCell;
  /** The height at which the limits are next checked. */
  #room = 0;

  constructor(clean = cleanCell) {
    this.#clean = clean;
  }

  get height(): number {
    return this.#rowNumbers.length;
  }

  /** Rows may differ in length. */
  add(row: readonly (string | undefined)[], rowNumber: number): void {
    const columns = this.#columns;
    if (row.length > columns.length || this.height >= this.#room) this.#makeRoom(this.height + 1, row.length);
    for (let index = 0; index < columns.length; index++) columns[index].add(row[index] ?? '');
    this.#rowNumbers.push(rowNumber);
  }

  #makeRoom(height: number, wanted: number): void {
    const width = Math.max(wanted, this.#columns.length);
    checkLimit('columns', width);
    checkLimit('rows', height);
    checkLimit('cells', height * width);
    checkMemory({ rows: height, cells: height * width });
    this.#room = Math.min(height + Math.ceil(CELLS_PER_CHECK / width), LIMITS.rows, Math.floor(LIMITS.cells / width));
    while (this.#columns.length < width) this.#columns.push(new ColumnBuilder(this.height, this.#clean));
  }

  /** Columns without a name are called by their position. */
  finish(format: Format, heads: readonly Head[]): Table {
    this.#makeRoom(this.height, heads.length);
    const columns = this.#columns.map(({ cells }, index): Column => {
      const head = heads[index] || `column ${index + 1}`;
      return { ...(typeof head === 'string' ? { name: head } : head), cells };
    });
    return { format, columns, rowNumbers: this.#rowNumbers, warnings: [], asides: [] };
  }
}
