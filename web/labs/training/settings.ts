import { computed } from '@preact/signals';
import { windowOptions } from '../../engine/window.js';
import { dataSource, kitchen, ownSource, selection } from '../../state/data.js';
import { defineSettings, flag, numeric, place } from '../../state/setting.js';
import { windowSetting } from '../../state/window.js';
import { texts } from '../../texts/training.js';
import type { Query } from './engine/query.js';

/** Few enough that a slider answers at once on a slow laptop. */
const PATTERN_BUDGET = 3000;

export const settings = defineSettings('training', {
  lambda: numeric(texts.lambda, 0.05, [0, 0.002, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1]),
  gamma: numeric(texts.gamma, 0.001, [0.0001, 0.001, 0.01, 0.1, 0.3, 1, 3]),
  theta: numeric(texts.theta, 0.1, [0, 0.002, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5]),
  size: numeric(texts.size, 3, [1, 2, 3]),
  tuned: flag(texts.tuned, false),
  // The sliders' starting values suit the kitchen. Other data may need another window, and starts out tuned.
  ownWindow: windowSetting(),
  ownTuned: flag(texts.tuned, true),
  /** An index into the predictions. */
  recording: place(texts.why.recording),
  round: place(),
});

export const chosenRecording = selection(settings.recording);
export const chosenRound = selection(settings.round);

export const tuning = () => (ownSource.value ? settings.ownTuned : settings.tuned);

/** Those that have a control for the data in use. */
export function settingsInUse() {
  const { tuned, ownTuned, ownWindow, ...always } = settings;
  return [...Object.values(always), tuning(), ...(ownSource.value ? [ownWindow] : Object.values(kitchen))];
}

export const manualQuery = computed<Query>(() => ({
  source: dataSource.value,
  options: {
    tune: false,
    maxSize: settings.size.value,
    maxPatterns: PATTERN_BUDGET,
    ...(ownSource.value && windowOptions(settings.ownWindow.value)),
    lambda: settings.lambda.value,
    gamma: settings.gamma.value,
    theta: settings.theta.value,
  },
}));

/** Tuned, it is what `tempolearn evaluate` does with no options. */
export const query = computed<Query>(() =>
  tuning().value ? { source: dataSource.value, options: {} } : manualQuery.value,
);
