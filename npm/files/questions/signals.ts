// In a table of signals every column of numbers becomes one, so times and ids must be told from them first.
import { isAscending, roughTimes } from '../columns/compare.js';
import { isEpochCount } from '../columns/find-times.js';
import type { Answer, Roles } from '../columns/roles.js';
import { quote } from '../common/wording.js';
import { isConstantWithin, joinColumns } from '../table/keys.js';
import type { Column } from '../table/table.js';
import { isText, kindOfCells } from '../values/kinds.js';

/** Fewer values than this may all rise by chance. */
const FEWEST_ROWS = 5;
const SAMPLE = 2000;

const isWhole = (column: Column) =>
  kindOfCells(column.cells) === 'number' && roughTimes(column).every(Number.isInteger);

/** Before rows are just numbered: stops with a question if a column could be their time. */
export function accountForMissingTime(roles: Roles): void {
  const neverFalls = (column: Column) => roughTimes(column).every((time, row, all) => !(time < all[row - 1]));
  const candidates = roles.free.filter(
    (column) =>
      isEpochCount(column) ||
      (column.cells.length >= FEWEST_ROWS && kindOfCells(column.cells) && isAscending(column) && neverFalls(column)),
  );
  if (candidates.length === 0) return;
  candidates.sort((a, b) => Number(isEpochCount(b)) - Number(isEpochCount(a)));
  throw roles.ask(
    candidates[0],
    `No column was recognised as the time, but ${quote(candidates[0].name)} keeps rising. Which is right?`,
    [
      ...candidates.map((start): Answer => [`${quote(start.name)} is the time`, { start }]),
      ['There is no time: number the rows', { attribute: candidates }],
    ],
  );
}

/** How many of the first rows have the same key and time as an earlier one. */
function repeatsOf(columns: Column[], times: Float64Array): number {
  const keys = joinColumns(
    columns.map((column) => ({ ...column, cells: column.cells.slice(0, SAMPLE) })),
    '\0',
  );
  const moments = Array.from(times.subarray(0, SAMPLE), (time, row) => `${time} ${keys?.[row]}`);
  return moments.length - new Set(moments).size;
}

/** Stops with a question if a column may tell apart the people, things or sensors that the rows are about. */
export function accountForIds(roles: Roles, times: Float64Array): void {
  const start = roles.first('start');
  if (!start) return;
  const keys = [...roles.of('recording'), ...roles.of('action')];
  const repeats = repeatsOf(keys, times);
  const partsRows = (column: Column) =>
    repeats * 4 > Math.min(times.length, SAMPLE) &&
    (isText(column.cells) || isWhole(column)) &&
    new Set(column.cells).size * 2 <= times.length &&
    repeatsOf([...keys, column], times) === 0;
  // Without a header, whole numbers before the time are more often an id than a signal.
  const { columns, isHeaderless } = roles.table;
  const leading = isHeaderless
    ? roles.free.filter((column) => columns.indexOf(column) < columns.indexOf(start) && isWhole(column))
    : [];
  for (const column of leading.filter(({ cells }) => isConstantWithin(cells, roles.recordingKeys))) {
    roles.ignore(column, 'an id');
    roles.table.warnings.push(`Left out ${quote(column.name)}, which never changes.`);
  }
  const column = roles.free.find((one) => partsRows(one) || leading.includes(one));
  if (!column) return;
  const name: Answer = [`It names the signal`, { action: [...roles.of('action'), column] }];
  throw roles.ask(column, `${quote(column.name)} may say who or what each row is about. What is it?`, [
    isText(column.cells) && name,
    ['Each value is a recording', { recording: [...roles.of('recording'), column] }],
    !isText(column.cells) && name,
    [isText(column.cells) ? 'Something else' : 'A signal', { attribute: column }],
  ]);
}
