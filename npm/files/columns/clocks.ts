// Whether 12:30 is hours and minutes, or minutes and seconds.
import { option, quote } from '../common/wording.js';
import { unitOf } from '../table/names.js';
import type { Column } from '../table/table.js';
import { type Clock, clockShownBy, isShortClock } from '../values/dates.js';
import { isMissing } from '../values/numbers.js';
import type { TimeUnit } from '../values/units.js';
import { agreed } from './conventions.js';
import type { Roles } from './roles.js';

const CLOCK_OF_UNIT: Partial<Record<TimeUnit, Clock>> = { s: 'm:ss', min: 'h:mm', h: 'h:mm' };
const WORDS = { 'h:mm': 'hours and minutes', 'm:ss': 'minutes and seconds' };

function clockInName(column: Column): Clock | undefined {
  if (/h+:mm(?!:)/i.test(column.name)) return 'h:mm';
  return /(?:^|[^:m])mm?:ss/i.test(column.name) ? 'm:ss' : CLOCK_OF_UNIT[unitOf(column) ?? 'd'];
}

/** Notes what the columns show, and gives the first that has a time such as 12:30. */
export function noteClock({ conventions }: Roles, columns: Column[]): Column | undefined {
  const column = columns.find(({ cells }) => cells.some(isShortClock));
  const shown = column && (clockInName(column) ?? clockShownBy(columns.map(({ cells }) => cells)));
  if (shown) conventions.clocks.add(shown);
  return column;
}

/** Settles it for the whole data set, and says which it was. */
export function clockOf(roles: Roles, columns: Column[]): Clock | undefined {
  const { conventions, options, table } = roles;
  const column = noteClock(roles, columns);
  conventions.isClockAssumed &&=
    column !== undefined && columns.every(({ cells }) => cells.every((cell) => isShortClock(cell) || isMissing(cell)));
  if (!column) return undefined;
  const given = CLOCK_OF_UNIT[options.timeUnit ?? 'd'];
  const known = given ?? clockInName(column) ?? conventions.earlier.clock ?? agreed(conventions.clocks);
  if (!known && conventions.clocks.size > 1) {
    throw roles.ask(column, 'The files differ in what times such as 12:30 seem to be. Which are they?', [
      ['Hours and minutes', {}, { timeUnit: 'h' }],
      ['Minutes and seconds', {}, { timeUnit: 's' }],
    ]);
  }
  const clock = known ?? 'h:mm';
  conventions.used.clock = clock;
  conventions.isClockAssumed &&= !known;
  if (!given) {
    const [other, unit] = clock === 'h:mm' ? [WORDS['m:ss'], 's'] : [WORDS['h:mm'], 'h'];
    table.warnings.push(
      `Read times such as 12:30 in ${quote(column.name)} as ${WORDS[clock]}. If they are ${other}, set ${option('timeUnit')} to ${unit}.`,
    );
  }
  return clock;
}
