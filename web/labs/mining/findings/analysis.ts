// In the worker: runs the test that the screen asks for.
import {
  type ChanceOptions,
  contrastPatterns,
  type Data,
  type ResponseOptions,
  responses,
  surprisingPatterns,
} from 'tempolearn';
import { type DataSource, dataOf } from '../../../engine/data.js';
import { rememberLast } from '../../../engine/remember.js';
import type { Run } from '../../../engine/service.js';
import { recordingsOf } from '../../../engine/views.js';

export type Analysis = { source: DataSource; shuffle: number } & (
  | {
      question: 'contrast' | 'surprise';
      options: Pick<ChanceOptions, 'maxSize' | 'window' | 'windowFactor' | 'tolerance'>;
    }
  | { question: 'responses'; options: ResponseOptions }
);

/** Deals the recordings' labels out again. Lehmer's generator makes a seed give the same deal everywhere. */
function withShuffledLabels(data: Data, seed: number): Data {
  const recordings = recordingsOf(data);
  let state = seed;
  const draw = () => {
    state = (state * 48_271) % (2 ** 31 - 1);
    return state;
  };
  const dealt = recordings.map(({ label }) => ({ label, rank: draw() })).sort((a, b) => a.rank - b.rank);
  return {
    intervals: recordings.flatMap(({ intervals }, at) => intervals.map((row) => ({ ...row, label: dealt[at].label }))),
  };
}

export const analysed = rememberLast(async ({ question, source, shuffle, options }: Analysis, run: Run) => {
  const given = await dataOf(source);
  const data = shuffle > 0 ? withShuffledLabels(given, shuffle) : given;
  switch (question) {
    case 'contrast':
      return { question, data, result: await contrastPatterns(data, { ...options, ...run }) };
    case 'surprise':
      return { question, data, result: await surprisingPatterns(data, { ...options, ...run }) };
    case 'responses':
      return { question, data, result: await responses(data, { ...options, ...run }) };
  }
});
