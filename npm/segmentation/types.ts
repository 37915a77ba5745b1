import type { Expectations } from '../data/expectations.js';
import type { DataInput, IntervalInput } from '../data/types.js';
import type { IndicatorKind, LiveOptions, SegmentMatches } from '../generated/bindings.js';
import type { LiveFeed, LiveQuestion, LiveState } from '../live/types.js';
import type { RunOptions } from '../runtime/job.js';
import type { SavedModel } from '../runtime/saved-model.js';

/** When each activity went on: data whose actions are the activities, or rows that call them `label`, as segments do. */
export type ActivityInput = DataInput | readonly (Omit<IntervalInput, 'action'> & { label: string | number | null })[];

/** A span of a stream with one label. */
export interface Segment {
  /** Absent if the stream is one recording with no name. */
  recording?: string;
  /** The activity, or null for nothing known. */
  label: string | null;
  start: number;
  end: number;
  /** The model's mean probability for the label over the segment, from 0 to 1. */
  confidence: number;
  /** With the option `explain`: the five facts that spoke most for the label, strongest first. */
  evidence?: SegmentEvidence[];
}

export interface Segmentation {
  /** In order of time. They cover each recording without gaps or overlaps. */
  segments: Segment[];
  /** Actions of the stream that training never saw. They played no part. */
  unknownActions: string[];
  /** A sentence for each way in which the stream does not suit the model. */
  warnings: string[];
}

export interface SegmentOptions extends RunOptions {
  /**
   * Label each slice from the past alone, as a live segmenter would have.
   * @default false
   */
  live?: boolean;
  /**
   * Give each segment its `evidence`.
   * @default false
   */
  explain?: boolean;
}

/** A fact about the stream that spoke for a segment's label. */
export interface SegmentEvidence {
  /** For example "fridge started in the last 9 min". */
  text: string;
  kind: IndicatorKind;
  /** The actions that it is about, in order of time. */
  actions: string[];
  /** Whether it lies after the moment being labelled. */
  ahead: boolean;
  /** What it added to the label's score, a logarithm of odds, on average over the segment. */
  contribution: number;
}

export interface LiveUpdate {
  /** The segments that have become final since the last update. Each is given once. */
  finished: Segment[];
  /** The segment that goes on now. Its label can still change until its latest slice is over. */
  current: Segment;
}

/**
 * Labels streams as they happen. Events may come early or late; a late one counts from then on, and changes no
 * finished segment.
 */
export interface LiveSegmenter extends LiveFeed {
  /** Moves a recording's clock on, with or without new events. It never goes back. */
  advance(time: number | Date, options?: LiveQuestion): LiveUpdate;
  /** Pass this to `segmenter.live()` to carry on later. */
  toJSON(): LiveState<'segmenter'>;
}

/** Labels uncut streams with activities. */
export interface Segmenter {
  readonly kind: 'segmenter';
  readonly activities: readonly string[];
  /** The actions of the training stream. */
  readonly actions: readonly string[];
  /** The length of time that gets one label. */
  readonly slice: number;
  /** Whether it uses the hour, and so needs times that are dates on the same clock as in training. */
  readonly timeOfDay: boolean;
  /** What it knows of its training data. A model saved by version 0.1.0 has none. */
  readonly expects?: Expectations;
  /** Labels each recording from its first start to its last end, or over the span for which it was observed. */
  segment(stream: DataInput, options?: SegmentOptions): Promise<Segmentation>;
  /** A labeller to feed as things happen: a new one, or one that carries on from a saved state. */
  live(state?: LiveState, options?: LiveOptions): LiveSegmenter;
  toJSON(): SavedModel<'segmenter'>;
}

export interface SegmentScores {
  /** The length of the slices that were scored. */
  slice: number;
  /** Over all slices, with nothing known as one more label. */
  byTime: {
    /** The share of slices with the right label. */
    accuracy: number;
    /** The mean recall of the labels that occur, so that a brief activity counts as much as a long one. */
    classAccuracy: number;
    macroF1: number;
    /** `count` is the number of slices that truly have the label. */
    labels: { label: string | null; count: number; precision: number; recall: number; f1: number }[];
    /** Slices, as confusion[true][predicted] in the order of `labels`. */
    confusion: number[][];
  };
  /** Over activities only. Two segments match if they have one label and share more than half of their joint time. */
  bySegment: SegmentMatches & { labels: (SegmentMatches & { label: string })[] };
}

export interface SegmenterEvaluation {
  folds: number;
  /** With the whole stream at hand. */
  batch: SegmentScores;
  /** From the past alone. */
  live: SegmentScores;
}
