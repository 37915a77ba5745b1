import type { ConfidenceInterval, ModelName, StudyOptions, Thresholds } from '../generated/bindings.js';

/** Cross-validated accuracy, from 0 to 1. */
export interface StudyAccuracy {
  /** The share of all recordings that were recognised by the fold that tested them. */
  accuracy: number;
  /** Wilson's 95% interval. */
  interval: ConfidenceInterval;
}

/** One model on one kind of input. */
export interface StudyEntry {
  name: ModelName;
  /** 'bag-of-actions', '{1}-patterns', '{1,2}-patterns' and so on; 'sequence' for hmm, crf and itbn. */
  features: string;
}

export interface StudyModel extends StudyEntry, StudyAccuracy {
  /** The accuracy of each fold. All models share the folds. */
  foldAccuracy: number[];
  /** The mean over the labels of recall. */
  balancedAccuracy: number;
  /** The mean over the labels of F1. */
  macroF1: number;
}

/** A two-sided paired t-test on the accuracies of the folds. */
export interface StudyTest {
  first: StudyEntry;
  second: StudyEntry;
  /** The mean over the folds of first − second. */
  difference: number;
  /** Student's 95% interval for the difference. */
  interval: ConfidenceInterval;
  /** 1 if the two agree in every fold, and 0 if they differ by the same amount in every fold. */
  p: number;
  /** Holm's adjustment of `p` for the number of tests in its list. */
  adjustedP: number;
}

export interface StudyFeatures {
  /** As in `models`. */
  features: string;
  /** For each fold, how many features its training recordings gave. */
  counts: number[];
  /** For each fold, the thresholds of its mining. Empty for the bag of actions. */
  thresholds: Thresholds[];
}

export interface SweepPoint extends StudyAccuracy {
  /** The penalty that was varied. The other two keep their values. */
  parameter: 'gamma' | 'lambda' | 'theta';
  value: number;
}

export interface ErrorPoint extends StudyAccuracy {
  /** What happened to the actions of the test recordings. */
  kind: 'dropped' | 'mislabelled' | 'shifted';
  /** The share of actions that it happened to. */
  rate: number;
  /** Whether training added copies of its recordings with errors. */
  tolerant: boolean;
}

/** An accuracy that the paper states. */
export interface PublishedAccuracy extends StudyEntry {
  accuracy: number;
}

/** Section 5 of Liu et al. (2015) on one data set, as plain data. */
export interface Study {
  /** The version of tempolearn that ran it. */
  version: string;
  seed: number;
  /** Every option, defaults included. */
  options: StudyOptions;
  /** What was studied. Recordings without a label are left out. */
  data: { recordings: number; intervals: number; actions: number; unlabelled: number };
  /** In the order of the rows and columns of `confusion` and `relatedness`. */
  labels: string[];
  /** `grouped` says whether each group's recordings were kept in one fold. */
  folds: { count: number; grouped: boolean };
  featureSets: StudyFeatures[];
  /** Every model on every feature set, then the sequence models: the paper's Figure 1 and Table 4. */
  models: StudyModel[];
  /** aMTL on each feature set against smaller ones: Table 1. */
  featureTests: StudyTest[];
  /** aMTL against each other model on the same features: Table 2. */
  modelTests: StudyTest[];
  /** aMTL on the largest feature set against each sequence model. */
  sequenceTests: StudyTest[];
  /** The feature set of everything below: '{1,2}-patterns', unless `maxSize` is 1. */
  reference: string;
  /** Of aMTL: confusion[true label][recognised label]. */
  confusion: number[][];
  /** Of aMTL fitted to all recordings, from -1 to 1: Table 3. */
  relatedness: number[][];
  /** aMTL as one penalty varies: Figure 2. */
  sweeps: SweepPoint[];
  /** aMTL as the test recordings get errors. */
  actionErrors: ErrorPoint[];
  /** The `actionErrors` option of `trainRecognizer` that the tolerant points were trained with. */
  toleratedErrors: number;
  /** The paper's own figures, measured on OPPORTUNITY. `isSameData` says whether these recordings look like those. */
  published: { isSameData: boolean; accuracies: PublishedAccuracy[] };
}
