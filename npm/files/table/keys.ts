// Rows that belong together because they share a value.
import { remembering } from '../values/kinds.js';
import type { Column } from './table.js';

type Cells = readonly string[];

/** One text for each row, made of its cells in the given columns; nothing if there are none. */
export function joinColumns(columns: readonly Column[], separator = ' '): string[] | undefined {
  if (columns.length <= 1) return columns[0]?.cells;
  const share = remembering((text) => text);
  return columns[0].cells.map((first, row) => {
    let text = first;
    for (let index = 1; index < columns.length; index++) {
      const cell = columns[index].cells[row];
      if (cell !== '') text = text === '' ? cell : text + separator + cell;
    }
    return share(text);
  });
}

/** The first row whose value differs from an earlier one with the same key, or -1. Empty cells agree with anything. */
export function firstDisagreement(cells: Cells, keys?: Cells): number {
  const known = new Map<string | undefined, string>();
  return cells.findIndex((cell, row) => {
    if (cell === '' || (row > 0 && cell === cells[row - 1] && keys?.[row] === keys?.[row - 1])) return false;
    const earlier = known.get(keys?.[row]);
    if (earlier === undefined) known.set(keys?.[row], cell);
    return earlier !== undefined && earlier !== cell;
  });
}

export const isConstantWithin = (cells: Cells, keys?: Cells) => firstDisagreement(cells, keys) < 0;

/** The indices of the items that share each key. */
export function indicesByKey<Key>(count: number, keyOf: (index: number) => Key): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  for (let index = 0; index < count; index++) {
    const key = keyOf(index);
    const indices = groups.get(key);
    if (indices) indices.push(index);
    else groups.set(key, [index]);
  }
  return groups;
}

/** How often a row has the same cell as the last one with its key, and how many rows have such a last one. */
export function repeatsWithin(cells: Cells, columns: readonly Column[]): { repeats: number; steps: number } {
  const keys = joinColumns(columns, '\0');
  const last = new Map<string | undefined, string>();
  let repeats = 0;
  cells.forEach((cell, row) => {
    if (last.get(keys?.[row]) === cell) repeats++;
    last.set(keys?.[row], cell);
  });
  return { repeats, steps: cells.length - last.size };
}

/** The rows that agree in all the given columns, each lot in order of time. */
export function sequencesBy(columns: readonly Column[], times: Float64Array): number[][] {
  const keys = joinColumns(columns, '\0');
  const sequences = [...indicesByKey(times.length, (row) => keys?.[row]).values()];
  return sequences.map((rows) => rows.sort((a, b) => times[a] - times[b]));
}
