import type { Expectations } from '../data/expectations.js';
import type { SeriesInput } from '../data/series.js';
import type { DataInput } from '../data/types.js';
import type {
  TrainingSummary as CoreSummary,
  LiveRecognitionOptions,
  ModelName,
  Usualness,
} from '../generated/bindings.js';
import type { LiveFeed, LiveQuestion, LiveState } from '../live/types.js';
import type { NamedPattern, PatternOccurrences } from '../patterns/types.js';
import type { RunOptions } from '../runtime/job.js';
import type { SavedModel } from '../runtime/saved-model.js';
import type { SignalEncoder } from '../sensing/signals.js';

export type { LiveRecognitionOptions, Usualness };

/** The answer for one recording. */
export interface Recognized {
  recording: string;
  /** The likeliest class. */
  label: string;
  /** Of that class. */
  probability: number;
  /**
   * Whether the recording is like the training recordings of that class. If not, read the answer as "none of these": its
   * probabilities have been moved towards the classes' shares of the training data.
   */
  familiar: boolean;
  /** For each class. They add up to 1, and are calibrated on held-out training recordings. */
  probabilities: Record<string, number>;
  /** For each class, as the model gives them. */
  scores: Record<string, number>;
  /** How many of its intervals have an action that was not in the training data, and so were passed over. */
  unknownIntervals: number;
  /** On a live answer that is unfamiliar: the ways, if any, in which the samples do not suit the model. */
  warnings?: string[];
}

/** An answer for each recording, and a sentence for each way in which the data does not suit the model. */
export type Recognitions = Recognized[] & { warnings: string[] };

/** One measurement of a pattern in a recording. */
export interface FeatureContribution {
  /** For example "support in part 1 of 4, window 2 × mean length". */
  view: string;
  /** From 0 to 1. */
  value: number;
  /** Its mean in training. */
  typical: number;
  /** The label's weight less the rival's. */
  weight: number;
}

/** A pattern that a recording has. Its instances and spans are as the first of its `features` sees them. */
export interface PatternContribution extends NamedPattern, PatternOccurrences {
  /** What it adds to the label's lead over the rival: the sum of (value − typical) × weight over its features. */
  contribution: number;
  /** Strongest first. */
  features: FeatureContribution[];
}

/** One way in which a recording differs from the typical one: a pattern that it has or lacks, or a statistic. */
export interface Reason {
  /** Such as "no a is before b", or "door lasts 30 or more in all". */
  what: string;
  /** `what`, and how usual that is. */
  text: string;
  /** What it adds to the label's lead over the rival. */
  contribution: number;
  /** Whether the recording has more of it than the typical one, or else less. */
  present: boolean;
  /** How many training recordings are like it in this: of the class that it speaks for, and of the others. */
  usual?: Usualness;
  /** If it is about a pattern. One that is present has its instances. */
  pattern?: NamedPattern & Partial<PatternContribution>;
}

/**
 * Why a label scores above or below its rival. `margin` is `baseline` plus the contributions of all reasons and
 * objections, and also `baseline` plus those of `patterns` and `against` plus `remainder`.
 */
export interface Explanation extends Recognized {
  /** The class that is explained: `label`, unless another was asked for. */
  explained: string;
  /** The best of the other classes. */
  rival: string;
  /** The explained class's score less the rival's. */
  margin: number;
  /** What speaks most for the explained class, strongest first. */
  reasons: Reason[];
  /** What speaks most for the rival. */
  objections: Reason[];
  /** The strongest reasons that are patterns in the recording. */
  patterns: PatternContribution[];
  /** The strongest such objections. */
  against: PatternContribution[];
  /** The margin of the typical training recording. */
  baseline: number;
  /** What all that is not in `patterns` or `against` adds together. */
  remainder: number;
}

export interface ExplainOptions extends RunOptions {
  /** Needed if the data has more than one. */
  recording?: string | number;
  /** The class to explain, if not the one that is recognised. */
  label?: string;
  /**
   * The length of each list.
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
  /** What else it measures, such as "how long door lasts". */
  statistics: string[];
}

/** The values of some or all of a model's series at one time. */
export interface Sample extends LiveQuestion {
  time: number | Date;
  values: Record<string, number>;
}

/** Recognises recordings while they go on. A model of signals takes samples, and any other takes events. */
export interface LiveRecognizer extends LiveFeed {
  sample(sample: Sample): void;
  /** The answer for what has happened up to `time`, or else up to the latest event. */
  recognize(time?: number | Date, question?: LiveQuestion): Recognized;
  recognize(question: LiveQuestion): Recognized;
  /** The reasons for that answer. */
  explain(time?: number | Date, options?: ExplainOptions): Promise<Explanation>;
  explain(options: ExplainOptions): Promise<Explanation>;
  /** What `JSON.stringify` writes, and `recognizer.live()` carries on from. */
  toJSON(): LiveState<'recognizer'>;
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
  /** If it was trained on signals: the thresholds that cut them into its actions. */
  readonly signals?: SignalEncoder;
  /** What it remembers of its training data, to tell whether later data suits it. */
  readonly expects?: Expectations;
  /**
   * Classes × classes, from −1 to 1: whether two activities' weights rise together or against each other. This is the
   * paper's Table 3. Only amtl, mtl and gl have it.
   */
  readonly relatedness: number[][] | undefined;
  /** Whether it can show its patterns and explain itself. All models can but knn, hmm, crf and itbn. */
  readonly weighsPatterns: boolean;
  /** An answer for each recording, in order of their names. Labels in the data are ignored. */
  recognize(data: DataInput | SeriesInput, options?: RunOptions): Promise<Recognitions>;
  /** What decided one recording. */
  explain(data: DataInput | SeriesInput, options?: ExplainOptions): Promise<Explanation>;
  /** Takes events or samples one at a time. Give a saved state to carry on from it. */
  live(options?: LiveRecognitionOptions): LiveRecognizer;
  live(state: LiveState | undefined, options?: LiveRecognitionOptions): LiveRecognizer;
  /** The strongest patterns that speak for several activities: 10 unless `top` says otherwise. */
  sharedPatterns(top?: number): WeighedPattern[];
  /** The strongest patterns that speak for this activity alone. */
  specificPatterns(label: string, top?: number): WeighedPattern[];
  /** What `JSON.stringify` writes, and `loadModel` opens. */
  toJSON(): SavedModel<'recognizer'>;
}
