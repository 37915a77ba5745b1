// In the worker: cuts models, predictions and streams down to the plain data that a screen shows.
import type { Data, Expectation, Interval, Outcome, RuleEvaluation, RuleModel } from 'tempolearn';
import { extentOf, recordingsOf } from '../engine/views.js';
import { reasonOf } from './reasons.js';

const MOST_RULES = 30;
const MOST_OUTCOMES = 5;
/** Less would be written as 0%. */
const LEAST_PROBABILITY = 0.005;
const MOST_REPLAYED = 1000;

/** The paper's method keeps rules that never fire and contexts that nothing followed. Those say nothing, and go. */
export function summaryOf({ chooser, rules: all, contexts, waitRules, warnings }: RuleModel) {
  const rules = all.filter(({ fired }) => chooser !== 'paper' || fired > 0);
  const renumbered = (indices: number[]) => indices.map((at) => rules.indexOf(all[at])).filter((at) => at >= 0);
  return {
    chooser,
    ruleCount: rules.length,
    idleCount: all.length - rules.length,
    rules: rules.slice(0, MOST_RULES),
    contexts: contexts
      .filter(({ outcomes }) => outcomes.length > 0)
      .slice(0, MOST_RULES)
      .map((context) => ({ ...context, rules: renumbered(context.rules) })),
    waits: waitRules.slice(0, MOST_RULES).map(({ text }) => text),
    warnings,
  };
}

export type ModelSummary = ReturnType<typeof summaryOf>;

/** The probability that each action is among those that start next, the likeliest first. */
export type Chances = Map<string, number>;

function chancesOf(outcomes: Outcome[]): Chances {
  const chances: Chances = new Map();
  for (const { intervals, probability } of outcomes) {
    for (const action of new Set(intervals.map((interval) => interval.action))) {
      chances.set(action, (chances.get(action) ?? 0) + probability);
    }
  }
  return new Map([...chances].sort(([, a], [, b]) => b - a));
}

/** A model lists only its likeliest outcomes. This is the probability of all the others. */
export const unlistedOf = (outcomes: Outcome[]) => outcomes.reduce((left, { probability }) => left - probability, 1);

export function forecastOf(expectation: Expectation) {
  const { outcomes, wait } = expectation;
  const likely = outcomes.filter(({ probability }, at) => at === 0 || probability >= LEAST_PROBABILITY);
  return {
    outcomes: likely.slice(0, MOST_OUTCOMES),
    chances: chancesOf(outcomes),
    ending: outcomes.find(({ end }) => end)?.probability,
    unlisted: unlistedOf(outcomes),
    // Nothing comes after the end, so there is no wait for it.
    wait: outcomes[0].end ? undefined : wait,
    reason: reasonOf(expectation),
  };
}

export type Forecast = ReturnType<typeof forecastOf>;

export function hitRatesOf({ hitRate, baselines }: RuleEvaluation) {
  return { rules: hitRate, markov: baselines.markov.hitRate, guessing: baselines.guessing.hitRate };
}

export type HitRates = ReturnType<typeof hitRatesOf>;

export interface Replayed {
  name: string;
  rows: Interval[];
  /** What is added to its times, so that several recordings follow one another from 0. */
  shift: number;
  /** A time in the pause after it, if there are several and this one is replayed whole. */
  over?: number;
}

/** The first recordings, each in order. */
export function replayedOf(data: Data) {
  const replayed: Replayed[] = [];
  let [room, free] = [MOST_REPLAYED, 0];
  const recordings = recordingsOf(data);
  const areSeveral = recordings.length > 1;
  for (const { name, intervals } of recordings) {
    if (room === 0) break;
    const rows = intervals.toSorted((a, b) => a.start - b.start).slice(0, room);
    const [from, to] = extentOf(rows);
    const [shift, pause] = [areSeveral ? free - from : 0, (to - from) / rows.length];
    const over = areSeveral && rows.length === intervals.length ? to + shift + pause / 2 : undefined;
    replayed.push({ name, rows, shift, over });
    room -= rows.length;
    free = to + shift + pause;
  }
  return replayed;
}

/** Those recordings as one stream. Times that have been shifted are no longer dates, but still hours and minutes. */
export function excerptOf(data: Data) {
  const replayed = replayedOf(data);
  const rows = replayed.flatMap(({ rows, shift }) =>
    rows.map((row) => ({ ...row, start: row.start + shift, end: row.end + shift })),
  );
  return { rows, axis: { dates: data.dates && recordingsOf(data).length === 1, clock: data.dates } };
}

/** The times at which something starts or ends, and the usual `pace` from one to the next. */
export function momentsOf(rows: readonly Interval[]) {
  const moments = [...new Set(rows.flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  const gaps = moments.slice(1).map((time, at) => time - moments[at]);
  return { moments, pace: gaps.sort((a, b) => a - b).at(gaps.length / 2) ?? 1 };
}
