import type { TimeReading } from './types.js';

/** The samples of one numeric signal in one recording, in any order. */
export interface Series {
  name: string;
  times: ArrayLike<number>;
  /** One for each time; NaN where there is no sample. */
  values: ArrayLike<number>;
  recording?: string;
  /** The recording's activity. */
  label?: string;
  /** The recording's person. */
  group?: string;
}

export interface SeriesData {
  series: readonly Series[];
  /** Whether times are dates, as seconds since 1970. */
  dates?: boolean;
  /** Set where the files say that times are in a unit of the clock, which `readSeries` turns into seconds. */
  unit?: 'seconds';
  /** How `readSeries` understood the times. */
  reading?: TimeReading;
}

/** The result of `readSeries`, or a plain list of series. */
export type SeriesInput = SeriesData | readonly Series[];
