import type { Data, ReadSeriesData, SignalEncoder, TrainOptions } from 'tempolearn';
import { type DataSource, dataOf } from '../../../engine/data.js';
import { activitiesOf, recordingsOf } from '../../../engine/views.js';
import { texts } from '../../../texts/training.js';

export interface Query {
  source: DataSource;
  options: Pick<
    TrainOptions,
    'tune' | 'maxSize' | 'maxPatterns' | 'window' | 'windowFactor' | 'lambda' | 'gamma' | 'theta'
  >;
}

/** More activities than this would be unreadable in a matrix. The model still learns all of them. */
export const MOST_CLASSES_SHOWN = 10;

/** Signals are trained on as they are, so that a model cuts them by thresholds from its own training recordings. */
type Examples = Data | ReadSeriesData;

export async function examplesOf(source: DataSource): Promise<Examples> {
  const data = await dataOf(source);
  if (activitiesOf(recordingsOf(data)) < 2) throw new Error(texts.needsLabels);
  return 'signals' in data ? data.signals : data;
}

export function partOf(examples: Examples, isWanted: (recording: string) => boolean): Examples {
  const wanted = ({ recording = '' }) => isWanted(recording);
  if ('series' in examples) return { ...examples, series: examples.series.filter(wanted) };
  return { ...examples, intervals: examples.intervals.filter(wanted), recordings: examples.recordings?.filter(wanted) };
}

/** Signals need the encoder. */
export const intervalsOf = (examples: Examples, encoder?: SignalEncoder): Data =>
  'series' in examples ? (encoder as SignalEncoder).encode(examples) : examples;
