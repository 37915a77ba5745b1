// What can be said about patterns without a model.
import { toDataset } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { ChanceOptions, ContrastOptions } from '../generated/bindings.js';
import { LazyPatterns } from '../patterns/list.js';
import { type MiningResult, summaryOf } from '../patterns/mine.js';
import type { MinedPattern } from '../patterns/types.js';
import { loadCore } from '../runtime/core.js';
import { jobOf, type RunOptions, runJob, splitOptions } from '../runtime/job.js';

export interface ContrastPattern extends MinedPattern {
  /** The support that parts the labels best. */
  cut: number;
  /** For each label, the share of its cases whose support is at least `cut`. */
  shares: Record<string, number>;
  /** The label that stands out most. */
  label: string;
  /** That label's share. */
  inside: number;
  /** The share of all other cases. */
  outside: number;
  /** `inside - outside`, from -1 to 1: negative if it is the label's lack of the pattern that tells. */
  effect: number;
  /** From shuffling the labels; corrected for all the patterns and cuts that were tried. */
  p: number;
}

export interface SurprisingPattern extends MinedPattern {
  /** Its mean support in the time-shifted copies. */
  expectedSupport: number;
  /** About how many standard deviations it stands above the copies. */
  score: number;
  /** Corrected for all the patterns that were tried. */
  p: number;
}

export interface TestedPatterns<Item extends MinedPattern> extends MiningResult<Item> {
  /** How many patterns have a `p` of at most 0.05. They come first. */
  significant: number;
}

export interface ContrastResult extends TestedPatterns<ContrastPattern> {
  /** For each label, how many cases the test rests on. A case is a recording, or a group that has only one label. */
  cases: Record<string, number>;
  shuffles: number;
}

const total = (numbers: Int32Array) => numbers.reduce((sum, number) => sum + number, 0);
const countSignificant = (order: Int32Array, p: Float64Array) => order.filter((index) => p[index] <= 0.05).length;

/** The frequent patterns, with those that best tell the labels apart first. */
export async function contrastPatterns(
  data: DataInput,
  options: ContrastOptions & RunOptions = {},
): Promise<ContrastResult> {
  const core = await loadCore();
  const [run, contrast] = splitOptions(options);
  const dataset = toDataset(core, data);
  const found = await runJob(jobOf(core, core.findContrasts(dataset, contrast)), run);
  const { mined, order, adjustedP, sizes, shuffles } = found;
  const byLabel = (valueAt: (label: number) => number) =>
    Object.fromEntries(dataset.labels.map((name, label) => [name, valueAt(label)]));
  const contrastAt = (index: number) => {
    const reaching = found.reaching.subarray(index * sizes.length, (index + 1) * sizes.length);
    const label = found.label[index];
    const inside = reaching[label] / sizes[label];
    const outside = (total(reaching) - reaching[label]) / (total(sizes) - sizes[label]);
    return {
      p: adjustedP[index],
      cut: found.cut[index],
      label: dataset.labels[label],
      inside,
      outside,
      effect: inside - outside,
      shares: byLabel((each) => reaching[each] / sizes[each]),
    };
  };
  const source = { core, dataset, mined };
  return {
    ...summaryOf(source),
    cases: byLabel((label) => sizes[label]),
    shuffles,
    significant: countSignificant(order, adjustedP),
    patterns: new LazyPatterns(source, order, contrastAt),
  };
}

/**
 * The frequent patterns of two or more actions, with those that stand furthest above chance first. Chance is what
 * copies of the data give in which each action is shifted in time against the others. No labels are needed.
 */
export async function surprisingPatterns(
  data: DataInput,
  options: ChanceOptions & RunOptions = {},
): Promise<TestedPatterns<SurprisingPattern>> {
  const core = await loadCore();
  const [run, chance] = splitOptions(options);
  const dataset = toDataset(core, data);
  const { mined, order, expected, score, adjustedP } = await runJob(
    jobOf(core, core.findSurprises(dataset, chance)),
    run,
  );
  const source = { core, dataset, mined };
  return {
    ...summaryOf(source),
    significant: countSignificant(order, adjustedP),
    patterns: new LazyPatterns(source, order, (index) => ({
      expectedSupport: expected[index],
      score: score[index],
      p: adjustedP[index],
    })),
  };
}
