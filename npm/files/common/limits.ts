// How much is read at most.
import { countText } from '../../data/words.js';
import { TempolearnError } from '../../runtime/error.js';

export const LIMITS = {
  /** Of one file that is held whole. JavaScript has no longer strings. */
  bytes: 500e6,
  /** The unpacked XML of a workbook: about a million rows of six columns. */
  workbook: 300e6,
  /** Of JSON, which is parsed whole: its values, lists and objects. */
  jsonValues: 20e6,
  /** Of one table, and also the intervals of a data set. */
  rows: 6e6,
  cells: 40e6,
  columns: 10_000,
  /** The characters in one row of a table. */
  line: 4e6,
} as const;

export function checkLimit(limit: keyof typeof LIMITS, count: number, noun: string = limit): void {
  if (count <= LIMITS[limit]) return;
  const most = countText(LIMITS[limit]);
  throw new TempolearnError('too-large', `There are more than ${most} ${noun}, which is the limit. Read a part.`);
}

export const OUT_OF_MEMORY =
  'It does not fit in memory. Read a part, or give Node more with NODE_OPTIONS=--max-old-space-size=8000.';

/** About how many bytes of the heap each thing takes while a file is read. */
const COSTS = { characters: 2, rows: 170, cells: 40, jsonValues: 40, jsonLists: 140 };

/** The part of the heap's limit that is for new objects only. */
const YOUNG_SPACE = 50e6;

/** Node ends the process when its heap is full, so work that would fill it is refused beforehand. */
export function checkMemory(counts: Partial<typeof COSTS>): void {
  const needed = Object.entries(counts).reduce(
    (sum, [kind, count]) => sum + COSTS[kind as keyof typeof COSTS] * count,
    0,
  );
  const heap = globalThis.process?.getBuiltinModule?.('node:v8').getHeapStatistics();
  if (heap && needed > heap.heap_size_limit - YOUNG_SPACE) throw new TempolearnError('too-large', OUT_OF_MEMORY);
}
