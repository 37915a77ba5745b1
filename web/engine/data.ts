// In the worker: turns the page's description of its data into intervals.
import { type Data, type KitchenOptions, type ReadData, type ReadOptions, read, simulate } from 'tempolearn';
import { rememberLast } from './remember.js';

export interface OwnFiles {
  /** Changes whenever the files or the options do. */
  id: string;
  files: File[];
  /** `labels` is the name of one of the files. */
  options: Omit<ReadOptions, 'labels' | 'signal'> & { labels?: string };
}

export type DataSource = OwnFiles | { kitchen: KitchenOptions };

function readOwn({ files, options }: OwnFiles): Promise<ReadData> {
  const sources = files.map((file) => ({ name: file.name, content: file }));
  const labels = sources.find(({ name }) => name === options.labels);
  return read(
    sources.filter((source) => source !== labels),
    { ...options, labels },
  );
}

export const dataOf = rememberLast(
  (source: DataSource): Promise<Data | ReadData> =>
    'kitchen' in source ? simulate('kitchen', source.kitchen) : readOwn(source),
);
