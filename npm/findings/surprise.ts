import { isInSeconds } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { ChanceOptions } from '../generated/bindings.js';
import { LazyPatterns } from '../patterns/list.js';
import { summaryOf } from '../patterns/mine.js';
import { prepareRequest } from '../patterns/request.js';
import { jobOf, type RunOptions, runJob } from '../runtime/job.js';
import { toNullModel } from './null-model.js';
import { countFindings } from './significance.js';
import type { SurpriseResult } from './types.js';

/**
 * The patterns of two or more actions, with those that stand furthest above or below chance first. Chance is what
 * copies of the data give in which the actions are unrelated, but for what their coding forces. No labels are needed.
 */
export async function surprisingPatterns(
  data: DataInput,
  options: ChanceOptions & RunOptions = {},
): Promise<SurpriseResult> {
  const { core, run, dataset, options: chance } = await prepareRequest(data, options);
  const found = await runJob(jobOf(core, core.findSurprises(dataset, chance)), run);
  const { mined, order, expectedSupport, score, adjustedP } = found;
  const avoidances = new Map(found.avoidances.map(({ pattern, ...overlaps }) => [pattern, overlaps]));
  const surpriseAt = (index: number) => ({
    direction: score[index] < 0 ? ('rarer' as const) : ('more' as const),
    count: found.count[index],
    expectedCount: found.expectedCount[index],
    expectedSupport: expectedSupport[index],
    ...(expectedSupport[index] > 0 && {
      ratio: mined.meanSupport[index] / expectedSupport[index],
      ratioInterval: { low: found.ratioLow[index], high: found.ratioHigh[index] },
    }),
    score: score[index],
    p: adjustedP[index],
    ...(avoidances.has(index) && { overlaps: avoidances.get(index) }),
  });
  const source = { core, dataset, mined };
  return {
    ...summaryOf(source, chance),
    nullModel: toNullModel(found.nullModel, dataset.actions, isInSeconds(data, dataset)),
    copies: found.copies,
    significant: countFindings(adjustedP),
    patterns: new LazyPatterns(source, order, surpriseAt),
  };
}
