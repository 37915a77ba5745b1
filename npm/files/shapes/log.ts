// A row for each change: on and off, or else one action giving way to the next.
import type { Roles } from '../columns/roles.js';
import { option, quote, rowList } from '../common/wording.js';
import { indicesByKey, sequencesBy } from '../table/keys.js';
import { type Column, cellError } from '../table/table.js';
import { remembering, type Switch, switchCalled, truthOf } from '../values/kinds.js';
import { SpanList, type Spans } from './spans.js';

/** The last time of the recording that each row is in. */
function lastTimes(roles: Roles, times: Float64Array): Float64Array {
  const lasts = new Float64Array(times.length);
  for (const rows of sequencesBy(roles.of('recording'), times)) {
    for (const row of rows) lasts[row] = times[rows[rows.length - 1]];
  }
  return lasts;
}

/** What each row does. An action that is never switched, such as a thermometer among doors, is made of instants. */
function switchesOf(roles: Roles, state: Column, actions: string[]): Switch[] {
  const switchOf = remembering((cell) => switchCalled(cell) ?? truthOf(cell));
  const switches = state.cells.map(switchOf);
  if (!switches.includes(undefined)) return switches as Switch[];
  for (const rows of indicesByKey(actions.length, (row) => actions[row]).values()) {
    const odd = rows.find((row) => !switches[row]);
    if (odd === undefined) continue;
    if (rows.some((row) => switchCalled(state.cells[row]))) {
      const problem = `${quote(state.cells[odd])} says neither on nor off. Write one such as on, off, start or stop, or set ${option('shape')} to intervals to read each row as an instant.`;
      throw cellError(roles.table, odd, state, problem);
    }
    for (const row of rows) switches[row] = 'instant';
  }
  roles.give('attribute', {
    name: state.name,
    cells: state.cells.map((cell, row) => (switches[row] === 'instant' ? cell : '')),
  });
  return switches as Switch[];
}

/** Pairs each on with the next off. */
export function spansOfLog(roles: Roles, times: Float64Array, actions: string[], state: Column): Spans {
  const { table } = roles;
  const switches = switchesOf(roles, state, actions);
  const lasts = lastTimes(roles, times);
  const spans = new SpanList();
  const odd = { repeated: [] as number[], unopened: [] as number[], unclosed: [] as number[] };
  const keys = [
    roles.of('recording'),
    roles.of('subject'),
    roles.of('action'),
    table.columns.filter((column) => column.isPartOfState),
  ];
  for (const rows of sequencesBy(keys.flat(), times)) {
    let open: number | undefined;
    for (let at = 0; at < rows.length; at++) {
      // Of rows at one time, that which changes something goes first, so that their order in the file is no matter.
      const wanted = open === undefined ? 'on' : 'off';
      let fitting = at;
      while (fitting < at + 8 && times[rows[fitting]] === times[rows[at]] && switches[rows[fitting]] !== wanted)
        fitting++;
      if (times[rows[fitting]] === times[rows[at]]) [rows[at], rows[fitting]] = [rows[fitting], rows[at]];

      const row = rows[at];
      // Process logs give many steps a completion and no start.
      const isInstant = switches[row] === 'instant' || (open === undefined && /^complete/i.test(state.cells[row]));
      if (isInstant) spans.add(actions[row], times[row], times[row], row);
      else if (switches[row] !== wanted) (open === undefined ? odd.unopened : odd.repeated).push(row);
      else if (open === undefined) open = row;
      else {
        spans.add(actions[open], times[open], times[row], open);
        open = undefined;
      }
    }
    if (open === undefined) continue;
    spans.add(actions[open], times[open], lasts[open], open);
    odd.unclosed.push(open);
  }
  const report = (rows: number[], what: string) =>
    rows.length > 0 &&
    table.warnings.push(`${what}: ${rowList(rows.map((row) => table.rowNumbers[row]).sort((a, b) => a - b))}.`);
  report(odd.repeated, 'Merged an on with the one before it, as no off came between');
  report(odd.unopened, 'Left out an off that follows no on');
  report(odd.unclosed, "Ended what was never switched off at its recording's last time");
  return spans;
}

/** Without a state, each row lasts until its subject's next. */
export function spansOfChanges(roles: Roles, starts: Float64Array, actions: string[]): Spans {
  const ends = lastTimes(roles, starts);
  for (const rows of sequencesBy([...roles.of('recording'), ...roles.of('subject')], starts)) {
    for (let at = rows.length - 2; at >= 0; at--) {
      const next = rows[at + 1];
      ends[rows[at]] = starts[next] > starts[rows[at]] ? starts[next] : ends[next];
    }
  }
  return { actions, starts, ends };
}
