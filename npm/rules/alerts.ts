import type { DataInput } from '../data/types.js';
import type { AlertOptions, CoreAlert } from '../generated/bindings.js';
import { jobOf, type RunOptions, runJob, splitOptions } from '../runtime/job.js';
import { describeAlert } from './alert-words.js';
import type { RuleEngine } from './engine.js';
import type { Alert, Alerts } from './live-types.js';

const NO_SAMPLE = { count: 0, values: [] };

/** The fields that a model of format 1 lacks. */
export const NO_ALERTS = {
  alerts: {
    actions: [],
    contexts: [],
    followers: [],
    lowDurations: [],
    highDurations: [],
    longDurations: [],
    lastingShare: 0,
    silences: [],
    endShares: [],
    allSilences: NO_SAMPLE,
    startScores: NO_SAMPLE,
    durationScores: NO_SAMPLE,
    silenceScores: NO_SAMPLE,
    trainingTime: Number.NaN,
  },
  chances: { lastShares: [], indirectShares: [], common: [], followUps: [] },
};

export function describeAlerts(engine: RuleEngine, alerts: CoreAlert[]): Alert[] {
  return alerts.map((alert) => describeAlert(alert, engine.lexicon));
}

export async function findAlerts(
  engine: RuleEngine,
  data: DataInput,
  given: AlertOptions & RunOptions = {},
): Promise<Alerts> {
  const { core } = engine;
  const [run, options] = splitOptions(given);
  const { dataset, warnings } = await engine.input.prepare(core, data);
  const found = await runJob(jobOf(core, core.findAlerts(engine.predictor(), dataset, options)), run);
  // Not enumerable, so that the list equals a live predictor's.
  return Object.defineProperty(describeAlerts(engine, found), 'warnings', { value: warnings }) as Alerts;
}
