// A row for each sample. Each track, a column of labels or of ones and zeros, gives an interval for each run of a value.
import { qualified } from '../../data/names.js';
import { reasonToIgnore } from '../columns/attributes.js';
import type { Roles } from '../columns/roles.js';
import { counted, option, quote } from '../common/wording.js';
import { varyingNumbers, whichAction } from '../questions/actions.js';
import { isConstantWithin, joinColumns, sequencesBy } from '../table/keys.js';
import { type Column, cellError } from '../table/table.js';
import { isText, remembering } from '../values/kinds.js';
import { isMissing } from '../values/numbers.js';
import { switchCalled, truthOf } from '../values/switches.js';
import { tidy } from '../values/units.js';
import { SpanList, type Spans } from './spans.js';

/** A pause of more than this many steps, in a table that otherwise keeps its pace, was not observed. */
const LONGEST_PAUSE = 10;

/** Enough steps to find the usual one. */
const MEDIAN_SAMPLE = 10_007;

interface Pace {
  /** The rows of each recording and subject, in order of time. */
  sequences: number[][];
  /** The median time from one sample to the next. */
  step: number;
  isRegular: boolean;
}

export function paceOf(roles: Roles, times: Float64Array, others: Column[] = []): Pace {
  const sequences = sequencesBy([...roles.of('recording'), ...roles.of('subject'), ...others], times);
  const steps = new Float64Array(times.length - sequences.length);
  let count = 0;
  for (const rows of sequences) {
    for (let at = 1; at < rows.length; at++) steps[count++] = times[rows[at]] - times[rows[at - 1]];
  }
  const stride = Math.ceil(count / MEDIAN_SAMPLE);
  const sample = Array.from({ length: Math.floor(count / stride) || 0 }, (_, at) => steps[at * stride]).sort(
    (a, b) => a - b,
  );
  const step = Number((sample[sample.length >> 1] ?? 0).toPrecision(6));
  const regular = sample.filter((other) => Math.abs(other - step) <= step / 4).length;
  return { sequences, step, isRegular: step > 0 && regular >= sample.length * 0.8 };
}

const binaryOf = (cell: string) =>
  truthOf(cell) ?? (/^(on|off|x)$/i.test(cell) ? (switchCalled(cell) ?? 'on') : undefined);

const isBinary = ({ cells }: Column) =>
  cells.some(Boolean) && cells.every(remembering((cell) => isMissing(cell) || binaryOf(cell) !== undefined));

function findTracks(roles: Roles): Column[] {
  if (roles.isNamed('action')) return [];
  return roles.free.filter((column) => isBinary(column) || (isText(column.cells) && !reasonToIgnore(column)));
}

/** Whether rows with only one time each are samples rather than instants. */
export function areSamples(roles: Roles, times: Float64Array): boolean {
  const [action] = roles.of('action');
  if (!action) {
    const tracks = findTracks(roles);
    if (tracks.length === 0) return false;
    if (tracks.every(isBinary)) return true;
  } else if (roles.isCalled(action, 'state') && isBinary(action)) {
    // Another column of words may say whose state it is.
    return (
      findTracks(roles).every((track) => isBinary(track) || isConstantWithin(track.cells)) ||
      paceOf(roles, times).isRegular
    );
  } else if (/^(event|sensor)/.test(roles.keyOf(action))) {
    return false;
  }
  const cells = (action ?? findTracks(roles)[0]).cells;
  const { sequences, isRegular } = paceOf(roles, times);
  const runs = sequences.reduce(
    (sum, rows) => sum + rows.filter((row, at) => cells[row] !== cells[rows[at - 1]]).length,
    0,
  );
  // Labels that change at nearly every step are events that were numbered in order.
  return isRegular && cells.length > 3 && (!action || (runs * 2 <= cells.length && runs > sequences.length));
}

/** The action that a track shows in each row, or '' for none. */
function actionsOf(track: Column, isAlone: boolean): (string | undefined)[] {
  const { name, cells } = track;
  if (!isBinary(track))
    return cells.map(remembering((cell) => (isMissing(cell) ? '' : isAlone ? cell : qualified(name, cell))));
  // Where a track can say off, a blank says that nothing has changed.
  const blank = cells.some(remembering((cell) => binaryOf(cell) === 'off')) ? undefined : '';
  return cells.map(remembering((cell) => (isMissing(cell) ? blank : binaryOf(cell) === 'on' ? name : '')));
}

/** Where the label is a track too, each run of it is a recording. */
function cutByLabel(roles: Roles, label: Column, sequences: number[][]): { sequences: number[][]; names: string[] } {
  const wholes = joinColumns([...roles.of('recording'), ...roles.of('subject')]);
  const names = label.cells.map(() => '');
  const cut: number[][] = [];
  for (const rows of sequences) {
    let count = 0;
    rows.forEach((row, at) => {
      if (isMissing(label.cells[row])) return;
      const isNew = label.cells[row] !== label.cells[rows[at - 1]];
      if (isNew) cut.push([]);
      names[row] = isNew ? `${wholes?.[row] ?? ''} part ${++count}`.trim() : names[rows[at - 1]];
      cut[cut.length - 1].push(row);
    });
  }
  const unlabelled = names.filter((name) => name === '').length;
  if (unlabelled > 0)
    roles.table.warnings.push(`Left out the ${counted(unlabelled, 'sample')} with no ${quote(label.name)}.`);
  return { sequences: cut, names };
}

/** When each sample gives way to the next. */
function sampleEnds(roles: Roles, times: Float64Array, { sequences, step, isRegular }: Pace): Float64Array {
  const ends = new Float64Array(times.length);
  for (const rows of sequences) {
    rows.forEach((row, at) => {
      const next = times[rows[at + 1]];
      if (step === 0 && next === times[row]) {
        const problem = `an earlier sample has this time too. Name the column that parts them with ${option('recording')}.`;
        throw cellError(roles.table, rows[at + 1], roles.of('start')[0], problem);
      }
      const isLast = next === undefined || (isRegular && next - times[row] > step * LONGEST_PAUSE);
      ends[row] = isLast ? tidy(times[row] + (isRegular ? step : 0)) : next;
    });
  }
  return ends;
}

export interface SampledSpans extends Spans {
  /** Each row's recording, if the label cut the rows into recordings. */
  names?: string[];
  /** What was sampled was observed, whether or not anything happened. A row tells whose span it is. */
  sampled?: { row: number; observed: { start: number; end: number } }[];
}

export function spansOfSamples(roles: Roles, times: Float64Array): SampledSpans {
  const keys = roles.recordingKeys;
  const found = findTracks(roles);
  // Where only numbers change, they are signals, and the rest describes their recording.
  const areFacts = found.every(({ cells }) => isConstantWithin(cells, keys));
  if (!areFacts || roles.first('action') || roles.statedShape || varyingNumbers(roles, keys).length === 0)
    roles.give('action', ...found);
  const tracks = roles.of('action');
  if (tracks.length === 0) throw whichAction(roles);
  const pace = paceOf(roles, times);
  const ends = sampleEnds(roles, times, pace);
  const label = roles.first('label');
  const isCut = label && (!isConstantWithin(label.cells, keys) || (!keys && label.cells.includes('')));
  const { sequences, names } = isCut ? cutByLabel(roles, label, pace.sequences) : { ...pace, names: undefined };

  const spans = new SpanList();
  const actionsByTrack = tracks.map((track) => actionsOf(track, tracks.length === 1));
  for (const rows of sequences) {
    for (const actions of actionsByTrack) {
      let open = -1;
      for (const row of rows) {
        const current = open >= 0 && spans.ends[open] === times[row] ? spans.actions[open] : '';
        const action = actions[row] ?? current;
        if (action === '') open = -1;
        else if (action === current) spans.ends[open] = ends[row];
        else open = spans.add(action, times[row], ends[row], row);
      }
    }
  }
  const sampled = sequences.map((rows) => ({
    row: rows[0],
    observed: { start: times[rows[0]], end: ends[rows[rows.length - 1]] },
  }));
  return { ...spans, names, sampled };
}
