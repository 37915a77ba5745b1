import type { DataInput } from '../data/types.js';
import type { MiningOptions, Thresholds } from '../generated/bindings.js';
import { miningOptions } from '../generated/options.js';
import { jobOf, type RunOptions, runJob } from '../runtime/job.js';
import { LazyPatterns } from './list.js';
import { prepareRequest } from './request.js';
import type { MinedPattern, NamedPattern, Patterns } from './types.js';
import { patternAt } from './words.js';

/**
 * - `infrequent-part`: a pattern within it is not frequent, so Apriori need not count it;
 * - `few-recordings`: it occurs in fewer than `minRecordings`;
 * - `low-support`: it occurs in enough recordings, but reaches `minSupport` in too few.
 */
export type PruningReason = 'infrequent-part' | 'few-recordings' | 'low-support';

export interface PrunedPattern extends MinedPattern {
  reason: PruningReason;
  /** With `infrequent-part`, that part. */
  part?: NamedPattern;
}

/** One round of Apriori. Its candidates extend the patterns kept in the round before, in every way that occurs. */
export interface MiningLevel {
  /** How many actions its patterns have. */
  size: number;
  thresholds: Thresholds;
  kept: Patterns;
  pruned: Patterns<PrunedPattern>;
  /** How many candidates were pruned for each reason. */
  prunedBy: Record<PruningReason, number>;
}

/** Mining a level at a time, with the candidates that `mine` drops silently. It ends when a level keeps nothing. */
export async function* miningLevels(
  data: DataInput,
  options: MiningOptions & RunOptions = {},
): AsyncGenerator<MiningLevel> {
  const { core, run, dataset, options: mining } = await prepareRequest(data, options);
  const { thresholds } = await runJob(jobOf(core, core.minePatterns(dataset, mining)), run);
  const maxSize = mining.maxSize ?? Number(miningOptions.find(({ name }) => name === 'maxSize')?.default);

  for (let size = 1; size <= maxSize; size++) {
    const examining = jobOf(core, core.examineLevel(dataset, mining, thresholds, size));
    const { mined, kept, pruned, infrequentParts } = await runJob(examining, run);
    const reasonAt = (place: number): PruningReason => {
      if (infrequentParts.offsets[place + 1] > infrequentParts.offsets[place]) return 'infrequent-part';
      return mined.presentIn[pruned[place]] < thresholds.minRecordings ? 'few-recordings' : 'low-support';
    };
    const prunedBy = { 'infrequent-part': 0, 'few-recordings': 0, 'low-support': 0 };
    const placeOf = new Int32Array(mined.frequentIn.length);
    pruned.forEach((index, place) => {
      placeOf[index] = place;
      prunedBy[reasonAt(place)]++;
    });
    const verdictOf = (index: number) => {
      const reason = reasonAt(placeOf[index]);
      if (reason !== 'infrequent-part') return { reason };
      return { reason, part: patternAt(infrequentParts, dataset.actions, placeOf[index]) };
    };
    const source = { core, dataset, mined };
    yield {
      size,
      thresholds,
      kept: new LazyPatterns(source, kept, () => ({})),
      pruned: new LazyPatterns(source, pruned, verdictOf),
      prunedBy,
    };
    if (kept.length === 0) return;
  }
}
