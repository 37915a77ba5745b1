import type { Expectations } from '../data/expectations.js';
import type { Attributes, DataInput, Interval } from '../data/types.js';
import type {
  AlertOptions,
  LivePredictorOptions,
  RuleOptions,
  RulePredictOptions,
  Variation,
} from '../generated/bindings.js';
import type { LiveFeed, LiveQuestion } from '../live/types.js';
import type { RunOptions } from '../runtime/job.js';
import type { SavedModel } from '../runtime/saved-model.js';
import type { Alert, Alerts, LivePredictorState } from './live-types.js';

export type * from './live-types.js';

/**
 * How rules combine. `ordered`: the first rule that fires decides. `additive`: each rule that fires makes some outcomes
 * more or less likely. `paper`: the set of rules that fire is looked up in a table.
 */
export type ChooserName = 'ordered' | 'additive' | 'paper';

/** An interval that is expected to start. */
export interface ExpectedInterval {
  action: string;
  attributes?: Attributes;
}

/** What may start at one moment. */
export interface Outcome {
  /** Usually one. None at the end of a recording, or where no target starts. */
  intervals: ExpectedInterval[];
  /** Set for the end of the recording, which only models with `ends` predict. */
  end?: true;
  /** For example `speech "play"`. */
  text: string;
  probability: number;
  /** The median of the wait for it. */
  delay?: number;
}

/** How long it is until a target starts: the median, and the middle 80%. */
export interface Wait {
  median: number;
  low: number;
  high: number;
}

/** A condition as a tree. */
export interface RuleTree {
  type: 'and' | 'or' | 'not' | 'test';
  /** The connective, or the test in logic. */
  label: string;
  /** All of this branch in English. */
  text: string;
  children: RuleTree[];
  /** In a candidate or its parents: set on the test that breeding added, removed or passed on. */
  changed?: true;
}

export interface Rule {
  /** The whole rule as an English sentence. */
  text: string;
  /** The same in logic. */
  logic: string;
  /** The condition; missing where the rule always fires. */
  tree?: RuleTree;
  /** What each variable in `logic` and `tree` stands for, such as `{ name: 'a', text: 'the latest card' }`. */
  variables: { name: string; text: string }[];
  /** The outcome that it predicts or moves most, in words. `X` in a rule that speaks of any action. */
  output: string;
  /** Set where the output is not one fixed outcome, but takes a value from the history. */
  copies?: true;
  /** At how many training points it fired. In an ordered model, only those that no earlier rule took. */
  fired: number;
  /** At how many of those its output came. */
  right: number;
  /** In an additive model: what it adds to the logarithm of its output's odds. */
  weight?: number;
  /** For a weighted rule that may move several outcomes: each of them, the most affected first. */
  effects?: RuleEffect[];
}

export interface RuleEffect extends Pick<Outcome, 'intervals' | 'text' | 'end'> {
  /** What the rule adds to the logarithm of the outcome's odds. */
  weight: number;
  /** How often the outcome came where the rule fired in training, and how often the other rules alone expect it. */
  count: number;
  expected: number;
}

/** A rule for when the next target starts. */
export interface WaitRule extends Pick<Rule, 'text' | 'logic' | 'tree' | 'variables' | 'fired'> {
  /** What it adds to ln(1 + the median wait). */
  weight: number;
  /** The waits in training where it fired. */
  wait: Wait;
}

/** A row of the context chooser's table. */
export interface RuleContext {
  /** Indices of the rules that fire. In an ordered model, the first that does. */
  rules: number[];
  /** How often it arose in training. */
  count: number;
  /** What followed, commonest first. Each `probability` is the plain share `count / context.count`. */
  outcomes: (Outcome & { count: number })[];
}

/** A rule that took part in a prediction. */
export interface RuleFiring {
  rule: Rule;
  /** The intervals that its variables stood for, as known then: `end` is missing for one that had not ended. */
  bindings: { variable: string; interval: Omit<Interval, 'end'> & { end?: number } }[];
  /** For a rule that speaks of any action: the one that it fired for. */
  action?: string;
  /** For a weighted rule: about how much it added to the logarithm of the probability of the outcome explained. */
  influence?: number;
}

/** What a model expects next, and why. */
export interface Expectation {
  /** Likeliest first; never empty. */
  outcomes: Outcome[];
  /** The latest start or end in the history, if there is one. */
  now?: number;
  /** Missing where there is no history, and in models of format 1. */
  wait?: Wait;
  /** The wait rules that fired. */
  waitBecause?: WaitRule[];
  /** The text of the outcome that `because` explains. */
  about: string;
  /** The rules behind it. Of weighted rules at most 20: those in its favour, then those against, the strongest first. */
  because: RuleFiring[];
  /** Only from a live predictor whose events lack an attribute that the model uses. */
  warnings?: string[];
}

export interface RulePrediction {
  recording?: string;
  time: number;
  /** Likeliest first; never empty. */
  outcomes: Outcome[];
  /** From the latest start or end until `time`, as predicted. Missing where there is no history. */
  wait?: Wait;
  /** What did start. */
  actual: Pick<Outcome, 'intervals' | 'text' | 'end'>;
  /** Whether that was the likeliest outcome. */
  hit: boolean;
}

export interface RuleScores {
  /** Share of points whose likeliest outcome was exactly the true one. */
  hitRate: number;
  /** Mean probability given to the true outcome. */
  accuracy: number;
  /** Share of points at which the true outcome had any probability before smoothing. */
  coverage: number;
  /** Mean of -ln(probability of the true outcome), smoothed. */
  logLoss: number;
}

/** A model's predictions for a stream, and how good they were. */
export interface RuleEvaluation extends RuleScores {
  /** How many prediction points the stream has. */
  points: number;
  /** Mean of |ln(1 + median said) − ln(1 + true wait)|. Missing where no point has a wait. */
  waitError?: number;
  /** Share of true waits that lay from `low` to `high`. */
  waitCoverage?: number;
  /** A sentence for each way in which the data does not suit the model. */
  warnings: string[];
  /** The scores of a variable-order Markov model, and of the overall frequencies, from the same training data. */
  baselines: { markov: RuleScores & { order: number }; guessing: RuleScores & { waitError?: number } };
  /** One for each point, by recording and time. Made when first read. */
  readonly predictions: RulePrediction[];
  /** The reasons at the prediction with this index, for the outcome with this text or action, or else the likeliest. */
  explain(index: number, outcome?: string | Pick<Outcome, 'text'>): Expectation;
}

export interface PredictOptions extends RulePredictOptions, Omit<RunOptions, 'workers'> {}

export interface LearnOptions
  extends Omit<RuleOptions, ListOption>,
    Partial<Record<ListOption, string | string[]>>,
    RunOptions {
  /**
   * Seconds after which the search stops, and the best model so far is returned. The result then depends on the
   * machine's speed, and one core is used.
   */
  timeLimit?: number;
}

type ListOption = 'target' | 'outputs' | 'ignore';

/** Follows recordings as they happen. A question with no time is about the moment just after the latest event. */
export interface LivePredictor extends LiveFeed {
  /** What comes next, from what happened before `time`. Its `wait` and each `delay` are the time still to go. */
  predict(time?: number | Date, options?: LiveQuestion): Expectation;
  /** The probability that an action starts within this long of `time`, whatever else starts first. */
  chance(action: string, within: number, time?: number | Date, options?: LiveQuestion): number;
  /** The alerts up to `time` that it has not given yet: of one recording, or else of all. */
  alerts(time?: number | Date, options?: LiveQuestion): Alert[];
  /** Pass this to `model.live()` to carry on later. */
  toJSON(): LivePredictorState;
}

export interface RuleModel {
  readonly kind: 'rules';
  readonly chooser: ChooserName;
  /** How many of the latest intervals of its kind a variable can reach. */
  readonly horizon: number;
  /** The actions that it predicts; empty for all. */
  readonly targets: string[];
  /** The last rule always fires, but with the paper's chooser. Weighted rules are listed by how much they help. */
  readonly rules: Rule[];
  /** For more than 20 weighted rules: the hit rate on the training data of the first 20 alone, and of all. */
  readonly firstRules?: { count: number; hitRate: number; hitRateOfAll: number };
  /** The rules for when, listed by how much they help. */
  readonly waitRules: WaitRule[];
  /** What its owner should know about what was learnt. */
  readonly warnings: string[];
  /** What the training data was like. Models of format 1 do not say. */
  readonly expects?: Expectations;
  /** Weighted rules that take over where a stream runs several things at once and training ran one at a time. */
  readonly overlapRules: Rule[];
  /** The context chooser's table. An additive model has none. */
  readonly contexts: RuleContext[];
  /** False if training found nothing better than the overall frequencies. */
  readonly beatsGuessing: boolean;
  /** The share of an additive model's prediction that comes from the Markov model: 0 but in models of format 1. */
  readonly markovShare: number;
  /** Predicts at every point of a stream from its past alone, and scores the predictions. */
  predict(data: DataInput, options?: PredictOptions): Promise<RuleEvaluation>;
  /** A predictor to feed as things happen: a new one, or one that carries on from a saved state. */
  live(state?: LivePredictorState, options?: LivePredictorOptions): LivePredictor;
  /** What is out of the ordinary in a stream, in order of time: the alerts that a live predictor would have raised. */
  alerts(data: DataInput, options?: AlertOptions & Omit<RunOptions, 'workers'>): Promise<Alerts>;
  toJSON(): SavedModel<'rules'>;
}

/** A rule in the population. */
export interface Candidate extends Pick<Rule, 'text' | 'tree' | 'output' | 'fired'> {
  /** How it came about. A `survivor` is one of the fittest of the generation before. */
  variation: Variation;
  /** The conditions that it was bred from: two for a crossover, of which the second gave one test. */
  parents: Pick<Rule, 'text' | 'tree'>[];
  /** The fitness that the model would have with this rule in it. In a list, one that only repeats the list gets 0. */
  fitness: number;
  /** By how many nats the rule would shorten the model's description of the data. Below 0, it costs more than it saves. */
  gain: number;
  /** Whether it joined the model in this generation. */
  adopted: boolean;
}

/** The population after one generation. Fitness is at most 1, and higher is better. */
export interface Generation {
  /** Which search this is part of, from 0. */
  restart: number;
  /** What the search is evolving rules for. */
  chooser: ChooserName;
  /** From 0, the random first population, in each search. */
  generation: number;
  bestFitness: number;
  meanFitness: number;
  /** Of every individual. In the default search, of the best model so far and of the model with each candidate. */
  fitness: Float64Array;
  /** The number of tests in the best individual, and in the average one. */
  bestSize: number;
  meanSize: number;
  /** Fittest first; about 100 of a larger population. The paper's chooser gives none. */
  candidates: Candidate[];
}

/** Evolution that advances only when asked. Run to its end, it gives the same model as `learnRules`. */
export interface Evolution {
  /** Breeds one generation. Resolves with nothing once evolution has finished. */
  next(): Promise<Generation | undefined>;
  /** The best model so far, with its rules' counts on the training data; the final one after the end. */
  best(): Promise<RuleModel>;
  /** Frees the population at once, rather than at the next garbage collection. */
  cancel(): void;
}
