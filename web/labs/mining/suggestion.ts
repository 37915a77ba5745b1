// In the worker: finds thresholds at which a user's data shows enough patterns to look at.
import { type MiningOptions, mine, TempolearnError } from 'tempolearn';
import { type DataSource, dataOf } from '../../engine/data.js';
import { rememberLast } from '../../engine/remember.js';
import type { Run } from '../../engine/service.js';
import { recordingsOf } from '../../engine/views.js';
import { WHOLE_RECORDING, windowOptions } from '../../engine/window.js';

/** Each is a stop of its slider. */
export interface Thresholds {
  window: number;
  minSupport: number;
  /** minRecordings, as a share of all, so that one setting suits any data. */
  minShare: number;
}

export function optionsOf({ window, minSupport, minShare }: Thresholds, maxSize: number, recordings: number) {
  // Without the rounding, 10% of 30 would be 4.
  const minRecordings = Math.ceil(Number((minShare * recordings).toFixed(6)));
  return { maxSize, ...windowOptions(window), minSupport, minRecordings } satisfies MiningOptions;
}

/** Ever looser: first for actions that crowd together, and last for brief events that lie far apart. */
const CANDIDATES: Thresholds[] = [
  { window: 2, minSupport: 0.05, minShare: 0.1 },
  { window: 4, minSupport: 0.02, minShare: 0.05 },
  { window: 10, minSupport: 0.01, minShare: 0.05 },
  { window: 100, minSupport: 0.01, minShare: 0.02 },
  { window: WHOLE_RECORDING, minSupport: 0.01, minShare: 0.01 },
];

const ENOUGH_PATTERNS = 24;

/** The first candidate that gives enough patterns of the wanted size, or else the one that gives most. */
export const suggestedFor = rememberLast(
  async ({ source, maxSize }: { source: DataSource; maxSize: number }, run: Run) => {
    const data = await dataOf(source);
    let best = { thresholds: CANDIDATES[0], found: 0 };
    for (const thresholds of CANDIDATES) {
      try {
        const { countBySize } = await mine(data, {
          ...optionsOf(thresholds, maxSize, recordingsOf(data).length),
          ...run,
        });
        const found = countBySize[maxSize - 1] ?? 0;
        if (found > best.found) best = { thresholds, found };
        if (found >= ENOUGH_PATTERNS) break;
      } catch (error) {
        if (error instanceof TempolearnError && error.code === 'too-large') break;
        throw error;
      }
    }
    return best.thresholds;
  },
);
