// One table as intervals: a part of the data set.
import { qualified, setAside } from '../../data/known.js';
import type { Attributes, Interval, RecordingInfo } from '../../data/types.js';
import { type Attribute, doubtfulAttributes, readAttributes, settleLeftovers } from '../columns/attributes.js';
import { warnOfLookalikes } from '../columns/lookalikes.js';
import { isTier, missingColumn, recognizeRest, recognizeTimes, requireAction } from '../columns/recognize.js';
import type { Roles } from '../columns/roles.js';
import { readTimes, type Times } from '../columns/times.js';
import { invalidFile } from '../common/errors.js';
import { heapGuard, ROWS_PER_LOOK } from '../common/limits.js';
import type { ReadOptions } from '../common/options.js';
import type { FileSummary, Shape } from '../common/types.js';
import { option } from '../common/wording.js';
import { spansOfIntervals } from '../shapes/intervals.js';
import { spansOfChanges, spansOfLog } from '../shapes/log.js';
import { areSamples, type SampledSpans, spansOfSamples } from '../shapes/samples.js';
import { joinColumns } from '../table/keys.js';
import { cellError, isEmpty, type Table } from '../table/table.js';
import { isText } from '../values/kinds.js';
import { describeRecordings, recordingNames } from './recordings.js';
import { labelCandidates, withRoles } from './summary.js';

export interface Part {
  intervals: Interval[];
  /** Who did each. Whether that goes into the action depends on the other parts too. */
  subjects?: string[];
  /** Whether the subjects are tiers; `annotations` if their text is ours to judge, and `actions` if it was asked for. */
  tiers?: 'annotations' | 'actions';
  /** Whether the recordings' names mean something outside this table. */
  hasOwnNames: boolean;
  /** What the intervals do not say. */
  recordings: RecordingInfo[];
  dates: boolean;
  facts: Table['facts'];
  warnings: string[];
  summary: FileSummary;
}

function chooseShape(roles: Roles, times: Times): Shape {
  if (roles.statedShape) return roles.statedShape;
  if (roles.first('state')) return 'log';
  return !times.end && !roles.isNamed('end') && areSamples(roles, times.start) ? 'samples' : 'intervals';
}

function spansOf(roles: Roles, times: Times, shape: Shape): SampledSpans {
  if (shape === 'samples') {
    const spans = spansOfSamples(roles, times.start);
    settleLeftovers(roles, () => 'not a track of labels');
    return spans;
  }
  requireAction(roles);
  const actions = joinColumns(roles.of('action')) ?? roles.table.rowNumbers.map(() => '');
  const tiers = isTier(roles) ? roles.first('subject')?.cells : undefined;
  const blank = actions.findIndex((action, row) => action === '' && !tiers?.[row]);
  if (blank >= 0) {
    const column = roles.first('action') ?? roles.of('subject')[0];
    throw cellError(
      roles.table,
      blank,
      column,
      `it is empty. Fill it in, remove the row, or choose another column with ${option('action')}.`,
    );
  }
  const state = roles.first('state');
  const spans =
    shape === 'intervals'
      ? spansOfIntervals(roles, times, actions)
      : state
        ? spansOfLog(roles, times.start, actions, state)
        : spansOfChanges(roles, times.start, actions);
  settleLeftovers(roles);
  return spans;
}

function attributesAt(attributes: Attribute[], row: number): Attributes | undefined {
  let values: Attributes | undefined;
  for (const { name, valueAt } of attributes) {
    const value = valueAt(row);
    if (value === undefined) continue;
    values ??= {};
    // Assigning to __proto__ would not make a property.
    if (name === '__proto__') values = { ...values, [name]: value };
    else values[name] = value;
  }
  return values;
}

function intervalsOf(
  spans: SampledSpans,
  names: string[] | undefined,
  described: Map<string, RecordingInfo>,
  attributes: Attribute[],
): Interval[] {
  const intervals = new Array<Interval>(spans.starts.length);
  const checkHeap = heapGuard();
  let info: RecordingInfo | undefined;
  for (let index = 0; index < spans.starts.length; index++) {
    if ((index + 1) % ROWS_PER_LOOK === 0) checkHeap();
    const row = spans.rows?.[index] ?? index;
    const recording = names?.[row];
    if (info?.recording !== (recording ?? '') && described.size > 0) info = described.get(recording ?? '');
    const [action, start, end] = [spans.actions[index], spans.starts[index], spans.ends[index]];
    const label = info?.label;
    let interval: Interval;
    // A property that is added later costs a second allocation.
    if (recording === undefined) interval = label ? { action, start, end, label } : { action, start, end };
    else interval = label ? { recording, action, start, end, label } : { recording, action, start, end };
    if (info?.group) interval.group = info.group;
    const values = attributesAt(attributes, row);
    if (values) interval.attributes = values;
    intervals[index] = interval;
  }
  return intervals;
}

/** Keeps within a model's reach what a longer file from the same tool might have kept in its intervals. */
function setDoubtsAside(roles: Roles, shape: Shape, { rows }: SampledSpans, intervals: Interval[]): void {
  const doubtful = doubtfulAttributes(roles);
  // An empty column may be a second track, beside which the first would be part of its actions.
  const [track, second] = roles.of('action');
  const seemsAlone = shape === 'samples' && !second && roles.table.columns.some(isEmpty);
  if (doubtful.length === 0 && !seemsAlone) return;
  intervals.forEach((interval, index) => {
    const action = seemsAlone ? qualified(track.name, interval.action) : undefined;
    setAside(interval, { action, attributes: attributesAt(doubtful, rows?.[index] ?? index) });
  });
}

function interpret(roles: Roles, summary: FileSummary): Part {
  const { table, options } = roles;
  roles.giveStated();
  if (table.rowNumbers.length === 0 && !table.recordings?.length && table.format !== 'eaf') {
    throw invalidFile('It has no rows of data. Check that the export finished.');
  }
  recognizeTimes(roles);
  recognizeRest(roles);
  if (!roles.first('start') && options.shape !== 'samples') throw missingColumn(roles, 'start');
  const times = readTimes(roles);
  summary.shape = chooseShape(roles, times);

  const spans = spansOf(roles, times, summary.shape);
  const categories = roles.of('attribute').filter(({ cells }) => isText(cells));
  const named = (['action', 'recording', 'label', 'group', 'subject'] as const).flatMap((role) => roles.of(role));
  warnOfLookalikes(table, [...named, ...categories]);
  const names = spans.cut?.names ?? recordingNames(roles);
  const described = describeRecordings(roles, names);
  const intervals = intervalsOf(spans, names, described, readAttributes(roles));
  setDoubtsAside(roles, summary.shape, spans, intervals);
  const subjects = roles.first('subject')?.cells;
  const recordings = spans.cut?.recordings ?? table.recordings ?? [];
  return {
    intervals,
    subjects: subjects && (spans.rows ? Array.from(spans.rows, (row) => subjects[row]) : subjects),
    tiers: isTier(roles) ? (roles.isNamed('action') ? 'actions' : 'annotations') : undefined,
    hasOwnNames: roles.first('recording') !== undefined,
    recordings: recordings.map((info) => ({ ...described.get(info.recording), ...info })),
    dates: times.dates,
    facts: table.facts,
    warnings: table.warnings,
    summary: {
      ...summary,
      columns: roles.summarize(),
      labelCandidates: labelCandidates(roles, names),
      intervals: intervals.length,
    },
  };
}

export const partOf = (table: Table, name: string | undefined, options: ReadOptions) =>
  withRoles(table, name, options, interpret);
