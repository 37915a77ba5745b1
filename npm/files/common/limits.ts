// How much is read at most.
import { TempolearnError } from '../../runtime/error.js';

export const LIMITS = {
  /** Of one file that is held whole. JavaScript has no longer strings. */
  bytes: 500e6,
  /** The unpacked XML of a workbook: about a million rows of six columns. */
  workbook: 300e6,
  /** Of one table, and also the intervals of a data set. */
  rows: 6e6,
  cells: 40e6,
  columns: 10_000,
  /** The characters in one row of a table. */
  line: 4e6,
} as const;

export function checkLimit(limit: keyof typeof LIMITS, count: number, noun: string = limit): void {
  if (count <= LIMITS[limit]) return;
  const most = LIMITS[limit].toLocaleString('en');
  throw new TempolearnError('too-large', `There are more than ${most} ${noun}, which is the limit. Read a part.`);
}

export const OUT_OF_MEMORY =
  'It does not fit in memory. Read a part, or give Node more with NODE_OPTIONS=--max-old-space-size=8000.';

/** How many rows may pass between two looks at the heap. */
export const ROWS_PER_LOOK = 2 ** 14;

/** The part of the heap's limit that is for new objects only. */
const YOUNG_SPACE = 50e6;

/**
 * Node ends the process when its heap is full, so long loops call this function's result, which throws before that.
 * The heap may be full of garbage to begin with, so it must also have grown since the first call.
 */
export function heapGuard(): () => void {
  let least = Number.POSITIVE_INFINITY;
  return () => {
    const heap = globalThis.process?.getBuiltinModule?.('node:v8').getHeapStatistics();
    if (!heap) return;
    const [used, limit] = [heap.used_heap_size, heap.heap_size_limit - YOUNG_SPACE];
    least = Math.min(least, used);
    if (used > 0.85 * limit && used - least > 0.08 * limit) throw new TempolearnError('too-large', OUT_OF_MEMORY);
  };
}
