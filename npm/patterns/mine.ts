import type { DataInput } from '../data/types.js';
import type { MiningOptions, Thresholds } from '../generated/bindings.js';
import { type Job, jobOf, type RunOptions, runJob } from '../runtime/job.js';
import { runUnits } from '../runtime/scheduler.js';
import { LazyPatterns } from './list.js';
import { notesOn, prepareRequest, type Settings } from './request.js';
import type { MinedSource } from './supports.js';
import type { MinedPattern, Patterns } from './types.js';

export interface MiningResult<Item extends MinedPattern = MinedPattern> {
  /** How many patterns have one action, two actions and so on. */
  countBySize: number[];
  /** The thresholds that the result is exact for, and whether the pattern budget raised them. */
  thresholds: Thresholds;
  /** Unless `window` was set: the median of the recordings' windows, in the data's unit of time. */
  medianWindow?: number;
  /** The options that were set. */
  settings: Settings;
  /** Advice on the options, such as a tolerance that the gaps in the data suggest. */
  warnings: string[];
  patterns: Patterns<Item>;
}

export function summaryOf({ mined, dataset }: MinedSource, options: MiningOptions): Omit<MiningResult, 'patterns'> {
  const { countBySize, thresholds, medianWindow } = mined;
  return {
    countBySize: Array.from(countBySize),
    thresholds,
    ...(medianWindow !== undefined && { medianWindow }),
    ...notesOn({ dataset, options }),
  };
}

function resultOf(source: MinedSource, options: MiningOptions): MiningResult {
  const all = source.mined.frequentIn.map((_, index) => index);
  return { ...summaryOf(source, options), patterns: new LazyPatterns(source, all, () => ({})) };
}

/** Finds the frequent patterns. They come smallest first, and then by the names of their actions. */
export async function mine(data: DataInput, options: MiningOptions & RunOptions = {}): Promise<MiningResult> {
  const { core, run, dataset, options: mining } = await prepareRequest(data, options);
  const { onProgress } = run;
  const within = (from: number, to: number): RunOptions => ({
    ...run,
    onProgress:
      onProgress && (({ fraction }) => onProgress({ stage: 'mining', fraction: from + fraction * (to - from) })),
  });
  const unitsShare = core.miningUnitsShare(mining);
  const mined = await runUnits(
    core,
    {
      create: 'createMiner',
      parameters: [dataset, mining],
      start: 'mineUnit',
      count: (miner) => core.miningUnitCount(miner),
      merge: (miner, parts) => runJob(jobOf(core, core.mergeMinedParts(miner, parts)), within(unitsShare, 1)),
    },
    within(0, unitsShare),
  );
  return resultOf({ core, dataset, mined }, mining);
}

/** The work of `mine`, to be stepped by the caller. */
export async function startMining(data: DataInput, options: MiningOptions = {}): Promise<Job<MiningResult>> {
  const { core, dataset, options: mining } = await prepareRequest(data, options);
  return jobOf(core, core.minePatterns(dataset, mining), (mined) => resultOf({ core, dataset, mined }, mining));
}
