import type { DataInput } from '../data/types.js';
import type { ConfidenceInterval, ContrastOptions } from '../generated/bindings.js';
import { LazyPatterns } from '../patterns/list.js';
import { summaryOf } from '../patterns/mine.js';
import { prepareRequest } from '../patterns/request.js';
import { jobOf, type RunOptions, runJob } from '../runtime/job.js';
import { countFindings } from './significance.js';
import type { ContrastResult } from './types.js';
import { describeMatching } from './words.js';

const total = (numbers: Int32Array) => numbers.reduce((sum, number) => sum + number, 0);

/** The frequent patterns, with those that best tell the labels apart first. */
export async function contrastPatterns(
  data: DataInput,
  options: ContrastOptions & RunOptions = {},
): Promise<ContrastResult> {
  const { core, run, dataset, options: contrast } = await prepareRequest(data, options);
  const found = await runJob(jobOf(core, core.findContrasts(dataset, contrast)), run);
  const { mined, order, adjustedP, arrangementP, sizes, shuffles, matching } = found;
  const { offsets } = mined.space.patterns;
  const byLabel = <Value>(valueAt: (label: number) => Value) =>
    Object.fromEntries(dataset.labels.map((name, label) => [name, valueAt(label)]));
  // A call to the core for each label of each pattern would take longer than the test.
  const known = new Map<string, ConfidenceInterval>();
  const remembered =
    <Counts extends number[]>(find: (...counts: Counts) => ConfidenceInterval) =>
    (...counts: Counts) => {
      const key = counts.join();
      if (!known.has(key)) known.set(key, find(...counts));
      return { ...(known.get(key) as ConfidenceInterval) };
    };
  const [shareInterval, differenceInterval] = [
    remembered(core.shareInterval),
    remembered(core.shareDifferenceInterval),
  ];
  const contrastAt = (index: number) => {
    const reaching = found.reaching.subarray(index * sizes.length, (index + 1) * sizes.length);
    const label = found.label[index];
    const [otherCount, otherSize] = [total(reaching) - reaching[label], total(sizes) - sizes[label]];
    const [inside, outside] = [reaching[label] / sizes[label], otherCount / otherSize];
    return {
      p: adjustedP[index],
      ...(offsets[index + 1] - offsets[index] > 1 && { arrangementP: arrangementP[index] }),
      cut: found.cut[index],
      label: dataset.labels[label],
      inside,
      outside,
      effect: inside - outside,
      effectInterval: differenceInterval(reaching[label], sizes[label], otherCount, otherSize),
      counts: byLabel((each) => reaching[each]),
      shares: byLabel((each) => reaching[each] / sizes[each]),
      shareIntervals: byLabel((each) => shareInterval(reaching[each], sizes[each])),
      ...(matching && { basis: found.isOfWhole[index] ? ('whole' as const) : ('matched' as const) }),
    };
  };
  const source = { core, dataset, mined };
  return {
    ...summaryOf(source, contrast),
    cases: byLabel((label) => sizes[label]),
    shuffles,
    ...(matching && {
      matched: matching,
      matching: describeMatching(matching, dataset.observedEnd.some(Number.isNaN)),
    }),
    significant: countFindings(adjustedP),
    arranged: countFindings(arrangementP),
    patterns: new LazyPatterns(source, order, contrastAt),
  };
}
