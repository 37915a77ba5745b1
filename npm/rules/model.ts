import type { Expectations } from '../data/expectations.js';
import { intervalAt } from '../data/from-core.js';
import { UNNAMED_RECORDING } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { Core, CoreRuleEvaluation, CoreRuleModel, Dataset } from '../generated/bindings.js';
import { TempolearnError } from '../runtime/error.js';
import type { Handle } from '../runtime/handles.js';
import { jobOf, runJob, splitOptions } from '../runtime/job.js';
import { seal } from '../runtime/saved-model.js';
import { findAlerts } from './alerts.js';
import { RuleEngine } from './engine.js';
import { type Lexicon, waitAt } from './lexicon.js';
import { livePredictorOf } from './live.js';
import { describeContexts } from './rule-words.js';
import type { ChooserName, PredictOptions, RuleEvaluation, RuleModel, RulePrediction } from './types.js';

/** The core's kListedRules. */
const LISTED_RULES = 20;

function listPredictions(lexicon: Lexicon, raw: CoreRuleEvaluation, { recordings }: Dataset): RulePrediction[] {
  const { forecasts, actual } = raw;
  return Array.from(raw.times, (time, point) => {
    const [recording, wait] = [recordings[raw.recordings[point]], waitAt(forecasts, point)];
    const prediction: RulePrediction = {
      time,
      outcomes: lexicon.forecast(forecasts, point),
      actual: lexicon.outcome(actual[point]),
      hit: forecasts.outcomes[forecasts.offsets[point]] === actual[point],
    };
    if (wait) prediction.wait = wait;
    if (recording !== UNNAMED_RECORDING) prediction.recording = recording;
    return prediction;
  });
}

function outcomeNamed(lexicon: Lexicon, outcome: string | { text: string }): number {
  const name = typeof outcome === 'string' ? outcome : outcome?.text;
  const index = lexicon.find(name);
  if (index >= 0) return index;
  throw new TempolearnError(
    'invalid-option',
    `The model has no outcome "${name}". Give the text of one that it predicts.`,
  );
}

async function evaluate(engine: RuleEngine, data: DataInput, given: PredictOptions): Promise<RuleEvaluation> {
  const { core, predictor, model } = engine;
  const [run, options] = splitOptions(given);
  const { dataset, warnings } = await engine.input.prepare(core, data);
  const raw = await runJob(jobOf(core, core.evaluateRules(predictor(), dataset, options)), run);
  const lexicon = engine.lexicon.with(raw.forecasts);
  const hasWaits = !Number.isNaN(raw.waitError);
  let predictions: RulePrediction[] | undefined;
  let points: Handle<'PointList'> | undefined;
  return {
    ...raw.scores,
    ...(hasWaits && { waitError: raw.waitError, waitCoverage: raw.waitCoverage }),
    points: raw.times.length,
    warnings,
    baselines: {
      markov: { ...raw.markov, order: model.markov.order },
      guessing: { ...raw.guessing, ...(hasWaits && { waitError: raw.guessingWaitError }) },
    },
    get predictions() {
      predictions ??= listPredictions(lexicon, raw, dataset);
      return predictions;
    },
    explain(index, outcome) {
      points ??= core.listRulePoints(predictor(), dataset);
      // A list's `map` passes an index as the second argument.
      const about = outcome === undefined || typeof outcome === 'number' ? -1 : outcomeNamed(lexicon, outcome);
      return engine.expectation(core.explainByRules(predictor(), points, index, about, options), (at) => {
        const { end, ...started } = intervalAt(dataset, at);
        return end < raw.times[index] || lexicon.outcome(raw.actual[index]).end ? { ...started, end } : started;
      });
    },
  };
}

function warningsOf({ overall, beatsGuessing }: CoreRuleModel, lexicon: Lexicon): string[] {
  if (overall.counts.length === 1) {
    return [
      `The only outcome in this data is ${lexicon.outcome(0).text}, so there is nothing to learn about what comes next, ` +
        'and a hit rate of 100% means nothing. Only the waits say something.',
    ];
  }
  return beatsGuessing
    ? []
    : ['Nothing beats guessing: no rule predicts this data better than its overall frequencies do.'];
}

export function ruleModelOf(core: Core, model: CoreRuleModel, expects?: Expectations): RuleModel {
  const engine = new RuleEngine(core, model, expects);
  const { rules, overlapRules, waitRules, lexicon } = engine;
  const [hitRate, hitRateOfAll] = Array.from(model.usual.hitRates);
  return {
    kind: 'rules',
    chooser: model.usual.chooser as ChooserName,
    horizon: model.vocabulary.horizon,
    targets: [...model.vocabulary.targets],
    rules,
    ...(hitRate !== undefined && { firstRules: { count: LISTED_RULES, hitRate, hitRateOfAll } }),
    overlapRules,
    waitRules,
    warnings: warningsOf(model, lexicon),
    expects,
    contexts: describeContexts(model.usual, lexicon),
    beatsGuessing: model.beatsGuessing,
    markovShare: model.usual.markovShare,
    predict: (data, options = {}) => evaluate(engine, data, options),
    live: (state, options) => livePredictorOf(engine, state, options),
    alerts: (data, options) => findAlerts(engine, data, options),
    toJSON: () => ({ ...seal('rules', model), ...(expects && { expects: structuredClone(expects) }) }),
  };
}
