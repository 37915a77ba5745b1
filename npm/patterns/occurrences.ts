import { intervalAt } from '../data/from-core.js';
import type { DataInput } from '../data/types.js';
import type { Dataset, Occurrences, WindowOptions } from '../generated/bindings.js';
import { TempolearnError } from '../runtime/error.js';
import { jobOf, type RunOptions, runJob } from '../runtime/job.js';
import { prepareRequest } from './request.js';
import type { Pattern, PatternOccurrences } from './types.js';

export interface FindPatternOptions extends WindowOptions, RunOptions {
  /** Needed if the data has more than one. */
  recording?: string | number;
  /**
   * The most instances to list. All are counted, and all add to the spans.
   * @default 1000
   */
  limit?: number;
}

export function toOccurrences(found: Occurrences, dataset: Dataset): PatternOccurrences {
  const { intervals, instanceSpans, value, ...rest } = found;
  const size = intervals.length / instanceSpans.length;
  const instances = instanceSpans.map((span, at) => {
    const indices = Array.from(intervals.subarray(at * size, (at + 1) * size));
    return {
      intervals: indices.map((index) => intervalAt(dataset, index)),
      rows: indices.map((index) => dataset.row[index]),
      span,
    };
  });
  return { instances, ...rest, support: value };
}

export function recordingIndex({ recordings }: Dataset, name: FindPatternOptions['recording']): number {
  const index = name === undefined && recordings.length === 1 ? 0 : recordings.indexOf(String(name));
  if (index >= 0) return index;
  const problem = name === undefined ? 'is missing' : `is "${name}"`;
  throw new TempolearnError(
    'invalid-option',
    `Option recording ${problem}; it must name one of the ${recordings.length} recordings, such as "${recordings[0]}".`,
  );
}

/**
 * Finds a pattern's instances in one recording, with the spans in which the window sees them. The pattern may come from
 * `mine` (pass the same window options), or be written with its actions in any order and any of the 13 relations.
 */
export async function findPattern(
  data: DataInput,
  pattern: Pattern,
  options: FindPatternOptions = {},
): Promise<PatternOccurrences> {
  const { core, run, dataset, options: chosen } = await prepareRequest(data, options);
  const { recording, limit = 1000, ...windowOptions } = chosen;
  const space = core.spaceOfPattern(
    { actions: pattern?.actions, relations: pattern?.relations } as never,
    dataset,
    windowOptions,
  );
  const search = core.searchOccurrences(
    space,
    0,
    dataset,
    recordingIndex(dataset, recording),
    checkCount('limit', limit),
  );
  return toOccurrences(await runJob(jobOf(core, search), run), dataset);
}

/** A count as the core takes it. Infinity stands for all. */
export function checkCount(option: string, count: number): number {
  if (count >= 0 && Math.floor(count) === count) return Math.min(count, 2 ** 31 - 1);
  throw new TempolearnError(
    'invalid-option',
    `Option ${option} is ${count}; it must be a whole number from 0 up, or Infinity.`,
  );
}
