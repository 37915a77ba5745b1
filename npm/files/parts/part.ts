// One table as intervals: a part of the data set.

import { qualified } from '../../data/names.js';
import type { Attributes, Interval, RecordingInfo } from '../../data/types.js';
import { yieldIfDue } from '../../runtime/job.js';
import { type Attribute, doubtfulAttributes, readAttributes, settleLeftovers } from '../columns/attributes.js';
import { recognizeTimes } from '../columns/find-times.js';
import { warnOfLookalikes } from '../columns/lookalikes.js';
import { isLifecycle, isTier, recognizeRest } from '../columns/recognize.js';
import type { Roles } from '../columns/roles.js';
import { readTimes, type Times } from '../columns/times.js';
import { invalidFile, ReadError } from '../common/errors.js';
import { checkMemory } from '../common/limits.js';
import type { ReadOptions } from '../common/options.js';
import type { FileSummary, Shape } from '../common/types.js';
import { accountForAction, accountForPairs, accountForSwitches, accountForTwins } from '../questions/actions.js';
import { accountForRecordings } from '../questions/recordings.js';
import { accountForTimes, whichStart } from '../questions/times.js';
import { spansOfIntervals } from '../shapes/intervals.js';
import { spansOfLifecycle } from '../shapes/lifecycle.js';
import { spansOfChanges, spansOfLog } from '../shapes/log.js';
import { areSamples, paceOf, type SampledSpans, spansOfSamples } from '../shapes/samples.js';
import { joinColumns } from '../table/keys.js';
import { isEmpty, type Table } from '../table/table.js';
import { isText, kindOfCells } from '../values/kinds.js';
import { passOverUnnamed, passOverUntimed } from './incomplete.js';
import { carryPastMidnight } from './midnight.js';
import { mergeRecordings, placeSpans, recognizeObserved, statedSpans } from './observed.js';
import { describeRecordings, recordingNames } from './recordings.js';
import { labelCandidates, readTogether } from './summary.js';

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
  areSeconds?: boolean;
  facts: Table['facts'];
  warnings: string[];
  summary: FileSummary;
}

const ROWS_AT_ONCE = 10_000;

function chooseShape(roles: Roles, times: Times): Shape {
  if (roles.statedShape) return roles.statedShape;
  if (times.end) return 'intervals';
  if (roles.first('state')) return 'log';
  return !roles.isNamed('end') && areSamples(roles, times.start) ? 'samples' : 'intervals';
}

function spansOf(roles: Roles, times: Times, shape: Shape): SampledSpans {
  if (shape === 'samples') {
    const spans = spansOfSamples(roles, times.start);
    settleLeftovers(roles, ({ cells }) =>
      kindOfCells(cells) === 'number' ? 'numbers, which are for the signals command' : 'not a track of labels',
    );
    return spans;
  }
  accountForAction(roles, (columns) => paceOf(roles, times.start, columns).isRegular);
  passOverUnnamed(roles, times);
  const state = roles.first('state');
  const isProcess = state && isLifecycle(roles, state);
  if (shape === 'intervals') accountForSwitches(roles);
  else if (!isProcess) accountForPairs(roles);
  const actions = joinColumns(roles.of('action')) ?? roles.table.rowNumbers.map(() => '');
  const spans =
    shape === 'intervals'
      ? spansOfIntervals(roles, times, actions)
      : state
        ? (isProcess ? spansOfLifecycle : spansOfLog)(roles, times.start, actions, state)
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

async function intervalsOf(
  spans: SampledSpans,
  names: string[] | undefined,
  described: Map<string, RecordingInfo>,
  attributes: Attribute[],
): Promise<Interval[]> {
  checkMemory({ rows: spans.starts.length, cells: spans.starts.length * attributes.length });
  const intervals = new Array<Interval>(spans.starts.length);
  let info: RecordingInfo | undefined;
  for (let index = 0; index < spans.starts.length; index++) {
    if (index % ROWS_AT_ONCE === 0) await yieldIfDue();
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
    const attributes = attributesAt(doubtful, rows?.[index] ?? index);
    if (!seemsAlone && !attributes) return;
    interval.leftOut = {
      ...(seemsAlone ? { action: qualified(track.name, interval.action) } : {}),
      ...(attributes && { attributes }),
    };
  });
}

/** A condition that has not changed yet looks like a label or a group, though a model may know it as an attribute. */
function guessedColumns(roles: Roles): Table['facts'] {
  const guessed = (['label', 'group'] as const).flatMap((role) =>
    roles.isNamed(role)
      ? []
      : roles
          .of(role)
          .filter((column) => roles.keyOf(column) !== role)
          .map(({ name }) => [role, name]),
  );
  return guessed.length > 0 ? { columnOf: Object.fromEntries(guessed) } : {};
}

/** The first round of reading a table: which columns hold its times. */
function findTimes(roles: Roles): void {
  const { table, options } = roles;
  if (table.rowNumbers.length === 0 && !table.recordings?.length && table.format !== 'eaf') {
    throw invalidFile('It has no rows of data. Check that the export finished.');
  }
  recognizeObserved(roles);
  recognizeTimes(roles);
  if (!roles.first('start') && options.shape !== 'samples') throw whichStart(roles);
}

/** Proposes the other roles, and goes on only if they explain every column that could change the result. */
async function settleRoles(roles: Roles): Promise<Times> {
  const times = readTimes(roles);
  await yieldIfDue();
  recognizeRest(roles, times.start);
  accountForTwins(roles);
  accountForTimes(roles);
  if (
    roles.first('state') &&
    (roles.isNamed('state') || roles.first('duration')) &&
    !roles.isNamed('end') &&
    roles.statedShape !== 'intervals'
  ) {
    for (const role of ['end', 'duration'] as const) roles.withdraw(role, 'the rows of starts and stops say the same');
    times.end = undefined;
  }
  passOverUntimed(roles, times);
  await yieldIfDue();
  accountForRecordings(roles, times.start);
  carryPastMidnight(roles, times);
  return times;
}

async function interpret(roles: Roles, summary: FileSummary): Promise<Part> {
  const { table } = roles;
  const times = await settleRoles(roles);
  await yieldIfDue();
  summary.shape = chooseShape(roles, times);

  const spans = spansOf(roles, times, summary.shape);
  await yieldIfDue();
  const categories = roles.of('attribute').filter(({ cells }) => isText(cells));
  const named = (['action', 'recording', 'label', 'group', 'subject'] as const).flatMap((role) => roles.of(role));
  warnOfLookalikes(table, [...named, ...categories]);
  const names = spans.names ?? recordingNames(roles);
  const described = describeRecordings(roles, names);
  const intervals = await intervalsOf(spans, names, described, readAttributes(roles));
  setDoubtsAside(roles, summary.shape, spans, intervals);
  const subjects = roles.first('subject')?.cells;
  // Runs of a label are shorter than the whole that a column speaks of.
  const stated = spans.names ? [] : placeSpans(statedSpans(roles, names), intervals, table.warnings);
  const sampled = (spans.sampled ?? []).map(({ row, observed }) => ({ recording: names?.[row] ?? '', observed }));
  const recordings = mergeRecordings([...(table.recordings ?? []), ...sampled, ...stated]);
  return {
    intervals,
    subjects: subjects && (spans.rows ? Array.from(spans.rows, (row) => subjects[row]) : subjects),
    tiers: isTier(roles) ? (roles.isNamed('action') ? 'actions' : 'annotations') : undefined,
    hasOwnNames: roles.first('recording') !== undefined,
    recordings: recordings.map((info) => ({ ...described.get(info.recording), ...info })),
    dates: times.dates,
    areSeconds: times.areSeconds,
    facts: { ...table.facts, ...guessedColumns(roles) },
    warnings: table.warnings,
    summary: {
      ...summary,
      columns: roles.summarize(),
      labelCandidates: labelCandidates(roles, names),
      intervals: intervals.length,
    },
  };
}

export const partsOf = (
  tables: Parameters<typeof readTogether>[0],
  options: ReadOptions,
  finish = (part: Part, _table: Table) => part,
) =>
  readTogether(tables, options, findTimes, async (roles, summary) =>
    finish(await interpret(roles, summary), roles.table),
  );

/** For a second table, such as that of labels. The options that name columns are not about it, so they answer nothing. */
export async function partOf(table: Table, name: string | undefined, options: ReadOptions): Promise<Part> {
  try {
    return (await partsOf([{ table, name }], options)).results[0];
  } catch (error) {
    if (!(error instanceof ReadError && error.question)) throw error;
    const { question, code, file } = error;
    const named = question.choices.flatMap((choice) => Object.keys(choice.options));
    if (named.every((one) => /^(dateOrder|decimalMark|timeUnit)$/.test(one))) throw error;
    const advice = 'In this table, call the columns label, start and end, and remove the others.';
    throw new ReadError(code, `${name}: ${question.text.replace(/ [^.]*\?$/, '')} ${advice}`, { file });
  }
}
