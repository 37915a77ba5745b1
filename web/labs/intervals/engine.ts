import { allenRelation, findPattern, type Interval, type Relation, toCsv } from 'tempolearn';

export interface Span {
  start: number;
  end: number;
}

interface SupportQuery {
  rows: Interval[];
  pattern: { actions: string[]; relations: Relation[] };
  window: number;
  /** The widths for the curve. */
  windows: readonly number[];
}

export const intervalsEngine = {
  csv: (rows: Record<string, string | number>[]) => toCsv(rows),

  relations: (pairs: Span[][]) => Promise.all(pairs.map(([a, b]) => allenRelation(a, b))),

  async support({ rows, pattern, window, windows }: SupportQuery) {
    const find = (width: number) => findPattern(rows, pattern, { window: width });
    const curve = await Promise.all(windows.map(async (x) => ({ x, y: (await find(x)).support })));
    return { found: await find(window), curve };
  },
};
