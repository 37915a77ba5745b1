// Columns of dates, as seconds since 1970.
import { quote } from '../common/wording.js';
import { type Column, placeOf, wrongCell } from '../table/table.js';
import { DATE_ORDERS, type DateOrder, dateText, readingsOfDay, splitDate } from '../values/dates.js';
import { isMissing } from '../values/numbers.js';
import { tidy } from '../values/units.js';
import { agreed } from './conventions.js';
import type { Answer, Roles } from './roles.js';

export const A_DATE = 'a date such as 2024-01-31 14:30:00';
const ORDER_NAMES = { dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' };

/** A day as it is written, with where it first stands and when it starts under each order of day and month. */
interface Day {
  text: string;
  row: number;
  column: Column;
  readings: Map<DateOrder, number>;
  start: number;
}

/** Parts the cells into days and times, and notes the order of day and month if one date such as 31/01/2024 shows it. */
export function splitDates({ table, options, conventions }: Roles, columns: Column[]) {
  const days = new Map<string, Day>();
  let orders: readonly DateOrder[] = DATE_ORDERS;
  const addDay = (text: string, row: number, column: Column) => {
    const day = { text, row, column, readings: readingsOfDay(text, options.dateOrder), start: Number.NaN };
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
  if (orders.length === 1) conventions.dateOrders.add(orders[0]);
  return { days: [...days.values()], orders, parsed };
}

export function parseDates(roles: Roles, columns: Column[]): Float64Array[] {
  const { conventions, options, table } = roles;
  const { days, orders, parsed } = splitDates(roles, columns);
  const settled = [
    orders.length === 1 ? orders[0] : options.dateOrder,
    agreed(conventions.dateOrders),
    conventions.earlier.dateOrder,
  ].find((order) => order && orders.includes(order));
  const unclear = days.find(({ readings }) => orders.some((order) => readings.get(order) !== readings.get(orders[0])));
  if (unclear && !settled) {
    const { text, row, column, readings } = unclear;
    throw roles.ask(
      column,
      `${placeOf(table, row, column)}: the order of day and month in ${quote(text)} is unclear. Which is it?`,
      orders.map(
        (order): Answer => [
          `${ORDER_NAMES[order]}, so ${dateText(readings.get(order) ?? 0).slice(0, 10)}`,
          {},
          { dateOrder: order },
        ],
      ),
    );
  }
  if (settled && (unclear || orders.length === 1 || options.dateOrder)) conventions.used.dateOrder = settled;
  for (const day of days) day.start = day.readings.get(settled ?? orders[0]) ?? Number.NaN;
  return parsed.map(({ times, dayAt }) => times.map((time, row) => tidy(time + (dayAt[row]?.start ?? Number.NaN))));
}
