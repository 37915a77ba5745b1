// Columns of dates, as seconds since 1970.

import { option, quote } from '../common/wording.js';
import { type Column, cellError, type Table, wrongCell } from '../table/table.js';
import { DATE_ORDERS, type DateOrder, readingsOfDay, splitDate } from '../values/dates.js';
import { isMissing } from '../values/numbers.js';
import { tidy } from '../values/units.js';

export const A_DATE = 'a date such as 2024-01-31 14:30:00';

/** A day as it is written, with where it first stands and when it starts under each order of day and month. */
interface Day {
  text: string;
  row: number;
  column: Column;
  readings: Map<DateOrder, number>;
  start: number;
}

/** Reads columns together, since one date such as 31/01/2024 settles the order of day and month for all. */
export function parseDates(table: Table, columns: Column[], given?: DateOrder): Float64Array[] {
  const days = new Map<string, Day>();
  let orders: readonly DateOrder[] = DATE_ORDERS;
  const addDay = (text: string, row: number, column: Column) => {
    const day = { text, row, column, readings: readingsOfDay(text, given), start: Number.NaN };
    if (day.readings.size === 0) throw wrongCell(table, row, column, A_DATE);
    orders = orders.filter((order) => day.readings.has(order));
    if (orders.length === 0)
      throw wrongCell(table, row, column, 'in the same order of day and month as the dates before it');
    days.set(text, day);
    return day;
  };
  const parsed = columns.map((column) => {
    const times = new Float64Array(column.cells.length);
    let day: Day | undefined;
    const dayAt = column.cells.map((cell, row) => {
      if (isMissing(cell)) return undefined;
      const { day: text, seconds } = splitDate(cell);
      if (text !== day?.text) day = days.get(text) ?? addDay(text, row, column);
      if (Number.isNaN(seconds)) throw wrongCell(table, row, column, 'a real time of day');
      times[row] = seconds;
      return day;
    });
    return { times, dayAt };
  });
  for (const day of days.values()) {
    day.start = day.readings.get(orders[0]) ?? Number.NaN;
    if (orders.every((order) => day.readings.get(order) === day.start)) continue;
    const problem = `the order of day and month in ${quote(day.text)} is unclear. Give ${option('dateOrder')}: ${orders.join(' or ')}.`;
    throw cellError(table, day.row, day.column, problem);
  }
  return parsed.map(({ times, dayAt }) => times.map((time, row) => tidy(time + (dayAt[row]?.start ?? Number.NaN))));
}
