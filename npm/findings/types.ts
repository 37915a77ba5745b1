import type { ConfidenceInterval, Latency, Matching } from '../generated/bindings.js';
import type { MiningResult } from '../patterns/mine.js';
import type { Settings } from '../patterns/request.js';
import type { MinedPattern } from '../patterns/types.js';

export interface TestedPatterns<Item extends MinedPattern> extends MiningResult<Item> {
  /** How many patterns have a `p` of at most 0.05. They come first. */
  significant: number;
}

export interface ContrastPattern extends MinedPattern {
  /** The support that parts the labels best. */
  cut: number;
  /** For each label, how many of its cases have a support of at least `cut`. */
  counts: Record<string, number>;
  /** The same as shares of its cases. */
  shares: Record<string, number>;
  /** Their 95% intervals. */
  shareIntervals: Record<string, ConfidenceInterval>;
  /** The label that stands out most. */
  label: string;
  /** That label's share. */
  inside: number;
  /** The share of all other cases. */
  outside: number;
  /** `inside - outside`, from -1 to 1: negative if it is the label's lack of the pattern that tells. */
  effect: number;
  /** At 95%. It does not allow for the pattern and the cut having been picked as the best. */
  effectInterval: ConfidenceInterval;
  /** Whether the labels differ in the pattern at all; corrected for all the patterns and cuts that were tried. */
  p: number;
  /**
   * For two or more actions: whether the labels differ in it beyond what the rates of those actions explain. It is
   * corrected too, and never below `p`.
   */
  arrangementP?: number;
  /** Where the result has `matched`: whether these counts are of the matched parts or of the whole recordings. */
  basis?: 'matched' | 'whole';
}

export interface ContrastResult extends TestedPatterns<ContrastPattern> {
  /** How many patterns have an `arrangementP` of at most 0.05. */
  arranged: number;
  /** For each label, how many cases the test rests on. A case is a recording, or a group that has only one label. */
  cases: Record<string, number>;
  shuffles: number;
  /** What was left out because some labels were watched for longer than others. */
  matched?: Matching;
  /** The same in words. */
  matching?: string;
}

/** What the copies that stand for chance have in common with the data. */
export interface NullModel {
  /** All of this in words. */
  text: string;
  /** Sets of actions that happen one at a time. */
  sequences: string[][];
  /** The actions that cannot follow themselves. */
  neverRepeated: string[];
  /** Actions that always lie within the intervals of others, as a dependent tier does. */
  dependants: { actions: string[]; within: string[] }[];
  /** Actions that label the very same intervals as others do. */
  twins: string[];
  /** How many long silences were taken for breaks in observing. */
  breaks: number;
  /** Where all actions grow busier and quieter together: the length of the blocks within which they were moved. */
  blockLength?: number;
}

export interface SurprisingPattern extends MinedPattern {
  direction: 'more' | 'rarer';
  /** Its instances in the data, and their mean number in the copies. */
  count: number;
  expectedCount: number;
  /** Its mean support in the copies. */
  expectedSupport: number;
  /** `meanSupport / expectedSupport`, and its 95% interval. Both are missing if no copy has the pattern. */
  ratio?: number;
  ratioInterval?: ConfidenceInterval;
  /** How many standard deviations it stands above the copies, or below them if negative. */
  score: number;
  /** Corrected for all the patterns that were tried. */
  p: number;
  /** Where its two actions avoid each other: their overlaps of every kind, which `p` may then rest on. */
  overlaps?: { count: number; expectedCount: number };
}

export interface SurpriseResult extends TestedPatterns<SurprisingPattern> {
  nullModel: NullModel;
  copies: number;
}

/** How often one action was answered by another. */
export interface ResponseCounts {
  /** How many intervals the given action has. */
  opportunities: number;
  /** How many of them the target answered. */
  count: number;
  /** The mean count in the copies. */
  expected: number;
  /** `count / opportunities`, and its 95% interval. */
  probability: number;
  probabilityInterval: ConfidenceInterval;
  /** The median, the shortest and the longest. Missing if the count is 0. */
  latency?: Latency;
}

export interface ResponsePair extends ResponseCounts {
  given: string;
  target: string;
  /** Yule's Q, from -1 (never) through 0 (as by chance) to 1 (always), and its 95% interval. */
  q: number;
  qInterval: ConfidenceInterval;
  /** How many standard deviations the count stands above the copies, or below them if negative. */
  score: number;
  /** Corrected for all the pairs that were tried. */
  p: number;
  /** Each response's, in rising order. */
  latencies: number[];
  /** Where the data has two labels or more. */
  byLabel?: Record<string, ResponseCounts>;
  /** Whether the labels differ in it beyond what the rates of the two actions explain; corrected for all the pairs. */
  differenceP?: number;
}

export interface ResponsesResult {
  /** How many pairs have a `p` of at most 0.05. They come first. */
  significant: number;
  /** Where the data has two labels or more: how many pairs have a `differenceP` of at most 0.05. */
  differing?: number;
  /** 'seconds', where the data says so. */
  unit?: 'seconds';
  nullModel: NullModel;
  copies: number;
  /** The options that were set. */
  settings: Settings;
  /** Those that occur in the data or by chance, the most surprising first. */
  pairs: ResponsePair[];
}
