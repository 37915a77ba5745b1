// Names that are probably one, typed in two ways. They are never merged, since "Ab" and "AB" may be meant to differ.

import { listed, quote } from '../common/wording.js';
import { type Column, placeOf, type Table } from '../table/table.js';

/** Pairs of an earlier name and a later one. */
export function findLookalikes(names: Iterable<string>): [string, string][] {
  const firsts = new Map<string, string>();
  const pairs: [string, string][] = [];
  for (const name of names) {
    const plain = name.normalize('NFKC').toLowerCase().replace(/\.$/, '').replace(/\s+/g, ' ');
    const first = firsts.get(plain);
    if (first === undefined) firsts.set(plain, name);
    else pairs.push([first, name]);
  }
  return pairs;
}

export const describeLookalikes = (pairs: [string, string][]) =>
  `${listed(pairs, ([first, second]) => `${quote(second)} and ${quote(first)}`, 3)} differ only in letter case, width, ` +
  'spaces or a period, and are kept apart. If they are one, spell them alike.';

/** The different values, in order. It is quick where they come in runs. */
export function different<Item>(items: readonly Item[], nameOf: (item: Item) => string | undefined): Set<string> {
  const names = new Set<string>();
  let last: string | undefined;
  for (const item of items) {
    const name = nameOf(item) ?? '';
    if (name !== last) names.add(name);
    last = name;
  }
  return names;
}

export function warnOfLookalikes(table: Table, columns: Column[]): void {
  for (const column of new Set(columns)) {
    const pairs = findLookalikes(different(column.cells, (cell) => cell));
    if (pairs.length === 0) continue;
    table.warnings.push(`${placeOf(table, column.cells.indexOf(pairs[0][1]), column)}: ${describeLookalikes(pairs)}`);
  }
}
