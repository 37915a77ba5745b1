import type { DataInput, Interval } from '../data/types.js';
import type { Relation, TimeSpan } from '../generated/bindings.js';
import type { RunOptions } from '../runtime/job.js';

/** Some actions, and how each lies in time against each other. */
export interface Pattern {
  /** By start, then end, then name. An action may come more than once. */
  actions: readonly string[];
  /** Of each pair of actions, in the order (0,1), (0,2), (1,2), (0,3)... */
  relations: readonly Relation[];
}

export interface NamedPattern extends Pattern {
  /** For example "reach meets open". */
  text: string;
}

export interface MinedPattern extends NamedPattern {
  /** In how many recordings it reaches `minSupport`. */
  recordings: number;
  /** In how many recordings it has an instance at all. */
  presentIn: number;
  /** Over all recordings. */
  meanSupport: number;
  /** For each recording in which it has an instance. This is worked out when first read. */
  readonly support: Record<string, number>;
}

/** One recording's supports, as a sparse row. */
export interface FeatureRow {
  recording: string;
  label?: string;
  /** The places, in the list, of the patterns that the recording has; rising. */
  indices: Int32Array;
  /** Their supports. */
  values: Float64Array;
}

/** A list that makes each pattern's object only when it is asked for, so it can hold millions. */
export interface Patterns<Item extends MinedPattern = MinedPattern> extends Iterable<Item> {
  readonly length: number;
  /** Counts from the end if negative. */
  at(index: number): Item | undefined;
  /** A plain array. */
  slice(start?: number, end?: number): Item[];
  /** The first `count`. */
  top(count: number): Patterns<Item>;
  /** Those with this many actions. */
  ofSize(size: number): Patterns<Item>;
  /** Highest mean support first, or frequent in most recordings first. Ties keep their order. */
  sortedBy(key: 'support' | 'recordings'): Patterns<Item>;
  /**
   * These patterns' supports in each recording of any data, with the window and tolerance that they were mined with.
   * Rows are in order of the recordings' names.
   */
  features(data?: DataInput, options?: RunOptions): Promise<FeatureRow[]>;
  /** The same for `toCsv`: a header, then each recording's name, label and supports, zeros included. */
  featureTable(data?: DataInput, options?: RunOptions): Promise<(string | number)[][]>;
  /** An instance of the pattern at this index, from the recording where its support is highest, if it has one. */
  example(index: number, options?: RunOptions): Promise<PatternExample | undefined>;
  /** So that `JSON.stringify` writes an array. */
  toJSON(): Item[];
}

export interface PatternInstance {
  /** One for each action, in the order of their starts. */
  intervals: Interval[];
  /** Their indices among the rows that were passed. */
  rows: number[];
  /** Where the window's right edge is while the instance is visible. */
  span: TimeSpan;
}

export interface PatternExample extends PatternInstance {
  recording: string;
}

/** Where a pattern is in one recording, and how its support comes about. */
export interface PatternOccurrences {
  /** The first ones, up to the limit. */
  instances: PatternInstance[];
  /** All of them. */
  instanceCount: number;
  /** The union of all instances' spans. */
  spans: TimeSpan[];
  /** The length of that union. */
  visibleTime: number;
  /** Where the window's right edge goes: from the recording's start until a window after its end. */
  travel: TimeSpan;
  /** The window's width. */
  window: number;
  recordingLength: number;
  /** `visibleTime / (window + recordingLength)`. With an infinite window it is 1 if there is an instance. */
  support: number;
}
