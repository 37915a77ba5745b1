// A row for each interval.
import type { Roles } from '../columns/roles.js';
import type { Times } from '../columns/times.js';
import { option, quote, rowList } from '../common/wording.js';
import { kindOfName } from '../table/names.js';
import { cellError } from '../table/table.js';
import { kindOfCells } from '../values/kinds.js';
import { isMissing, parseNumber } from '../values/numbers.js';
import type { Spans } from './spans.js';

/** Without this, an end under an unknown name would turn every interval into an instant unnoticed. */
function hintAtEnd(roles: Roles, starts: Float64Array): void {
  const kind = kindOfCells(roles.of('start')[0].cells);
  const isLater = (cell: string, row: number) => kind !== 'number' || parseNumber(cell) >= starts[row];
  const end = roles.free.find(
    ({ name, cells }) => !kindOfName(name) && kindOfCells(cells) === kind && cells.every(isLater),
  );
  if (!end || roles.isNamed('end')) return;
  roles.table.warnings.push(
    `Read every row as an instant. If ${quote(end.name)} is the end, name it with ${option('end')}.`,
  );
}

export function spansOfIntervals(roles: Roles, { start: starts, end: ends }: Times, actions: string[]): Spans {
  const { table } = roles;
  const column = roles.first('end') ?? roles.first('duration');
  if (!ends || !column) {
    hintAtEnd(roles, starts);
    return { actions, starts, ends: starts };
  }
  const open: number[] = [];
  for (let row = 0; row < ends.length; row++) {
    if (Number.isNaN(ends[row])) open.push(row);
    if (!(ends[row] < starts[row])) continue;
    const start = roles.of('start')[0].cells[row];
    const midnight = start.includes(':') ? ' If it runs past midnight, give the times dates.' : '';
    throw cellError(
      table,
      row,
      column,
      `${quote(column.cells[row])} puts the end before the start, ${quote(start)}. Correct one of them.${midnight}`,
    );
  }
  if (open.length === 0) return { actions, starts, ends };

  // A blank end marks an instant. It is more likely a slip for an action that otherwise lasts, in the file of a tool
  // that always writes ends, and in the last row alone, where the file may have been cut short.
  const lasting = new Set(actions.filter((_, row) => ends[row] > starts[row]));
  const isUnlikely = (row: number) => lasting.has(actions[row]) || column.role || open[0] === ends.length - 1;
  const slip = open.find((row) => !isMissing(column.cells[row]) || (table.format !== 'json' && isUnlikely(row)));
  if (slip !== undefined) {
    const problem = `${quote(actions[slip])} has no end here. Fill it in, with its start if it is an instant, or remove the row.`;
    throw cellError(table, slip, column, problem);
  }
  for (const row of open) ends[row] = starts[row];
  table.warnings.push(`Read what has no end as an instant: ${rowList(open.map((row) => table.rowNumbers[row]))}.`);
  return { actions, starts, ends };
}
