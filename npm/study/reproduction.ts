import type { ExperimentRun as CoreRun, ExperimentTest, ReproduceOptions } from '../generated/bindings.js';
import { Lexicon } from '../rules/lexicon.js';
import { describeRules } from '../rules/rule-words.js';
import type { RuleScores } from '../rules/types.js';
import { loadCore } from '../runtime/core.js';
import { type RunOptions, splitOptions } from '../runtime/job.js';
import { runUnits } from '../runtime/scheduler.js';
import { version } from '../runtime/version.js';
import { PUBLISHED } from './reproduction-published.js';
import type { Experiment, ExperimentName, ExperimentResult, Reproduction } from './reproduction-types.js';

type TestedRun = CoreRun & ExperimentTest;

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

function meanScores(all: RuleScores[]): RuleScores {
  const meanOf = (name: keyof RuleScores) => mean(all.map((scores) => scores[name]));
  return {
    coverage: meanOf('coverage'),
    accuracy: meanOf('accuracy'),
    hitRate: meanOf('hitRate'),
    logLoss: meanOf('logLoss'),
  };
}

function rulesOf({ experiment, model }: TestedRun): string[] {
  const set = experiment === 'overlap' && model.overlap.rules.length > 0 ? model.overlap : model.usual;
  return describeRules(set, new Lexicon(model, true)).map(({ text }) => text);
}

function resultOf(tested: TestedRun[]): ExperimentResult {
  const runs = tested.map((run) => ({
    seed: run.seed,
    trainingPoints: run.trainingPoints,
    testPoints: run.points,
    ...run.scores,
    rules: rulesOf(run),
  }));
  const exact = runs.filter(({ hitRate }) => hitRate === 1).length;
  return { population: tested[0].population, exact, ...meanScores(runs), runs };
}

function experimentOf(name: ExperimentName, noise: number, all: TestedRun[]): Experiment {
  const runsOf = (preset: CoreRun['preset']) =>
    all.filter((run) => run.experiment === name && run.noise === noise && run.preset === preset);
  const ours = runsOf('default');
  const bestHitRates = ours.flatMap(({ bestHitRate }) => bestHitRate ?? []);
  return {
    name,
    noise,
    published: { ...PUBLISHED[name][noise > 0 ? 'noisy' : 'clean'] },
    paper: resultOf(runsOf('paper')),
    default: resultOf(ours),
    markov: meanScores(ours.map(({ markov }) => markov)),
    ...(bestHitRates.length > 0 && { bestHitRate: mean(bestHitRates) }),
  };
}

function experimentsOf(runs: CoreRun[]): Experiment[] {
  const tested = runs.flatMap((run) => run.tests.map((test) => ({ ...run, ...test })));
  const names = [...new Set(tested.map(({ experiment }) => experiment))];
  const noises = [...new Set(runs.map(({ noise }) => noise))];
  return names.flatMap((name) => noises.map((noise) => experimentOf(name, noise, tested)));
}

/**
 * Runs the experiments of Bennett and Magee (2008) on simulated data, with the paper's method and with the default:
 * snap, uno and a path, from clean and from noisy training data, and then walkers who overlap.
 * `reproductionReport` in `tempolearn/report` turns the result into a page.
 */
export async function reproduce(options: ReproduceOptions & RunOptions = {}): Promise<Reproduction> {
  const [run, settings] = splitOptions(options);
  const core = await loadCore();
  return runUnits(
    core,
    {
      create: 'createReproductionPlan',
      parameters: [settings],
      start: 'runReproductionUnit',
      count: (plan) => core.countReproductionUnits(plan),
      merge: (plan, runs) => ({ version, options: core.reproductionOptions(plan), experiments: experimentsOf(runs) }),
    },
    run,
  );
}
