import type { ReproduceOptions } from '../generated/bindings.js';
import type { RuleScores } from '../rules/types.js';

/** `overlap` tests the models of `path` on people who walk at the same time. */
export type ExperimentName = 'snap' | 'uno' | 'path' | 'overlap';

/** One model, scored on a clean stream that it has not seen. */
export interface ExperimentRun extends RuleScores {
  /** Of the training data and of the search. */
  seed: number;
  trainingPoints: number;
  testPoints: number;
  /** In words. For `overlap`, the model's overlap rules if it has any. */
  rules: string[];
}

/** The runs of one method, and the means of their scores. */
export interface ExperimentResult extends RuleScores {
  population: number;
  /** How many runs had a hit rate of 1. */
  exact: number;
  runs: ExperimentRun[];
}

export interface Experiment {
  name: ExperimentName;
  /** Of the training data: 0 or 0.1. */
  noise: number;
  /** What the paper says of its own data: in our words, and as its exact runs out of `of` where it counts them. */
  published: { text: string; exact?: number; of?: number };
  /** The paper's method, `preset: 'paper'`. */
  paper: ExperimentResult;
  default: ExperimentResult;
  /** Mean scores of a variable-order Markov model that learnt from the same streams. */
  markov: RuleScores;
  /** For `path`: the mean hit rate of one who knows the routes. */
  bestHitRate?: number;
}

export interface Reproduction {
  version: string;
  /** With the defaults filled in. */
  options: ReproduceOptions;
  experiments: Experiment[];
}
