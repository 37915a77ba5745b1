import { type Expectations, expectationsOf } from '../data/expectations.js';
import { fromMatrix } from '../data/matrix.js';
import { toDataset } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { Core, Penalties, SolverSummary } from '../generated/bindings.js';
import type { NamedPattern } from '../patterns/types.js';
import { describeView, patternAt } from '../patterns/words.js';
import { loadCore } from '../runtime/core.js';
import type { Handle } from '../runtime/handles.js';
import { jobOf, runJob, splitOptions } from '../runtime/job.js';
import { rowOf } from './classes.js';
import { recognizerOf, summaryOf } from './recognizer.js';
import type { TrainOptions } from './train.js';
import type { Recognizer, TrainingSummary } from './types.js';

/** The state after one round: some steps on W, and then Ω in closed form. Later rounds do not change it. */
export interface TrainingRound extends SolverSummary {
  /** Whether the solver has stopped, at the optimum or at `maxIterations`. */
  finished: boolean;
  /** W, row by row: a row for each feature, a column for each class. */
  weights: Float64Array;
  /** The length of each feature's row. Those that θ has dropped have 0. */
  rowNorms: Float64Array;
  /** Classes × classes. */
  omega: number[][];
  /** Ω scaled to a diagonal of 1. */
  relatedness: number[][];
  /** A recogniser with these weights. */
  recognizer(): Recognizer;
}

/** A fit that advances only when asked. `for await` goes through its remaining rounds. */
export interface Training extends AsyncIterable<TrainingRound> {
  readonly classes: readonly string[];
  /** Of the features that the solver starts with. */
  readonly summary: TrainingSummary;
  /** Those in force. */
  readonly penalties: Required<Penalties>;
  /** The pattern that a row of W stands for. Rows for statistics come last, and have none. */
  feature(index: number): (NamedPattern & { view: string }) | undefined;
  /** Runs one round, or gives undefined once the solver has stopped. */
  next(): Promise<TrainingRound | undefined>;
  /** Goes back to W = 0, with these penalties changed. The patterns are not mined again. */
  restart(penalties?: Penalties): Promise<void>;
}

async function runRound(
  core: Core,
  handle: Handle<'MultiTaskTraining'>,
  expects: Expectations,
): Promise<TrainingRound | undefined> {
  if (core.isTrainingFinished(handle)) return undefined;
  const penalties = core.trainingPenalties(handle);
  const fit = await runJob(jobOf(core, core.trainingRound(handle)));
  return {
    ...fit.summary,
    finished: core.isTrainingFinished(handle),
    weights: fit.weights.values,
    rowNorms: new Float64Array(fit.weights.rows).map((_, row) =>
      Math.sqrt(rowOf(fit.weights, row).reduce((sum, weight) => sum + weight * weight, 0)),
    ),
    omega: fromMatrix(fit.omega),
    relatedness: fromMatrix(core.relatednessOf(fit.omega)),
    recognizer: () => recognizerOf(core, core.recognizerOfFit(handle, fit, penalties), expects),
  };
}

/**
 * Mines and prepares as `trainRecognizer` does, and then lets you watch the fit a round at a time. The solver is the
 * paper's FISTA unless the options say otherwise, and `roundLength` is its number of steps in a round.
 */
export async function startTraining(data: DataInput, options: TrainOptions = {}): Promise<Training> {
  const [run, { solver = 'fista', ...settings }] = splitOptions(options);
  const core = await loadCore();
  const dataset = await toDataset(core, data, { attributes: true });
  const expects = expectationsOf(dataset, data);
  const handle = await runJob(jobOf(core, core.startTraining(dataset, { ...settings, solver })), run);
  const unfitted = core.unfittedRecognizer(handle);
  const { patterns, actions, views, cells } = unfitted.space;
  const patternCount = patterns.offsets.length - 1;

  // A round yields to other work, and nothing may touch the solver meanwhile.
  let latest: Promise<unknown> = Promise.resolve();
  function inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const turn = latest.then(work);
    latest = turn.catch(() => {});
    return turn;
  }
  const next = () => inTurn(() => runRound(core, handle, expects));

  return {
    classes: unfitted.classes,
    summary: { ...summaryOf(unfitted), multiTask: undefined },
    get penalties() {
      const { lambda, gamma, theta } = core.trainingPenalties(handle);
      return { lambda, gamma, theta } as Required<Penalties>;
    },
    feature(index) {
      if (cells[index] === undefined) return undefined;
      const view = describeView(views[Math.floor(cells[index] / patternCount)]);
      return { ...patternAt(patterns, actions, cells[index] % patternCount), view };
    },
    next,
    restart: (penalties = {}) => inTurn(() => core.restartTraining(handle, penalties)),
    async *[Symbol.asyncIterator]() {
      for (let round = await next(); round; round = await next()) yield round;
    },
  };
}
