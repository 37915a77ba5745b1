// Columns of numbers, clock times and dates, as seconds.

import { option, quote } from '../common/wording.js';
import { impliedUnit, unitOf } from '../table/names.js';
import { type Column, cellError, placeOf, type Table, wrongCell } from '../table/table.js';
import { dayOf, parseClock } from '../values/dates.js';
import { firstValues, kindOfCells } from '../values/kinds.js';
import { type DecimalMark, findDecimalMark, isMissing, parseNumber } from '../values/numbers.js';
import { DAY, isDateUnit, type TimeUnit, TO_SECONDS, tidy } from '../values/units.js';
import { clockOf, noteClock } from './clocks.js';
import { agreed } from './conventions.js';
import { A_DATE, parseDates, splitDates } from './dates.js';
import type { Roles } from './roles.js';

export interface Times {
  start: Float64Array;
  /** NaN where a row has none. */
  end?: Float64Array;
  dates: boolean;
  /** Whether the file or the options give the times a unit, so that they are now seconds. */
  areSeconds?: boolean;
}

/** An end earlier in the day than its start is on the next day, unless that makes it longer than this. */
export const LONGEST_NIGHT = 18 * 3600;

const FIRST_DATE = Date.UTC(1000, 0) / 1000;
const LAST_DATE = Date.UTC(10_000, 0) / 1000;

const markIn = ({ table, timesMark }: Roles, columns: Column[]) =>
  findDecimalMark(
    columns.map(({ cells }) => cells),
    table.separator,
    timesMark,
  );

const hasMark = (columns: Column[], mark: DecimalMark) =>
  columns.some(({ cells }) => cells.some((cell) => cell.includes(mark === 'point' ? '.' : ',')));

export function decimalMarkOf(roles: Roles, columns: Column[]): DecimalMark {
  const { conventions, options, table } = roles;
  const mark = options.decimalMark ?? markIn(roles, columns);
  if (options.decimalMark) conventions.used.decimalMark = options.decimalMark;
  if (typeof mark === 'string') return mark;
  const settled = agreed(conventions.decimalMarks) ?? conventions.earlier.decimalMark;
  if (settled) {
    conventions.used.decimalMark = settled;
    return settled;
  }
  const column = columns.find(({ cells }) => cells.includes(mark.doubtful)) ?? columns[0];
  const place = placeOf(table, column.cells.indexOf(mark.doubtful), column);
  throw roles.ask(
    column,
    `${place}: ${quote(mark.doubtful)} may have decimals or thousands. Which number is it?`,
    (['point', 'comma'] as const).map((decimalMark) => [
      String(parseNumber(mark.doubtful, decimalMark)),
      {},
      { decimalMark },
    ]),
  );
}

interface Reading {
  mark: DecimalMark;
  unit?: TimeUnit;
  isMinutesFirst: boolean;
}

function parseAmounts(table: Table, column: Column, { mark, unit = 's', isMinutesFirst }: Reading): Float64Array {
  const { cells } = column;
  const toSeconds = TO_SECONDS[unit];
  const times = new Float64Array(cells.length);
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    times[row] = cell.includes(':') ? parseClock(cell, isMinutesFirst) : toSeconds(parseNumber(cell, mark));
    if (Number.isFinite(times[row]) || isMissing(cell)) continue;
    const expected = kindOfCells(cells)
      ? 'a number or a clock time such as 1:30:05'
      : `a number, a clock time or ${A_DATE}`;
    throw wrongCell(table, row, column, expected);
  }
  return times;
}

/**
 * Numbers that look like dates keep their values, since they may be nothing of the kind, and do not say their time zone.
 * Returns whether they look like seconds since 1970, so that lengths of time can be put in minutes and hours.
 */
function hintAtDates(table: Table, column: Column, start: Float64Array): boolean {
  const isWithin = (low: number, high: number) => start.length > 0 && start.every((time) => time > low && time < high);
  const isSerial =
    isWithin(30e3, 60e3) &&
    (/date|day|stamp/i.test(column.name) || column.cells.some((cell) => /[.,]\d{5}/.test(cell)));
  const warn = (look: string, advice: string, unit: TimeUnit) =>
    table.warnings.push(
      `The numbers in ${quote(column.name)} look like ${look}. ${advice}, set ${option('timeUnit')} to ${unit}.`,
    );
  const areSeconds = isWithin(6e8, 3e9);
  if (areSeconds)
    warn('seconds since 1970, and were read as seconds', 'To use their dates and times of day (UTC)', 'unix');
  else if (isWithin(6e11, 3e12)) warn('milliseconds since 1970', 'If they are', 'unix-ms');
  else if (isWithin(6e14, 3e15)) warn('microseconds', 'If they are', 'us');
  else if (isWithin(3e15, 3e18)) warn('nanoseconds', 'If they are', 'ns');
  else if (isSerial) warn("a spreadsheet's serial dates", 'If they are', 'excel');
  return areSeconds;
}

function addDays(table: Table, times: Times, [startDays, endDays]: Float64Array[]): void {
  let overnight = 0;
  times.start = times.start.map((time, row) => tidy(time + dayOf(startDays[row])));
  times.end = times.end?.map((time, row) => {
    const end = tidy(time + dayOf((endDays ?? startDays)[row]));
    if (endDays || !(end < times.start[row] && end + DAY - times.start[row] <= LONGEST_NIGHT)) return end;
    overnight++;
    return tidy(end + DAY);
  });
  if (overnight > 0)
    table.warnings.push(`Put an end on the next day where it is before its start (${overnight} in all).`);
}

/** The columns of times, by how they are written. */
function timeColumns(roles: Roles, start: Column) {
  const end = roles.first('end');
  const duration = end ? undefined : roles.first('duration');
  const hasDates = kindOfCells(start.cells) === 'date';
  const isEndDate = hasDates && end && kindOfCells(end.cells) !== 'clock';
  const dated = hasDates ? [start, isEndDate ? end : []].flat() : roles.of('date');
  const amounts = [start, end ?? duration ?? []].flat().filter((column) => !dated.includes(column));
  // Beside a date, a start or an end is a time of day.
  const elapsed = amounts.filter(
    (column) =>
      (dated.length === 0 || column === duration) &&
      kindOfCells(column.cells) !== 'date' &&
      firstValues(column.cells, 200).some((cell) => cell.includes(':')),
  );
  return { end, duration, hasDates, dated, amounts, elapsed };
}

/** Notes how this table writes its times, before those of any table are read. */
export function noteConventions(roles: Roles): void {
  const start = roles.first('start');
  if (!start) return;
  const { dated, amounts, elapsed } = timeColumns(roles, start);
  noteClock(roles, elapsed);
  if (dated.some(({ cells }) => !/^\d{4}/.test(cells[0]))) splitDates(roles, dated);
  const mark = markIn(roles, amounts);
  if (typeof mark === 'string' && hasMark(amounts, mark)) roles.conventions.decimalMarks.add(mark);
}

/** The unit of plain numbers: as the options say, or the names, or the files that came before. */
function unitOfTimes(roles: Roles, start: Column): TimeUnit | undefined {
  const { conventions, options } = roles;
  const isNumeric = kindOfCells(start.cells) === 'number';
  const named = unitOf(start) ?? unitOf(roles.first('end')) ?? (impliedUnit(start) === 's' ? 's' : undefined);
  const earlier = isNumeric && !named && !roles.areTimesStated && !roles.table.dates && !roles.table.facts?.unit;
  const given = options.timeUnit ?? (earlier ? (conventions.earlier.timeUnit as TimeUnit | undefined) : undefined);
  if (given && isNumeric) conventions.used.timeUnit = given;
  if (given && !options.timeUnit)
    roles.table.warnings.push(
      `Read ${quote(start.name)} in ${given}, like the earlier files. If it is not, give ${option('timeUnit')}.`,
    );
  return given ?? named;
}

function addDurations({ table }: Roles, times: Times, start: Column, duration: Column, reading: Reading): void {
  const { unit } = reading;
  const lengthUnit = impliedUnit(duration) ?? (unit === 'unix-ms' ? 'ms' : unit === 'excel' ? 'd' : unit);
  const lengths = parseAmounts(table, duration, { ...reading, unit: lengthUnit });
  times.end = times.start.map((time, at) => tidy(time + lengths[at]));
  // Only one of the two may say its unit, by its name or by being a date or clock time.
  const isNumeric = (column: Column) => kindOfCells(column.cells) === 'number';
  const bare = isNumeric(start) ? lengthUnit && lengthUnit !== 's' && start : !lengthUnit && duration;
  if (unit || !bare || !isNumeric(bare)) return;
  table.warnings.push(`Read ${quote(bare.name)} as seconds. If it is not, give ${option('timeUnit')}.`);
}

function checkTimes(roles: Roles, { start: starts, end: ends, dates }: Times, start: Column): void {
  const far = dates ? starts.findIndex((time, row) => time < FIRST_DATE || (ends?.[row] || time) >= LAST_DATE) : -1;
  if (far < 0) return;
  const problem = `as dates, this row's times are outside the years 1000 to 9999. Correct them, or ${option('timeUnit')}.`;
  throw cellError(roles.table, far, start, problem);
}

/** NaN where a row has no time. Without a start, the rows are numbered. */
export function readTimes(roles: Roles): Times {
  const { table, options } = roles;
  const start = roles.first('start');
  if (!start) return { start: Float64Array.from(table.rowNumbers.keys()), dates: false };
  const { end, duration, hasDates, dated, amounts, elapsed } = timeColumns(roles, start);
  const unit = unitOfTimes(roles, start);
  const reading = { unit, mark: decimalMarkOf(roles, amounts), isMinutesFirst: false };
  const numeric = amounts.filter(({ cells }) => kindOfCells(cells) === 'number');
  if (hasMark(numeric, reading.mark)) roles.timesMark = reading.mark;
  const isMinutesFirst = clockOf(roles, elapsed) === 'm:ss';
  roles.conventions.isClockAssumed &&= elapsed.length === amounts.length && dated.length === 0;
  const parse = (column: Column) =>
    parseAmounts(table, column, {
      ...reading,
      unit: options.timeUnit ?? unitOf(column) ?? unit,
      isMinutesFirst: isMinutesFirst && dated.length === 0,
    });

  const dates = dated.length > 0 || isDateUnit(unit) || table.dates === true;
  const times: Times = { start: new Float64Array(), dates, areSeconds: unit !== undefined || elapsed.includes(start) };
  if (!hasDates) {
    times.start = parse(start);
    times.end = end && parse(end);
    if (dated.length > 0) addDays(table, times, parseDates(roles, dated));
    else if (!dates && !unit) times.areSeconds ||= hintAtDates(table, start, times.start);
  } else {
    [times.start, times.end] = parseDates(roles, dated);
    if (end && !times.end) {
      const days = times.start;
      Object.assign(times, { start: days.map((time) => time - dayOf(time)), end: parse(end) });
      addDays(table, times, [days]);
    }
  }
  if (duration) addDurations(roles, times, start, duration, { ...reading, isMinutesFirst });
  checkTimes(roles, times, start);
  return times;
}
