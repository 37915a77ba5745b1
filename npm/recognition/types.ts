import type { DataInput } from '../data/types.js';
import type { TrainingSummary as CoreSummary, ModelName } from '../generated/bindings.js';
import type { NamedPattern, PatternOccurrences } from '../patterns/types.js';
import type { RunOptions } from '../runtime/job.js';
import type { SavedModel } from '../runtime/saved-model.js';

/** The answer for one recording. */
export interface Recognized {
  recording: string;
  /** The class with the highest score. */
  label: string;
  /** Of that class. */
  probability: number;
  /** For each class. They add up to 1, and are calibrated on held-out training recordings. */
  probabilities: Record<string, number>;
  /** For each class, as the model gives them. */
  scores: Record<string, number>;
  /** How many of its intervals have an action that was not in the training data, and so were passed over. */
  unknownIntervals: number;
}

/** One measurement of a pattern in a recording. */
export interface FeatureContribution {
  /** For example "support in part 1 of 4, window 2 × mean length". */
  view: string;
  /** From 0 to 1. */
  value: number;
  /** The label's weight less the rival's. */
  weight: number;
}

/** A pattern that a recording has. Its instances and spans are as the first of its `features` sees them. */
export interface PatternContribution extends NamedPattern, PatternOccurrences {
  /** What it adds to the label's lead over the rival: the sum of value × weight over its features. */
  contribution: number;
  /** Strongest first. */
  features: FeatureContribution[];
}

/** Why a label scores above or below its rival. `margin` is `baseline`, all the contributions, and `remainder`. */
export interface Explanation extends Recognized {
  /** The class that is explained: `label`, unless another was asked for. */
  explained: string;
  /** The best of the other classes. */
  rival: string;
  /** The explained class's score less the rival's. */
  margin: number;
  /** The patterns that speak most for the explained class, strongest first. */
  patterns: PatternContribution[];
  /** Those that speak most for the rival. */
  against: PatternContribution[];
  /** The margin of a recording that has no pattern at all. */
  baseline: number;
  /** What the patterns that are not listed add together. */
  remainder: number;
}

export interface ExplainOptions extends RunOptions {
  /** Needed if the data has more than one. */
  recording?: string | number;
  /** The class to explain, if not the one that is recognised. */
  label?: string;
  /**
   * The most patterns to list on either side.
   * @default 5
   */
  top?: number;
  /**
   * The most instances to list for a pattern.
   * @default 100
   */
  limit?: number;
}

export interface WeighedPattern extends NamedPattern {
  /** For each class, how far its score moves when the pattern's features rise by a standard deviation. */
  effects: Record<string, number>;
  /** The classes that it speaks for, strongest first: those with at least half of the largest effect. */
  classes: string[];
}

/** What training found and chose. */
export interface TrainingSummary extends CoreSummary {
  /** The patterns that the model kept, and their features. */
  patterns: number;
  features: number;
  /** The most actions in one of those patterns. */
  maxSize: number;
  /** The ways in which it measures them. */
  views: string[];
}

/** A trained model that tells which activity a recording shows. */
export interface Recognizer {
  readonly kind: 'recognizer';
  readonly model: ModelName;
  /** The labels that it can give, sorted. */
  readonly classes: readonly string[];
  /** The actions that it knows. */
  readonly actions: readonly string[];
  readonly summary: TrainingSummary;
  /**
   * Classes × classes, from −1 to 1: whether two activities' weights rise together or against each other. This is the
   * paper's Table 3. Only amtl, mtl and gl have it.
   */
  readonly relatedness: number[][] | undefined;
  /** Whether it can show its patterns and explain itself. All models can but knn, hmm, crf and itbn. */
  readonly weighsPatterns: boolean;
  /** An answer for each recording, in order of their names. Labels in the data are ignored. */
  recognize(data: DataInput, options?: RunOptions): Promise<Recognized[]>;
  /** The patterns that decided one recording, with their instances. */
  explain(data: DataInput, options?: ExplainOptions): Promise<Explanation>;
  /** The strongest patterns that speak for several activities: 10 unless `top` says otherwise. */
  sharedPatterns(top?: number): WeighedPattern[];
  /** The strongest patterns that speak for this activity alone. */
  specificPatterns(label: string, top?: number): WeighedPattern[];
  /** What `JSON.stringify` writes, and `loadModel` opens. */
  toJSON(): SavedModel<'recognizer'>;
}
