// Rows that lack a time or an action are reported and passed over.
import { isTier } from '../columns/recognize.js';
import type { Roles } from '../columns/roles.js';
import type { Times } from '../columns/times.js';
import { invalidFile } from '../common/errors.js';
import { option, quote, rowList } from '../common/wording.js';
import { cellError, selectRows } from '../table/table.js';
import { isMissing } from '../values/numbers.js';

function rowsWhere(count: number, test: (row: number) => boolean): number[] {
  const rows: number[] = [];
  for (let row = 0; row < count; row++) if (test(row)) rows.push(row);
  return rows;
}

/** Removes rows from the table and its times in place, as the roles hold on to its columns. */
function dropRows({ table }: Roles, times: Times, rows: number[], lack: string): void {
  if (rows.length === 0) return;
  table.warnings.push(`Left out what has no ${lack}: ${rowList(rows.map((row) => table.rowNumbers[row]))}.`);
  const dropped = new Set(rows);
  const kept = rowsWhere(table.rowNumbers.length, (row) => !dropped.has(row));
  const rest = selectRows(table, kept);
  table.columns.forEach((column, index) => {
    column.cells = rest.columns[index].cells;
  });
  table.rowNumbers = rest.rowNumbers;
  const pick = (all: Float64Array) => Float64Array.from(kept, (row) => all[row]);
  Object.assign(times, { start: pick(times.start), end: times.end && pick(times.end) });
}

export function passOverUntimed(roles: Roles, times: Times): void {
  const { table } = roles;
  const { start: starts, end: ends } = times;
  const blank = rowsWhere(starts.length, (row) => Number.isNaN(starts[row]));
  const ended = blank.filter((row) => ends && !Number.isNaN(ends[row]));
  const untimed = blank.filter((row) => !ends || Number.isNaN(ends[row]));
  if (untimed.length > 1 && untimed.length * 2 > starts.length) {
    const [start] = roles.of('start');
    const column = isMissing(start.cells[untimed[0]]) ? start : roles.of('date')[0];
    throw cellError(
      table,
      untimed[0],
      column,
      `there is no time, as in most rows. Fill them in, or choose another column with ${option('start')}.`,
    );
  }
  for (const row of ended) starts[row] = ends?.[row] ?? 0;
  if (ended.length > 0)
    table.warnings.push(
      `Read what has no start as an instant at its end: ${rowList(ended.map((row) => table.rowNumbers[row]))}.`,
    );
  dropRows(roles, times, untimed, 'time');
}

export function passOverUnnamed(roles: Roles, times: Times): void {
  const columns = roles.of('action');
  const tiers = isTier(roles) ? roles.first('subject')?.cells : undefined;
  // JSON has null for no value, and the files of tools have their own ways, so there "NA" is a name.
  const isLiteral = roles.table.format === 'json' || columns[0]?.role === 'action';
  const isBlank = (cell: string) => (isLiteral ? cell === '' || cell === 'n/a' : isMissing(cell));
  const rows = rowsWhere(
    times.start.length,
    (row) => !tiers?.[row] && columns.every(({ cells }) => isBlank(cells[row])),
  );
  if (rows.length > 0 && rows.length === times.start.length) {
    const [{ name }] = [...columns, ...roles.of('subject')];
    throw invalidFile(`${quote(name)} is empty. Fill it in, or choose another column with ${option('action')}.`);
  }
  dropRows(roles, times, rows, 'action');
  // An action that is really called NA is exported with an apostrophe.
  const isEscaped = (cell: string) => cell[0] === "'" && cell.length > 1 && isMissing(cell.slice(1));
  for (const column of columns.filter(({ cells }) => cells.some(isEscaped)))
    column.cells = column.cells.map((cell) => (isEscaped(cell) ? cell.slice(1) : cell));
}
