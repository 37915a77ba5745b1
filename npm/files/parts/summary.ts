// What is known of a table, for results and errors alike.
import { Roles } from '../columns/roles.js';
import { aboutFile } from '../common/errors.js';
import type { ReadOptions } from '../common/options.js';
import type { FileSummary } from '../common/types.js';
import { titleOf } from '../common/wording.js';
import { isConstantWithin } from '../table/keys.js';
import type { Table } from '../table/table.js';
import { isMissing } from '../values/numbers.js';

const PREVIEW_ROWS = 8;

/** Attributes that could serve as the label. */
export function labelCandidates(roles: Roles, names?: string[]): string[] {
  const fits = (cells: string[]) =>
    names && isConstantWithin(cells, names) && !cells.some(isMissing) && !isConstantWithin(cells);
  return roles
    .of('attribute')
    .filter(({ cells }) => fits(cells))
    .map(({ name }) => name);
}

/** Runs `work` on a table, and gives any error what is known of the table by then. */
export function withRoles<Result>(
  table: Table,
  name: string | undefined,
  options: ReadOptions,
  work: (roles: Roles, summary: FileSummary) => Result,
): Promise<Result> {
  const roles = new Roles(table, options);
  const { format, sheet, columns, rowNumbers } = table;
  const summary: FileSummary = {
    ...(name !== undefined && { name }),
    ...(sheet !== undefined && { sheet }),
    format,
    shape: 'intervals',
    columns: [],
    firstRows: rowNumbers.slice(0, PREVIEW_ROWS).map((_, row) => columns.map(({ cells }) => cells[row])),
    labelCandidates: [],
    intervals: 0,
  };
  return aboutFile(
    titleOf(summary),
    () => work(roles, summary),
    () => ({ ...summary, columns: roles.summarize() }),
  );
}
