// Parts a sheet's table from what stands above, below and between its rows.
import { invalidFile } from '../common/errors.js';
import type { Format } from '../common/types.js';
import { quote } from '../common/wording.js';
import { isTime } from '../values/kinds.js';
import { parseNumber } from '../values/numbers.js';
import type { TimeUnit } from '../values/units.js';
import { cleanCell, TableBuilder } from './builder.js';
import { filled, isRule, type Layout, unitsIn } from './header.js';
import { kindOfName } from './names.js';
import { type Aside, type Column, isEmpty, type Table } from './table.js';

/** Also undoes the quotes that follow a space, and the apostrophe that keeps a spreadsheet from running a formula. */
function cleanSheetCell(raw: string): string {
  const text = cleanCell(raw);
  if (text[0] === "'") return text.replace(/^'(?='*[=+\-@])/, '');
  return raw[0] === ' ' && /^".*"$/s.test(text) ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
}

const TOTAL = /^((grand )?totals?|sum|summe|gesamt|mean|average|count)\W*$/i;

function isSumOfRest({ cells }: Column): boolean {
  const last = parseNumber(cells.at(-1) ?? '');
  const sum = cells.reduce((total, cell) => total + (parseNumber(cell) || 0), -last);
  return cells.length > 2 && last !== 0 && Math.abs(sum - last) <= 1e-6 * Math.abs(last);
}

/** Whether the last row is prose or totals. An action may be called "count" too, but its row has no gaps or sums. */
function endsInFooter(columns: Column[]): boolean {
  const used = columns.filter(({ cells }) => cells.at(-1));
  if (used.length === 0 || used[0].cells.length < 2) return false;
  const { cells } = used[0];
  const text = cells[cells.length - 1];
  if (isTime(text) || cells.indexOf(text) < cells.length - 1) return false;
  if (used.length === 1) return columns.length > 1 && (/[\s:]/.test(text) || TOTAL.test(text));
  if (!TOTAL.test(text)) return false;
  const isGap = ({ name, cells }: Column) =>
    cells.indexOf('') === cells.length - 1 && /^(start|end|action|recording)$/.test(kindOfName(name) ?? '');
  return columns.some(isGap) || used.slice(1).every(isSumOfRest);
}

const MOST_FOOTER_ROWS = 20;

/** Takes a sheet's rows in order, and keeps those of the table. */
export class SheetReader {
  readonly #layout: Layout;
  readonly #builder = new TableBuilder(cleanSheetCell);
  readonly #asides: Aside[] = [];
  #header?: string[];
  /** The header's first cell as it stands in the file. */
  #corner?: string;
  #units: (TimeUnit | undefined)[] = [];
  #count = 0;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  get rowCount(): number {
    return this.#count;
  }

  add(row: string[]): void {
    const index = this.#count++;
    const { top, hasHeader } = this.#layout;
    // A quick test that passes nearly all rows of data.
    if (this.#builder.height > 0 && /^\w/.test(row[0] ?? '') && row[0] !== this.#corner) {
      this.#keep(row);
    } else if (hasHeader && index === top) {
      this.#header = row.map(cleanSheetCell);
      this.#corner = row[0];
    } else {
      const cells = filled(row);
      if (cells.length === 0) return;
      if (index < top || this.#isAside(row, cells)) this.#asides.push({ number: this.#count, cells });
      else this.#keep(row);
    }
  }

  #isAside(row: string[], cells: string[]): boolean {
    const units = this.#builder.height === 0 && unitsIn(row);
    if (units) this.#units = units;
    const isComment = /^"?#/.test(cells[0]) && !cells.some(isTime);
    const isHeader = this.#header?.every((name, index) => name === cleanSheetCell(row[index] ?? ''));
    return Boolean(units || isComment || isHeader || isRule(cells));
  }

  #keep(row: string[]): void {
    const width = this.#header?.length ?? row.length;
    const surplus = row.length > width ? row.findIndex((cell, index) => index >= width && cell.trim() !== '') : -1;
    if (surplus >= 0) {
      throw invalidFile(
        `Row ${this.#count}, column ${surplus + 1}: ${quote(row[surplus])} lies beyond the ${width} columns of the ` +
          'header. Put quotes around a value that holds the separator or a decimal comma, or give the column a name.',
      );
    }
    this.#builder.add(row, this.#count);
  }

  finish(format: Format): Table {
    const header = this.#header;
    const table = this.#builder.finish(format, header ?? []);
    table.columns.forEach((column, index) => {
      column.unit = this.#units[index];
    });
    const footer: Aside[] = [];
    while (footer.length < MOST_FOOTER_ROWS && endsInFooter(table.columns)) {
      const cells = filled(table.columns.map((column) => column.cells.pop() ?? ''));
      footer.unshift({ number: table.rowNumbers.pop() ?? 0, cells });
    }
    const columns = table.columns.filter((column, index) => !header || header[index] || !isEmpty(column));
    return { ...table, columns, asides: [...this.#asides, ...footer], isHeaderless: !header };
  }
}

/** The table in rows that are all at hand. */
export function tableOfRows(rows: readonly string[][], layout: Layout, format: Format): Table {
  const reader = new SheetReader(layout);
  for (const row of rows) reader.add(row);
  return reader.finish(format);
}
