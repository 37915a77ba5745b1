import { ReadError } from './common/errors.js';
import type { ReadOptions } from './common/options.js';
import type { ReadData, Source } from './common/types.js';
import { read } from './read.js';
import { type ReadSeriesData, readSeries } from './series.js';

/** Fewer rows in every recording are more likely a table of something else. */
const LEAST_SAMPLES = 4;

/** Intervals, or else signals if the files look like measurements and can be read as such. */
export async function readEither(
  sources: Source | readonly Source[],
  options: ReadOptions = {},
): Promise<ReadData | ReadSeriesData> {
  try {
    return await read(sources, options);
  } catch (error) {
    if (!(error instanceof ReadError && error.mayBeSignals) || options.action !== undefined) throw error;
    const signals = await readSeries(sources, options).catch((reason: unknown) => {
      // A stream cannot be read twice, and then no columns are found.
      const isTelling = reason instanceof ReadError && reason.file && (options.labels || !error.question);
      throw isTelling || options.signal?.aborted ? reason : error;
    });
    if (!signals.series.some(({ times }) => times.length >= LEAST_SAMPLES)) throw error;
    return signals;
  }
}
