// Columns of numbers, clock times and dates, as seconds.

import { option, quote } from '../common/wording.js';
import { partsOfName } from '../table/names.js';
import { type Column, cellError, placeOf, type Table, wrongCell } from '../table/table.js';
import { dayOf, parseClock } from '../values/dates.js';
import { kindOfCells } from '../values/kinds.js';
import { type DecimalMark, findDecimalMark, isMissing, parseNumber } from '../values/numbers.js';
import { DAY, isDateUnit, type TimeUnit, TO_SECONDS, tidy } from '../values/units.js';
import { A_DATE, parseDates } from './dates.js';
import type { Roles } from './roles.js';

export interface Times {
  start: Float64Array;
  /** NaN where a row has none. */
  end?: Float64Array;
  dates: boolean;
}

/** An end earlier in the day than its start is on the next day, unless that makes it longer than this. */
const LONGEST_NIGHT = 18 * 3600;

const FIRST_DATE = Date.UTC(1000, 0) / 1000;
const LAST_DATE = Date.UTC(10_000, 0) / 1000;

export function decimalMarkOf({ table, options }: Roles, columns: Column[]): DecimalMark {
  const mark =
    options.decimalMark ??
    findDecimalMark(
      columns.map(({ cells }) => cells),
      table.separator,
    );
  if (typeof mark === 'string') return mark;
  const column = columns.find(({ cells }) => cells.includes(mark.doubtful)) ?? columns[0];
  const problem = `${quote(mark.doubtful)} may have decimals or thousands. Say which mark is decimal with ${option('decimalMark')}.`;
  throw cellError(table, column.cells.indexOf(mark.doubtful), column, problem);
}

/** Whether times such as 12:30 are minutes and seconds. */
function areMinutesFirst(table: Table, columns: Column[], unit?: TimeUnit): boolean {
  const some = (pattern: RegExp) => columns.some(({ cells }) => cells.some((cell) => pattern.test(cell)));
  const column = columns.find(({ cells }) => cells.some((cell) => /^\d+:\d\d?$/.test(cell)));
  if (!column || some(/m\.?$/i) || /h+:mm(?!:)/i.test(column.name) || unit === 'min' || unit === 'h') return false;
  if (
    unit === 's' ||
    /mm?:ss/i.test(column.name) ||
    some(/^(2[5-9]|[3-9]\d|\d{3,}):\d\d$|^\d+:\d\d[.,]|^0?[01]:\d\d:|^\d+$/)
  )
    return true;
  const row = column.cells.findIndex((cell) => cell.includes(':'));
  table.warnings.push(
    `${placeOf(table, row, column)}: read times such as ${quote(column.cells[row])} as hours and minutes. If they are ` +
      `minutes and seconds, set ${option('timeUnit')} to s.`,
  );
  return false;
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

/** Numbers that are dates in disguise are left as they are, since they may be nothing of the kind. */
function hintAtDates(table: Table, column: Column, start: Float64Array): void {
  const isWithin = (low: number, high: number) => start.length > 0 && start.every((time) => time > low && time < high);
  const isSerial = isWithin(30e3, 60e3) && column.cells.some((cell) => /[.,]\d{5}/.test(cell));
  const unit = isWithin(6e8, 3e9) ? 'unix' : isWithin(6e11, 3e12) ? 'unix-ms' : isSerial && 'excel';
  if (!unit) return;
  const look = unit === 'excel' ? "a spreadsheet's serial dates" : 'dates counted from 1970';
  table.warnings.push(
    `The numbers in ${quote(column.name)} look like ${look}. If they are, set ${option('timeUnit')} to ${unit}.`,
  );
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

const unitOf = (column?: Column) => column && (column.unit ?? partsOfName(column.name).unit);

/** What the columns of numbers and clock times have in common. */
function readingOf(roles: Roles, amounts: Column[], isElapsed: boolean): Reading {
  const unit = roles.options.timeUnit ?? unitOf(roles.first('start')) ?? unitOf(roles.first('end'));
  return {
    unit,
    mark: decimalMarkOf(roles, amounts),
    isMinutesFirst: isElapsed && areMinutesFirst(roles.table, amounts, unit),
  };
}

function addDurations({ table }: Roles, times: Times, start: Column, duration: Column, reading: Reading): void {
  const { unit } = reading;
  const lengthUnit = unitOf(duration) ?? (unit === 'unix-ms' ? 'ms' : unit === 'excel' ? 'd' : unit);
  const lengths = parseAmounts(table, duration, { ...reading, unit: lengthUnit });
  times.end = times.start.map((time, at) => tidy(time + lengths[at]));
  // Only one of the two may say its unit, by its name or by being a date or clock time.
  const isNumeric = (column: Column) => kindOfCells(column.cells) === 'number';
  const bare = isNumeric(start) ? lengthUnit && lengthUnit !== 's' && start : !lengthUnit && duration;
  if (unit || !bare || !isNumeric(bare)) return;
  table.warnings.push(`Read ${quote(bare.name)} as seconds. If it is not, give ${option('timeUnit')}.`);
}

function checkTimes(roles: Roles, { start: starts, end: ends, dates }: Times, start: Column): void {
  const blank = starts.findIndex(Number.isNaN);
  if (blank >= 0) {
    const column = isMissing(start.cells[blank]) ? start : roles.of('date')[0];
    throw cellError(roles.table, blank, column, 'there is no time. Fill it in, or remove the row.');
  }
  const far = dates ? starts.findIndex((time, row) => time < FIRST_DATE || (ends?.[row] || time) >= LAST_DATE) : -1;
  if (far < 0) return;
  const problem = `as dates, this row's times are outside the years 1000 to 9999. Correct them, or ${option('timeUnit')}.`;
  throw cellError(roles.table, far, start, problem);
}

/** Without a start, the rows are numbered. */
export function readTimes(roles: Roles): Times {
  const { table, options } = roles;
  const start = roles.first('start');
  if (!start) return { start: Float64Array.from(table.rowNumbers.keys()), dates: false };
  const end = roles.first('end');
  const duration = end ? undefined : roles.first('duration');
  const startKind = kindOfCells(start.cells);
  const hasDates = startKind === 'date';
  const dateColumns = hasDates ? [] : roles.of('date');
  const isEndDate = hasDates && end && kindOfCells(end.cells) !== 'clock';
  const amounts = [hasDates ? [] : start, isEndDate ? [] : (end ?? duration ?? [])].flat();
  const reading = readingOf(roles, amounts, startKind === 'clock' && dateColumns.length === 0);
  const parse = (column: Column) =>
    parseAmounts(table, column, { ...reading, unit: options.timeUnit ?? unitOf(column) ?? reading.unit });

  const dates = hasDates || dateColumns.length > 0 || isDateUnit(reading.unit) || table.dates === true;
  const times: Times = { start: new Float64Array(), dates };
  if (!hasDates) {
    times.start = parse(start);
    times.end = end && parse(end);
    if (dateColumns.length > 0) addDays(table, times, parseDates(table, dateColumns, options.dateOrder));
    else if (!dates && !options.timeUnit) hintAtDates(table, start, times.start);
  } else {
    [times.start, times.end] = parseDates(table, isEndDate ? [start, end] : [start], options.dateOrder);
    if (end && !isEndDate) {
      const days = times.start;
      Object.assign(times, { start: days.map((time) => time - dayOf(time)), end: parse(end) });
      addDays(table, times, [days]);
    }
  }
  if (duration) addDurations(roles, times, start, duration, reading);
  checkTimes(roles, times, start);
  return times;
}
