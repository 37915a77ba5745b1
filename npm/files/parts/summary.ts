// What is known of a table, for results and errors alike.
import { Conventions } from '../columns/conventions.js';
import { Roles } from '../columns/roles.js';
import { noteConventions } from '../columns/times.js';
import { aboutFile } from '../common/errors.js';
import { checkMemory } from '../common/limits.js';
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
function aboutTable<Result>(
  roles: Roles,
  name: string | undefined,
  work: (roles: Roles, summary: FileSummary) => Result | Promise<Result>,
): Promise<Result> {
  const { format, sheet, columns, rowNumbers } = roles.table;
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

export const withRoles = <Result>(
  table: Table,
  name: string | undefined,
  options: ReadOptions,
  work: (roles: Roles, summary: FileSummary) => Result,
) => aboutTable(new Roles(table, options), name, work);

/**
 * Reads tables as one data set, in two rounds: `findTimes` on each, and only then `interpret` on each, so that all
 * their times are read alike.
 */
export async function readTogether<Result>(
  tables: AsyncIterable<{ table: Table; name?: string }> | Iterable<{ table: Table; name?: string }>,
  options: ReadOptions,
  findTimes: (roles: Roles) => void,
  interpret: (roles: Roles, summary: FileSummary) => Promise<Result>,
): Promise<{ results: Result[]; conventions: Conventions }> {
  const conventions = new Conventions(options.reading);
  const opened: { roles: Roles; name?: string }[] = [];
  const size = { rows: 0, cells: 0 };
  for await (const { table, name } of tables) {
    opened.push({ roles: new Roles(table, options, conventions), name });
    size.rows += table.rowNumbers.length;
    size.cells += table.rowNumbers.length * table.columns.length;
    checkMemory(size);
  }
  const all = opened.map(({ roles }) => roles.table);
  for (const { roles, name } of opened) {
    await aboutTable(roles, name, () => {
      roles.giveStated(all);
      findTimes(roles);
      if (all.length > 1) noteConventions(roles);
    });
  }
  const results: Result[] = [];
  for (const { roles, name } of opened) results.push(await aboutTable(roles, name, interpret));
  return { results, conventions };
}
