// Proposes the columns of start, end, duration and date. What they leave unexplained is asked about in questions/.

import { option, quote } from '../common/wording.js';
import { isConstantWithin } from '../table/keys.js';
import { impliedUnit, mentions, partsOfName, unitOf } from '../table/names.js';
import type { Column } from '../table/table.js';
import { firstValues, isDate, kindOfCells } from '../values/kinds.js';
import {
  areEqual,
  canBeLength,
  canEnd,
  holdsDaysOnly,
  isAscending,
  isSameClock,
  looksLikeEnd,
  roughTimes,
} from './compare.js';
import type { Roles } from './roles.js';

const kindOf = ({ cells }: Column) => kindOfCells(cells);
const timedAmong = (roles: Roles) => roles.free.filter(kindOf);

/** Of several columns that tell one time, the first; nothing if they differ. */
const oneOf = (columns: Column[]) =>
  columns.every((column, at) => at === 0 || (isSameClock(columns[0], column) && !looksLikeEnd(columns[0], column)))
    ? columns[0]
    : undefined;

/** Numbers this large count milliseconds, microseconds or nanoseconds since 1970. */
export const isEpochCount = (column: Column) => kindOf(column) === 'number' && roughTimes(column)[0] > 1e11;

/** The start or only time, as far as names show it. */
export function namedStart(roles: Roles): Column | undefined {
  const timed = timedAmong(roles);
  const hasCalendar = timed.some((column) => kindOf(column) !== 'number');
  // Beside a date or a clock, "minutes" and "response time" are amounts.
  const isTime = (column: Column) =>
    kindOf(column) !== 'number' || !hasCalendar || isAscending(column) || roughTimes(column)[0] > 1e9;
  const mentioned = timed.filter((column) => mentions(column, 'time'));
  const starts = timed.filter((column) => mentions(column, 'start') && isTime(column));
  const ranked = [
    ...roles.called('start').filter(kindOf),
    ...roles
      .called('time')
      .filter((column) => kindOf(column) && isTime(column) && (!impliedUnit(column) || !hasCalendar)),
    oneOf(starts.filter((column) => !holdsDaysOnly(column))),
    starts.length === 0 &&
      mentioned.find((column) => kindOf(column) !== 'number' || (!hasCalendar && isAscending(column))),
  ].filter((column) => column !== undefined && column !== false);
  const start = ranked.find((column) => !holdsDaysOnly(column)) ?? ranked[0];
  if (!start || unitOf(start) || !isEpochCount(start)) return start;
  return mentioned.find((column) => impliedUnit(column) && isSameClock(start, column)) ?? start;
}

/** Columns whose names mean nothing here are taken for times only where there is no choice. */
function guessTimes(roles: Roles): void {
  const isStamp = (column: Column) =>
    column.cells.length > 2 && isConstantWithin(column.cells) && !holdsDaysOnly(column);
  const timed = timedAmong(roles).filter((column) => !isStamp(column));
  if (timed.some((column) => mentions(column, 'end') || mentions(column, 'duration'))) return;
  const calendar = timed.filter((column) => kindOf(column) !== 'number');
  const candidates = calendar.length > 0 ? calendar : timed;
  const hasDate = candidates.length > 1 && holdsDaysOnly(candidates[0]) && kindOf(candidates[1]) === 'clock';
  const [start, end, ...rest] = candidates.slice(hasDate ? 1 : 0);
  if (!start || rest.length > 0) return;
  if (end ? !looksLikeEnd(start, end) : kindOf(start) === 'number' && !roles.table.isHeaderless) return;
  if (hasDate) roles.offer('date', candidates[0]);
  roles.offer('start', start);
  roles.offer('end', end);
  const taken = end
    ? `${quote(start.name)} and ${quote(end.name)} for the start and end`
    : `${quote(start.name)} for the time`;
  roles.table.warnings.push(`Took ${taken}. If that is wrong, give ${option('start')}.`);
}

function findStart(roles: Roles): void {
  roles.offer('start', namedStart(roles));
  const [from] = roles.called('from').filter(kindOf);
  if (roles.called('to').some((column) => column !== from && kindOf(column))) roles.offer('start', from);
  roles.offer(
    'start',
    roles.called('date').find((column) => kindOf(column) === 'date'),
  );
  // Its first bad cell is then named.
  roles.offer('start', roles.called('start')[0]);
  if (roles.lacks('start')) guessTimes(roles);
}

function namedEnd(roles: Roles, start: Column): Column | undefined {
  const timed = timedAmong(roles);
  const restOf = ({ name }: Column) => partsOfName(name).words.length;
  const isLikeStart = (column: Column) => kindOf(column) === kindOf(start) && unitOf(column) === unitOf(start);
  const named = [...roles.called('end'), ...(roles.isCalled(start, 'from') ? roles.called('to').filter(kindOf) : [])];
  const mentioned = timed.filter(
    (column) => mentions(column, 'end') && (looksLikeEnd(start, column) || areEqual(start, column)),
  );
  // Process logs call the completion of a step just its timestamp.
  const completions = timed.filter((column) => kindOf(column) === 'date' && roles.isCalled(column, 'time'));
  return (
    named.find((column) => isLikeStart(column) && restOf(column) === restOf(start)) ??
    named.find(isLikeStart) ??
    named[0] ??
    (kindOf(start) === 'date' ? roles.called('endDate').find(isLikeStart) : undefined) ??
    oneOf(mentioned) ??
    (mentions(start, 'start') ? completions.find((column) => canEnd(start, column)) : undefined)
  );
}

function namedDuration(roles: Roles): Column | undefined {
  const mentioned = timedAmong(roles).filter(
    (column) => /^dur(ation)?$/.test(partsOfName(column.name).words[0]) && canBeLength(column),
  );
  return (
    roles.called('duration').find((column) => kindOf(column) || roles.keyOf(column) === 'duration') ?? oneOf(mentioned)
  );
}

function findDates(roles: Roles): void {
  // Beside a clock time, numbers such as 20240131 are dates too.
  const days = (kind: 'date' | 'endDate') =>
    roles.called(kind).find((column) => kindOf(column) === 'date') ??
    roles.called(kind).find(({ cells }) => firstValues(cells).every(isDate));
  roles.give('date', days('date') ?? roles.called('start', 'time').find(holdsDaysOnly));
  if (roles.first('date')) roles.give('date', days('endDate') ?? roles.called('end').find(holdsDaysOnly));
}

/** Finds the start, if there is one, and the end, duration and dates that go with it. */
export function recognizeTimes(roles: Roles): void {
  if (roles.areTimesStated) return;
  findStart(roles);
  const start = roles.first('start');
  if (!start) return;
  const lacksEnd = () => roles.lacks('end') && !roles.first('duration');
  if (lacksEnd()) roles.give('end', namedEnd(roles, start));
  if (lacksEnd()) roles.offer('duration', namedDuration(roles));
  if (kindOf(start) === 'clock' && roles.lacks('date')) findDates(roles);
}
