// Labelled recordings for the benchmarks.
import { readFileSync } from 'node:fs';
import { uniformDraws } from '../npm/support/random.js';
import { api, sharedPath } from './harness.js';

export const PUBLIC_SETS = ['auslan2', 'blocks', 'context', 'hepatitis', 'pioneer', 'skating'];

export const readPublicSet = (name) => api.read(readFileSync(sharedPath(`data/labelled/${name}.csv`)));

export const SIGNAL_SETS = ['basicmotions', 'racketsports', 'uwave', 'gunpoint'];

/** The training file and the test file. */
export const readSignalSet = (name) =>
  Promise.all(
    ['train', 'test'].map((part) => api.readSeries(readFileSync(sharedPath(`data/signals/${name}-${part}.csv`)))),
  );

export function accuracyOf(answers, { series }) {
  const labelOf = new Map(series.map(({ recording, label }) => [recording, label]));
  return answers.filter(({ recording, label }) => label === labelOf.get(recording)).length / answers.length;
}

/** Overlapping intervals, of which two in five have one of the four actions that their label favours. */
export function simulated({ recordings = 500, length = 30, labels = 5, actions = 20, seed = 1 }) {
  const uniform = uniformDraws(seed);
  const below = (count) => Math.floor(uniform() * count);
  return Array.from({ length: recordings * length }, (_, at) => {
    const recording = Math.floor(at / length);
    const label = recording % labels;
    const action = below(5) < 2 ? (7 * label + below(4)) % actions : below(actions);
    const start = 10 * (at % length) + below(10);
    return { recording, label, action, start, end: start + 1 + below(20) };
  });
}
