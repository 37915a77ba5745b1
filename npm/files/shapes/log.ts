// A row for each change: of a thing's state, or else from one action to the next.
import { qualified } from '../../data/names.js';
import type { Roles } from '../columns/roles.js';
import { listed, quote, rowList } from '../common/wording.js';
import { isEndMark } from '../questions/actions.js';
import { indicesByKey, sequencesBy } from '../table/keys.js';
import type { Column } from '../table/table.js';
import { remembering } from '../values/kinds.js';
import { isMissing, isNumber } from '../values/numbers.js';
import { switchOf } from '../values/switches.js';
import { SpanList, type Spans } from './spans.js';

/** The last time of the recording that each row is in. */
function lastTimes(roles: Roles, times: Float64Array): Float64Array {
  const lasts = new Float64Array(times.length);
  for (const rows of sequencesBy(roles.of('recording'), times)) {
    for (const row of rows) lasts[row] = times[rows[rows.length - 1]];
  }
  return lasts;
}

/** No cell can be mistaken for this, since cells are trimmed. */
const MEASURED = ' measured';

/** Each row's state: on, off, instant, a word of its own such as "playing", or `MEASURED`. */
function statesOf({ table }: Roles, { name, cells }: Column, actions: string[]): string[] {
  const states = cells.map(
    remembering((cell) => switchOf(cell) ?? (isMissing(cell) ? 'off' : isNumber(cell) ? MEASURED : cell)),
  );
  const isWorded = remembering((cell) => !isNumber(cell) && !isMissing(cell) && switchOf(cell) !== 'off');
  const measured: string[] = [];
  for (const [action, rows] of indicesByKey(actions.length, (row) => actions[row])) {
    const numbers = rows.filter((row) => states[row] === MEASURED);
    if (numbers.length > 0 && !rows.some((row) => isWorded(cells[row]))) {
      measured.push(action);
      for (const row of rows) states[row] = MEASURED;
    } else if (
      rows.every((row) => cells[row] === '') ||
      (rows.length > 2 && rows.every((row) => states[row] === 'on'))
    ) {
      // A button, or a sensor that only reports when it fires.
      for (const row of rows) states[row] = 'instant';
    } else {
      // A dimmer's level, between its ons and offs.
      for (const row of numbers) states[row] = 'on';
    }
  }
  if (measured.length > 0) {
    table.warnings.push(
      `Left out ${listed(measured, quote)}, whose ${quote(name)} is a number. Those are for the signals command, or readSeries.`,
    );
  }
  return states;
}

/** Each state lasts until its thing's next. Off is no interval, and on needs no name. */
export function spansOfLog(roles: Roles, times: Float64Array, actions: string[], state: Column): Spans {
  const { table } = roles;
  const states = statesOf(roles, state, actions);
  const lasts = lastTimes(roles, times);
  /** For the rows that begin an interval. */
  const ends = new Float64Array(times.length).fill(Number.NaN);
  const odd = { repeated: [] as number[], unopened: [] as number[], unclosed: [] as number[] };
  const keys = [
    roles.of('recording'),
    roles.of('subject'),
    roles.of('action'),
    table.columns.filter((column) => column.isPartOfState),
  ];
  for (const rows of sequencesBy(keys.flat(), times)) {
    if (states[rows[0]] === MEASURED) continue;
    let open: number | undefined;
    for (let at = 0; at < rows.length; at++) {
      // Of rows at one time, that which changes something goes first, so that their order in the file is no matter.
      const wanted = open === undefined ? 'on' : 'off';
      let fitting = at;
      while (fitting < at + 8 && times[rows[fitting]] === times[rows[at]] && states[rows[fitting]] !== wanted)
        fitting++;
      const isTied = times[rows[fitting]] === times[rows[at]] && /^(on|off|instant)$/.test(states[rows[at]]);
      if (fitting > at && isTied) [rows[at], rows[fitting]] = [rows[fitting], rows[at]];

      const row = rows[at];
      const current = open === undefined ? 'off' : states[open];
      // Process logs give many steps a completion and no start.
      if (states[row] === 'instant' || (open === undefined && /^complete/i.test(state.cells[row]))) {
        ends[row] = times[row];
      } else if (states[row] === current) {
        (open === undefined ? odd.unopened : odd.repeated).push(row);
      } else {
        if (open !== undefined) ends[open] = times[row];
        open = states[row] === 'off' ? undefined : row;
      }
    }
    if (open === undefined) continue;
    ends[open] = lasts[open];
    odd.unclosed.push(open);
  }
  const report = (rows: number[], what: string) =>
    rows.length > 0 &&
    table.warnings.push(`${what}: ${rowList(rows.map((row) => table.rowNumbers[row]).sort((a, b) => a - b))}.`);
  report(odd.repeated, 'Merged an on with the one before it, as no off came between');
  report(odd.unopened, 'Left out an off that follows no on');
  report(odd.unclosed, "Ended what was never switched off at its recording's last time");
  const words = [...new Set(states)].filter((word) => !['on', 'off', 'instant', MEASURED].includes(word));
  if (words.length > 0) table.warnings.push(`Took ${listed(words, quote)} for states that last until the next.`);

  const spans = new SpanList();
  const share = remembering((name) => name);
  ends.forEach((end, row) => {
    if (Number.isNaN(end)) return;
    const isPlain = states[row] === 'on' || states[row] === 'off' || states[row] === 'instant';
    spans.add(isPlain ? actions[row] : share(qualified(actions[row], states[row])), times[row], end, row);
  });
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
  const mark = isEndMark(actions, actions.length - 1) ? actions.at(-1) : undefined;
  const spans = new SpanList();
  actions.forEach((action, row) => {
    if (action !== mark || ends[row] > starts[row]) spans.add(action, starts[row], ends[row], row);
  });
  return spans;
}
