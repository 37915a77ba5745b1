// Tables of numeric signals: a column for each signal, or a row for each reading with the signal's name beside it.
import type { Series, SeriesData } from '../data/series.js';
import { yieldIfDue } from '../runtime/job.js';
import { isSameClock } from './columns/compare.js';
import { isEpochCount, namedStart, recognizeTimes } from './columns/find-times.js';
import { recognizeRest } from './columns/recognize.js';
import type { Roles } from './columns/roles.js';
import { decimalMarkOf, readTimes } from './columns/times.js';
import { invalidFile } from './common/errors.js';
import { checkOptions, type ReadOptions } from './common/options.js';
import type { FileSummary, Source } from './common/types.js';
import { columnList, option, quote } from './common/wording.js';
import { tablesOf } from './formats/index.js';
import { applyLabels } from './labels/index.js';
import type { Recorded } from './labels/match.js';
import { seriesBehind, standInFor } from './labels/signals.js';
import { clockOfParts, gatherWarnings, separateRecordings } from './parts/combine.js';
import { passOverUntimed } from './parts/incomplete.js';
import type { Part } from './parts/part.js';
import { describeRecordings, recordingNames } from './parts/recordings.js';
import { readTogether } from './parts/summary.js';
import { accountForRecordings } from './questions/recordings.js';
import { accountForIds, accountForMissingTime } from './questions/signals.js';
import { accountForTimes } from './questions/times.js';
import { indicesByKey, joinColumns } from './table/keys.js';
import { mentions } from './table/names.js';
import { type Column, cellError, isEmpty } from './table/table.js';
import { isText, kindOfCells } from './values/kinds.js';
import { isMissing, parseNumber } from './values/numbers.js';

/** The result of `readSeries`. */
export interface ReadSeriesData extends SeriesData {
  /** One for each signal in each recording. */
  series: Series[];
  /** Whatever was skipped or assumed, in sentences. */
  warnings: string[];
  /** What each column of each file was taken for. Signals have the role `attribute`. */
  files: FileSummary[];
}

function numbersOf(roles: Roles, column: Column): Float64Array {
  const mark = decimalMarkOf(roles, [column]);
  const values = new Float64Array(column.cells.length);
  column.cells.forEach((cell, row) => {
    values[row] = parseNumber(cell, mark);
    if (Number.isFinite(values[row]) || isMissing(cell)) return;
    throw cellError(roles.table, row, column, `${quote(cell)} is not a number. Correct it, or leave the cell empty.`);
  });
  return values;
}

function findTime(roles: Roles): void {
  // A signal may well be called "in", "t1" or "length", so only a plain name or a clock makes a time.
  roles.offer('start', namedStart(roles));
  if (roles.first('start') || roles.free.some(({ cells }) => /date|clock/.test(kindOfCells(cells) ?? '')))
    recognizeTimes(roles);
  if (roles.lacks('start')) accountForMissingTime(roles);
}

/** Clocks and counters rise with time, and would tell a model only where in the file it is. */
function isClock(roles: Roles, column: Column): boolean {
  const start = roles.first('start');
  const key = roles.keyOf(column);
  if (
    /^(year|month|day|hour|minute|second|index|idx|row|unnamed\d*|sample(no|nr|number|index)?)$/.test(key) ||
    (key === 'column1' && !roles.table.isHeaderless)
  )
    return true;
  return (
    start !== undefined &&
    (mentions(column, 'time') || isEpochCount(column)) &&
    isSameClock(start, column, roles.recordingKeys)
  );
}

/** Finds every column that is not a signal. */
function recognize(roles: Roles, times: Float64Array): void {
  const isLong = !roles.first('action') && roles.called('state').some(({ cells }) => kindOfCells(cells) === 'number');
  if (isLong)
    roles.give(
      'action',
      roles
        .called('action', 'vagueAction', 'weakAction')
        .find((column) => isText(column.cells) && !roles.called('label').includes(column)),
    );
  const [subject] = [...roles.of('subject'), ...roles.called('subject')];
  if (roles.called('recording').length === 0) roles.offer('recording', subject);
  recognizeRest(roles, times);
  roles.offer('group', subject);
}

async function seriesOf(roles: Roles): Promise<Pick<Part, 'intervals' | 'dates' | 'areSeconds'>> {
  const { table } = roles;
  if (!roles.first('start'))
    table.warnings.push(`Found no time, so the rows are numbered. If there is one, give ${option('start')}.`);
  const timed = readTimes(roles);
  await yieldIfDue();
  recognize(roles, timed.start);
  accountForTimes(roles);
  passOverUntimed(roles, timed);
  const { start: times, dates, areSeconds } = timed;
  accountForRecordings(roles, times);
  accountForIds(roles, times);

  await yieldIfDue();
  const isNumeric = ({ cells }: Column) => kindOfCells(cells) === 'number';
  const clocks = roles.free.filter((column) => isNumeric(column) && isClock(roles, column));
  for (const column of clocks) roles.ignore(column, 'a clock');
  if (clocks.length > 0)
    table.warnings.push(
      `Left out ${columnList(clocks)} (times or counters). To keep one as a signal, name it with ${option('attributeColumn')}.`,
    );
  const kept = new Set([...roles.free, ...roles.of('attribute')]);
  const signals = table.columns.filter((column) => kept.has(column) && isNumeric(column));
  if (signals.length === 0)
    throw invalidFile(`None of ${columnList(table.columns)} is a signal. Add a column of numbers beside the time.`);
  const unused = roles.free.filter((column) => !signals.includes(column) && !isEmpty(column));
  if (unused.length > 0) table.warnings.push(`Left out ${columnList(unused)} (not numbers).`);

  const recordings = recordingNames(roles);
  const described = describeRecordings(roles, recordings);
  const sensors = joinColumns(roles.of('action'));
  const groups = [
    ...indicesByKey(times.length, (row) =>
      sensors ? `${recordings?.[row]}\0${sensors[row]}` : recordings?.[row],
    ).values(),
  ];
  const pick = (values: Float64Array, rows: number[]) => new Float64Array(rows.length).map((_, at) => values[rows[at]]);
  const values: Float64Array[] = [];
  for (const column of signals) {
    await yieldIfDue();
    values.push(numbersOf(roles, column));
  }
  const series = groups.flatMap((rows) => {
    const recording = recordings?.[rows[0]];
    const { label, group } = described.get(recording ?? '') ?? {};
    const shared = {
      times: pick(times, rows),
      ...(recording && { recording }),
      ...(label && { label }),
      ...(group && { group }),
    };
    return signals.map(({ name }, index) => ({
      name: [sensors?.[rows[0]], !(sensors && signals.length === 1) && name].filter(Boolean).join(' '),
      values: pick(values[index], rows),
      ...shared,
    }));
  });
  return { intervals: series.map(standInFor), dates, areSeconds };
}

/**
 * Reads numeric signals from the same kinds of table as `read`: a time and a column for each signal, or a time, a
 * signal's name (the `action` option) and a value.
 */
export async function readSeries(
  sources: Source | readonly Source[],
  options: ReadOptions = {},
): Promise<ReadSeriesData> {
  checkOptions(options);
  const ownOptions: ReadOptions = {
    ...options,
    ...(options.labels !== undefined && { label: undefined }),
    end: null,
    duration: null,
    stateColumn: null,
    action: options.action ?? null,
  };
  const { results: parts, conventions } = await readTogether(
    tablesOf(sources, options, { isPlain: true }),
    ownOptions,
    findTime,
    async (roles, summary) => ({
      ...(await seriesOf(roles)),
      recordings: [],
      // A person's name does not tell their recordings apart.
      hasOwnNames: roles.of('recording').some((column) => !roles.of('group').includes(column)),
      warnings: roles.table.warnings,
      summary: { ...summary, shape: 'samples' as const, columns: roles.summarize() },
    }),
  );
  const warnings = gatherWarnings(parts);
  const files: FileSummary[] = parts.map(({ summary }) => summary);
  if (parts.length > 1 && !options.joinFiles) warnings.push(...separateRecordings(parts));
  let data: Recorded = { intervals: parts.flatMap(({ intervals }) => intervals), recordings: [] };
  if (options.labels !== undefined) {
    const labelled = await applyLabels(data, parts, options.labels, options, conventions);
    warnings.push(...labelled.warnings);
    files.push(labelled.summary);
    data = labelled;
  }
  return { series: seriesBehind(data), ...clockOfParts(parts), ...conventions.result, warnings, files };
}
