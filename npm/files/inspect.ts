import { toDataset } from '../data/to-core.js';
import type { TimeReading } from '../data/types.js';
import type { Dataset } from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import type { ReadOptions } from './common/options.js';
import type { ReadSummary, Source } from './common/types.js';
import { readEither } from './either.js';
import { standInFor } from './labels/signals.js';

/** What `inspect` says of a data set. */
export interface Inspection extends ReadSummary {
  /** Each action, the commonest first, with its number of intervals and their mean length. */
  byAction: { action: string; intervals: number; meanLength: number }[];
  /** Each label, the commonest first, with its number of recordings. */
  byLabel: { label: string; recordings: number }[];
  /** How many different groups there are. */
  groups: number;
  /** How many intervals have no length. */
  instants: number;
  /** How many repeat another's recording, action, start and end. Mining counts those once. */
  duplicates: number;
  /** The first start. */
  start: number;
  /** The last end. */
  end: number;
  /** Whether times are dates, as seconds since 1970. */
  dates: boolean;
  /** Set if the files are tables of numeric signals: each with its number of samples. There are then no intervals. */
  signals?: { name: string; samples: number }[];
  /** How times that can be read in several ways were read, if there were any. */
  reading?: TimeReading;
}

function describe(dataset: Dataset): Omit<Inspection, keyof ReadSummary | 'reading'> {
  const { recording, action, start, end } = dataset;
  const totals = dataset.actions.map((name) => ({ action: name, intervals: 0, length: 0 }));
  const counts = { instants: 0, duplicates: 0, start: Number.POSITIVE_INFINITY, end: Number.NEGATIVE_INFINITY };
  for (let at = 0; at < start.length; at++) {
    totals[action[at]].intervals++;
    totals[action[at]].length += end[at] - start[at];
    if (end[at] === start[at]) counts.instants++;
    const isAlike = start[at] === start[at - 1] && end[at] === end[at - 1] && action[at] === action[at - 1];
    if (isAlike && recording[at] === recording[at - 1]) counts.duplicates++;
    counts.start = Math.min(counts.start, start[at]);
    counts.end = Math.max(counts.end, end[at]);
  }
  const byLabel = dataset.labels.map((label) => ({ label, recordings: 0 }));
  for (const label of dataset.label) if (label >= 0) byLabel[label].recordings++;
  return {
    byAction: totals
      .map(({ length, ...rest }) => ({ ...rest, meanLength: length / rest.intervals }))
      .sort((a, b) => b.intervals - a.intervals),
    byLabel: byLabel.sort((a, b) => b.recordings - a.recordings),
    groups: dataset.groups.length,
    ...counts,
    dates: dataset.dates,
  };
}

/**
 * Reads as `read` does, or for signals as `readSeries` does, and says what was understood: shape, columns, counts, and
 * anything merged or left out.
 */
export async function inspect(sources: Source | readonly Source[], options?: ReadOptions): Promise<Inspection> {
  const data = await readEither(sources, options);
  const core = await loadCore();
  const reading = data.reading && { reading: data.reading };
  if (!('series' in data)) return { ...data.summary, ...describe(await toDataset(core, data)), ...reading };
  const { series, dates, warnings, files } = data;
  const dataset = await toDataset(core, { intervals: series.map(standInFor), dates });
  const samples = new Map<string, number>();
  for (const { name, times } of series) samples.set(name, (samples.get(name) ?? 0) + times.length);
  return {
    ...describe(dataset),
    ...{ recordings: dataset.recordings.length, intervals: 0, actions: 0, byAction: [], instants: 0, duplicates: 0 },
    signals: Array.from(samples, ([name, samples]) => ({ name, samples })),
    warnings,
    files,
    ...reading,
  };
}
