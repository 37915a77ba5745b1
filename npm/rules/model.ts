import { intervalAt } from '../data/from-core.js';
import { toDataset, UNNAMED_RECORDING } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { Core, CoreRuleEvaluation, CoreRuleModel, Dataset } from '../generated/bindings.js';
import type { Handle } from '../runtime/handles.js';
import { jobOf, runJob, splitOptions } from '../runtime/job.js';
import { seal } from '../runtime/saved-model.js';
import { findAlerts } from './alerts.js';
import { RuleEngine } from './engine.js';
import { Lexicon } from './lexicon.js';
import { livePredictorOf } from './live.js';
import { describeContexts } from './rule-words.js';
import type { ChooserName, PredictOptions, RuleEvaluation, RuleModel, RulePrediction } from './types.js';

function listPredictions(model: CoreRuleModel, raw: CoreRuleEvaluation, { recordings }: Dataset): RulePrediction[] {
  const { forecasts, actual } = raw;
  const lexicon = new Lexicon(model, forecasts);
  return Array.from(raw.times, (time, point) => {
    const recording = recordings[raw.recordings[point]];
    const prediction: RulePrediction = {
      time,
      outcomes: lexicon.forecast(forecasts, point),
      actual: lexicon.outcome(actual[point]),
      hit: forecasts.outcomes[forecasts.offsets[point]] === actual[point],
    };
    if (recording !== UNNAMED_RECORDING) prediction.recording = recording;
    return prediction;
  });
}

async function evaluate(engine: RuleEngine, data: DataInput, given: PredictOptions): Promise<RuleEvaluation> {
  const { core, predictor, model } = engine;
  const [run, options] = splitOptions(given);
  const dataset = toDataset(core, engine.known.fitAll(data), { attributes: true });
  const raw = await runJob(jobOf(core, core.evaluateRules(predictor, dataset, options)), run);
  let predictions: RulePrediction[] | undefined;
  let points: Handle<'PointList'> | undefined;
  return {
    ...raw.scores,
    points: raw.times.length,
    baselines: { markov: { ...raw.markov, order: model.markov.order }, guessing: raw.guessing },
    get predictions() {
      predictions ??= listPredictions(model, raw, dataset);
      return predictions;
    },
    explain(index) {
      points ??= core.listRulePoints(predictor, dataset);
      return engine.expectation(core.explainByRules(predictor, points, index, -1, options), (at) => {
        const { end, ...started } = intervalAt(dataset, at);
        return end < raw.times[index] ? { ...started, end } : started;
      });
    },
  };
}

export function ruleModelOf(core: Core, saved: CoreRuleModel): RuleModel {
  const engine = new RuleEngine(core, saved);
  const { model, rules, overlapRules } = engine;
  return {
    kind: 'rules',
    chooser: model.usual.chooser as ChooserName,
    horizon: model.vocabulary.horizon,
    targets: [...model.vocabulary.targets],
    rules,
    overlapRules,
    contexts: describeContexts(model.usual, new Lexicon(model)),
    beatsGuessing: model.beatsGuessing,
    markovShare: model.usual.markovShare,
    predict: (data, options = {}) => evaluate(engine, data, options),
    live: (state, options) => livePredictorOf(engine, state, options),
    alerts: (data, options) => findAlerts(engine, data, options),
    toJSON: () => seal('rules', model),
  };
}
