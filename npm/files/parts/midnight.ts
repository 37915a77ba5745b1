// Times of day without dates, in a file that runs past midnight.
import type { Roles } from '../columns/roles.js';
import { LONGEST_NIGHT, type Times } from '../columns/times.js';
import { rowList } from '../common/wording.js';
import { kindOfCells } from '../values/kinds.js';
import { DAY, tidy } from '../values/units.js';

/** A row that starts within this long after the one before it goes on from there. Otherwise it may just be out of order. */
const LONGEST_GAP = 3 * 3600;

/** Moves to the next day the ends that are before their starts, and the rows that follow on from midnight. */
export function carryPastMidnight(roles: Roles, { start: starts, end: ends, dates }: Times): void {
  const { table } = roles;
  if (dates || kindOfCells(roles.first('start')?.cells ?? []) !== 'clock' || starts.some((time) => time > DAY)) return;
  const keys = roles.recordingKeys;
  const carried = new Set<number>();
  const unclear: number[] = [];
  let days = 0;
  for (let row = 0; row < starts.length; row++) {
    if (keys?.[row] !== keys?.[row - 1]) {
      days = 0;
    } else if (starts[row] + days * DAY < starts[row - 1] - DAY / 2) {
      const gap = starts[row] + (days + 1) * DAY - (ends?.[row - 1] || starts[row - 1]);
      if (gap > LONGEST_GAP) unclear.push(table.rowNumbers[row]);
      else {
        days++;
        carried.add(table.rowNumbers[row]);
      }
    }
    if (ends) {
      const isOvernight =
        starts[row] >= DAY / 2 && ends[row] < starts[row] && ends[row] + DAY - starts[row] <= LONGEST_NIGHT;
      if (isOvernight) carried.add(table.rowNumbers[row]);
      ends[row] = tidy(ends[row] + (days + Number(isOvernight)) * DAY);
    }
    starts[row] = tidy(starts[row] + days * DAY);
  }
  if (carried.size > 0) table.warnings.push(`Took the times to run past midnight in ${rowList([...carried])}.`);
  if (unclear.length > 0)
    table.warnings.push(
      `Time goes back by over 12 hours in ${rowList(unclear)}. If a new day begins there, add a column of dates.`,
    );
}
