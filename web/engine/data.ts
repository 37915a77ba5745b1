// In the worker: turns the page's description of its data into intervals.
import {
  type Data,
  type KitchenOptions,
  learnSignals,
  type ReadData,
  type ReadOptions,
  type ReadSeriesData,
  read,
  readSeries,
  simulate,
} from 'tempolearn';
import { rememberLast } from './remember.js';
import { SIGNAL_CUTTING } from './signals.js';

export interface OwnFiles {
  /** Changes whenever the files or the way to read them do. */
  id: string;
  files: File[];
  /** `labels` is the name of one of the files. */
  options: Omit<ReadOptions, 'labels' | 'signal'> & { labels?: string };
  /** Whether they hold numeric signals in place of intervals. It is unset until the user has said. */
  isSignals?: boolean;
}

export type DataSource = OwnFiles | { kitchen: KitchenOptions };

/** Signals as intervals, such as "speed rising", with the samples that they were cut from. */
export type SignalData = Data & { signals: ReadSeriesData };

async function readOwn({ files, options, isSignals }: OwnFiles): Promise<ReadData | SignalData> {
  const all = files.map((file) => ({ name: file.name, content: file }));
  const labels = all.find(({ name }) => name === options.labels);
  const sources = all.filter((source) => source !== labels);
  if (!isSignals) return read(sources, { ...options, labels });
  const signals = await readSeries(sources, { ...options, labels });
  return { ...(await learnSignals(signals, SIGNAL_CUTTING)).encode(signals), signals };
}

export const dataOf = rememberLast(
  (source: DataSource): Promise<Data | ReadData | SignalData> =>
    'kitchen' in source ? simulate('kitchen', source.kitchen) : readOwn(source),
);
