import type { SeriesInput } from '../data/series.js';
import { toDataset } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type {
  ClassScore,
  ConfidenceInterval,
  CrossValidationOptions,
  CrossValidationOutcome,
  Dataset,
  FoldOutcome,
  TrainingSummary,
} from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { type RunOptions, splitOptions } from '../runtime/job.js';
import { runUnits } from '../runtime/scheduler.js';
import { isSignals, toSignalTable } from '../sensing/signal-table.js';

export interface CrossValidateOptions extends CrossValidationOptions, RunOptions {}

/** One fold's score, and what its training found and chose. */
export interface FoldResult extends Omit<TrainingSummary, 'recordings'> {
  accuracy: number;
  /** How many recordings it trained on, and tested. */
  trained: number;
  tested: number;
}

/** The answer for a recording, from the fold that did not train on it. */
export interface HeldOutPrediction {
  recording: string;
  /** The true one. */
  label: string;
  predicted: string;
  /** Of the predicted class. */
  probability: number;
  familiar: boolean;
  /** An index into the folds. */
  fold: number;
}

export interface Evaluation {
  /** The share of all recordings that were recognised, from 0 to 1. */
  accuracy: number;
  /** Wilson's 95% interval for it. */
  interval: ConfidenceInterval;
  /** The mean over the classes of recall, and of F1. With uneven classes these say more than accuracy. */
  balancedAccuracy: number;
  macroF1: number;
  /** The mean squared distance of the probabilities from the truth: 0 is perfect. */
  brierScore: number;
  /** How far the probability of an answer is from how often such answers are right, on average over ten bins. */
  calibrationError: number;
  /** The labels, sorted. */
  classes: string[];
  /** In the order of `classes`. */
  perClass: (ClassScore & { label: string })[];
  /** `confusion[true class][predicted class]` counts recordings. */
  confusion: number[][];
  /** Whether each group of recordings was kept in one fold. */
  grouped: boolean;
  folds: FoldResult[];
  /** In order of the recordings' names. */
  predictions: HeldOutPrediction[];
  /** What someone should know before they quote the result. */
  warnings: string[];
}

function copyWarnings({ copies, partedCopies }: CrossValidationOutcome): string[] {
  if (copies === 0) return [];
  const found = `${copies} recording${copies === 1 ? ' is an exact copy' : 's are exact copies'} of others.`;
  return partedCopies === 0
    ? [`${found} Copies share a fold.`]
    : [`${found} ${partedCopies} had to be tested against their copies, so the score may be too high.`];
}

function evaluationOf(dataset: Dataset, merged: CrossValidationOutcome, outcomes: FoldOutcome[]): Evaluation {
  const { labels } = dataset;
  const { classes, confusion, ...scores } = merged.scores;
  return {
    ...scores,
    brierScore: merged.brierScore,
    calibrationError: merged.calibrationError,
    classes: labels,
    perClass: classes.map((score, at) => ({ label: labels[at], ...score })),
    confusion: confusion.map((row) => Array.from(row)),
    grouped: merged.grouped,
    folds: outcomes.map(({ predicted, training: { recordings, ...training } }, fold) => ({
      accuracy: merged.foldAccuracies[fold],
      trained: recordings,
      tested: predicted.length,
      ...training,
    })),
    predictions: dataset.recordings.map((recording, at) => ({
      recording,
      label: labels[dataset.label[at]],
      predicted: labels[merged.predicted[at]],
      probability: merged.confidence[at],
      familiar: merged.familiar[at] === 1,
      fold: merged.foldOf[at],
    })),
    warnings: copyWarnings(merged),
  };
}

/**
 * Estimates how well `trainRecognizer` does with these options on recordings that it has not seen. Folds are stratified
 * by label and keep groups together. Each one learns thresholds, mines, tunes and calibrates on its own training
 * recordings.
 */
export async function crossValidate(
  data: DataInput | SeriesInput,
  options: CrossValidateOptions = {},
): Promise<Evaluation> {
  const [run, settings] = splitOptions(options);
  const core = await loadCore();
  const signals = isSignals(data) ? toSignalTable(data) : undefined;
  const dataset = signals
    ? core.buildDataset(signals.recordings)
    : await toDataset(core, data as DataInput, { attributes: true });
  return runUnits(
    core,
    {
      create: signals ? 'createSignalCrossValidation' : 'createCrossValidation',
      parameters: signals ? [signals, settings] : [dataset, settings],
      start: 'testFold',
      count: (planner) => core.crossValidationFoldCount(planner),
      merge: (planner, outcomes) => evaluationOf(dataset, core.mergeFolds(planner, outcomes), outcomes),
    },
    run,
  );
}
