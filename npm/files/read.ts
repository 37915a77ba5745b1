import { describeLookalikes, different, findLookalikes } from './columns/lookalikes.js';
import { ReadError } from './common/errors.js';
import { checkLimit } from './common/limits.js';
import { checkOptions, type ReadOptions } from './common/options.js';
import type { ReadData, Source } from './common/types.js';
import { titleOf } from './common/wording.js';
import { tablesOf } from './formats/index.js';
import { applyLabels, cutByOwnSpans } from './labels/index.js';
import type { Recorded } from './labels/match.js';
import { checkSameClock, clockOfParts, gatherWarnings, separateRecordings } from './parts/combine.js';
import { mergeRecordings } from './parts/observed.js';
import { partsOf } from './parts/part.js';
import { placeSubjects } from './parts/subjects.js';

/**
 * Reads one file, or several as one data set: tables (CSV, TSV, xlsx, JSON, JSON Lines), and the files of
 * tools such as BORIS, ELAN and Praat. The result's `summary` says what was understood, skipped and assumed.
 *
 * @example const data = await read(await readFile('kitchen.csv'));
 */
export async function read(sources: Source | readonly Source[], options: ReadOptions = {}): Promise<ReadData> {
  checkOptions(options);
  const ownOptions = options.labels === undefined ? options : { ...options, label: undefined };
  const { results: parts, conventions } = await partsOf(tablesOf(sources, options), ownOptions, (part, table) =>
    cutByOwnSpans(part, table, options),
  );
  const count = parts.reduce((sum, { intervals }) => sum + intervals.length, 0);
  checkLimit('rows', count, 'intervals');
  const files = parts.map(({ summary }) => summary);
  const warnings = gatherWarnings(parts);
  if (count === 0) {
    const problem = ['There are no intervals to read.', ...warnings].join(' ');
    throw new ReadError('invalid-file', [titleOf(files[0]), problem].filter(Boolean).join(': '), { file: files[0] });
  }
  checkSameClock(parts);
  if (parts.length > 1 && !options.joinFiles) warnings.push(...separateRecordings(parts));
  warnings.push(...placeSubjects(parts));

  let data: Recorded = {
    intervals: parts.length > 1 ? parts.flatMap(({ intervals }) => intervals) : parts[0].intervals,
    recordings: mergeRecordings(parts.flatMap(({ recordings }) => recordings)),
  };
  if (options.labels !== undefined) {
    const labelled = await applyLabels(data, parts, options.labels, options, conventions);
    warnings.push(...labelled.warnings);
    files.push(labelled.summary);
    data = labelled;
  }

  const { intervals } = data;
  const actions = different(intervals, ({ action }) => action);
  const names = different(intervals, ({ recording }) => recording);
  const recordings = data.recordings.filter(
    ({ recording, label, observed }) => observed || label || !names.has(recording),
  );
  for (const { recording } of recordings) names.add(recording);
  const alike = parts.length > 1 ? findLookalikes(actions) : [];
  if (alike.length > 0) warnings.push(`The actions ${describeLookalikes(alike)}`);
  return {
    ...Object.assign({}, ...parts.map(({ facts }) => facts)),
    intervals,
    ...(recordings.length > 0 && { recordings }),
    ...clockOfParts(parts),
    ...conventions.result,
    summary: { recordings: names.size, intervals: intervals.length, actions: actions.size, warnings, files },
  };
}
