import { carriersOf, expectationsOf } from '../data/expectations.js';
import { toDataset } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { RuleOptions } from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { TempolearnError } from '../runtime/error.js';
import { splitOptions } from '../runtime/job.js';
import { runUnits } from '../runtime/scheduler.js';
import { finishModel, SteppedEvolution } from './evolution.js';
import type { Evolution, LearnOptions, RuleModel } from './types.js';

export type * from './types.js';

async function prepare(data: DataInput, given: Omit<LearnOptions, 'timeLimit'>) {
  const [run, options] = splitOptions(given);
  for (const name of ['target', 'outputs', 'ignore'] as const) {
    if (typeof options[name] === 'string') options[name] = [options[name]];
  }
  const core = await loadCore();
  const dataset = await toDataset(core, data, { attributes: true });
  const expects = { ...expectationsOf(dataset, data), attributes: carriersOf(dataset) };
  return { core, run, options: options as RuleOptions, dataset, expects };
}

/** Evolves rules that predict what starts next in a stream, from what came before. */
export async function learnRules(data: DataInput, { timeLimit, ...given }: LearnOptions = {}): Promise<RuleModel> {
  if (timeLimit !== undefined && !(typeof timeLimit === 'number' && timeLimit > 0)) {
    throw new TempolearnError(
      'invalid-option',
      `Option timeLimit is ${timeLimit}; it must be a number of seconds above 0.`,
    );
  }
  const deadline = performance.now() + 1000 * (timeLimit ?? Number.POSITIVE_INFINITY);
  const { core, run, options, dataset, expects } = await prepare(data, given);
  if (Number.isFinite(deadline)) {
    const evolution = new SteppedEvolution(core, dataset, expects, options, run);
    try {
      await evolution.runUntil(() => performance.now() >= deadline);
      return await evolution.best();
    } finally {
      evolution.cancel();
    }
  }
  return runUnits(
    core,
    {
      create: 'createRuleLearner',
      parameters: [dataset, options],
      start: 'runRuleUnit',
      count: core.countRuleUnits,
      merge: (learner, findings) => finishModel(core, learner, findings, expects, run),
    },
    run,
  );
}

/** The same evolution as `learnRules`, a generation at a time. */
export async function startEvolution(
  data: DataInput,
  given: Omit<LearnOptions, 'timeLimit' | 'workers'> = {},
): Promise<Evolution> {
  const { core, run, options, dataset, expects } = await prepare(data, given);
  return new SteppedEvolution(core, dataset, expects, options, run);
}
