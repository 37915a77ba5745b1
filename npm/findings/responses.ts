import { isInSeconds, toDataset } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { CoreResponsePair, ResponseOptions, ResponseTally } from '../generated/bindings.js';
import { settingsOf } from '../patterns/request.js';
import { loadCore } from '../runtime/core.js';
import { release } from '../runtime/handles.js';
import { jobOf, type RunOptions, runJob, splitOptions, yieldIfDue } from '../runtime/job.js';
import { toNullModel } from './null-model.js';
import { countFindings } from './significance.js';
import type { ResponseCounts, ResponsePair, ResponsesResult } from './types.js';

const toCounts = ({ opportunities, count, expected, probabilityInterval, latency }: ResponseTally): ResponseCounts => ({
  opportunities,
  count,
  expected,
  probability: count / Math.max(1, opportunities),
  probabilityInterval,
  ...(latency && { latency }),
});

/**
 * Who answers whom, and how fast. For each given action and target: how often the target starts within `window` of the
 * given one's end, or without a window as the next thing, against how often it would by chance.
 */
export async function responses(data: DataInput, options: ResponseOptions & RunOptions = {}): Promise<ResponsesResult> {
  const core = await loadCore();
  const [run, asked] = splitOptions(options);
  const dataset = await toDataset(core, data);
  const { actions, labels } = dataset;
  const found = await runJob(jobOf(core, core.findResponses(dataset, asked)), run);
  const toPair = ({
    given,
    target,
    all,
    latencies,
    byLabel,
    differenceP,
    ...test
  }: CoreResponsePair): ResponsePair => ({
    given: actions[given],
    target: actions[target],
    ...toCounts(all),
    ...test,
    latencies: Array.from(latencies),
    ...(differenceP !== undefined && {
      byLabel: Object.fromEntries(byLabel.map((tally, label) => [labels[label], toCounts(tally)])),
      differenceP,
    }),
  });
  const { pairCount, copies, nullModel } = core.responseSummary(found);
  const pairs: ResponsePair[] = [];
  while (pairs.length < pairCount) {
    pairs.push(toPair(core.responsePair(found, pairs.length)));
    await yieldIfDue();
  }
  release(found);
  const hasSeconds = isInSeconds(data, dataset);
  return {
    significant: countFindings(pairs.map(({ p }) => p)),
    ...(pairs[0]?.byLabel && { differing: countFindings(pairs.map(({ differenceP }) => differenceP)) }),
    ...(hasSeconds && { unit: 'seconds' as const }),
    nullModel: toNullModel(nullModel, actions, hasSeconds),
    copies,
    settings: settingsOf(asked),
    pairs,
  };
}
