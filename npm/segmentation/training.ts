import { expectationsOf } from '../data/expectations.js';
import { toDataset } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { SegmenterOptions } from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { jobOf, type RunOptions, runJob, splitOptions } from '../runtime/job.js';
import { toActivityDataset } from './activities.js';
import { segmenterOf } from './segmenter.js';
import type { ActivityInput, Segmenter } from './types.js';

/**
 * Learns to label a stream like this one from a table of when each activity went on. Time with no activity is learnt as
 * nothing known, except in recordings and calendar days that have no activity at all.
 */
export async function trainSegmenter(
  stream: DataInput,
  activities: ActivityInput,
  options: SegmenterOptions & RunOptions = {},
): Promise<Segmenter> {
  const [run, settings] = splitOptions(options);
  const core = await loadCore();
  const dataset = await toDataset(core, stream);
  const job = core.trainSegmenter(dataset, await toActivityDataset(core, activities), settings);
  return segmenterOf(core, await runJob(jobOf(core, job), run), expectationsOf(dataset, stream));
}
