// A row for each interval.
import type { Roles } from '../columns/roles.js';
import type { Times } from '../columns/times.js';
import { quote, rowList } from '../common/wording.js';
import { cellError } from '../table/table.js';
import type { Spans } from './spans.js';

export function spansOfIntervals(roles: Roles, { start: starts, end: ends }: Times, actions: string[]): Spans {
  const { table } = roles;
  const column = roles.first('end') ?? roles.first('duration');
  if (!ends || !column) return { actions, starts, ends: starts };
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
  for (const row of open) ends[row] = starts[row];
  const cut = open[0] === ends.length - 1 ? ' The file may have been cut short.' : '';
  table.warnings.push(
    `Read what has no end as an instant: ${rowList(open.map((row) => table.rowNumbers[row]))}.${cut}`,
  );
  return { actions, starts, ends };
}
