import { type MinedPattern, type Patterns, toCsv } from 'tempolearn';
import { type DataSource, dataOf } from '../../../engine/data.js';
import type { Run } from '../../../engine/service.js';
import { activitiesOf, recordingsOf } from '../../../engine/views.js';
import { type Analysis, analysed } from './analysis.js';
import { ofContrast, ofResponses, ofSurprise } from './summaries.js';

/** More than a report lists of what is no finding. */
const LEAST_COPIED = 100;
/** Copying many more to the page would freeze it. */
const INTERVALS_AT_ONCE = 5000;

/** A pattern's supports are many, and are worked out when read, as copying it to the page would do. */
const withoutSupports = <Item extends MinedPattern>(pattern: Item) =>
  Object.defineProperty(pattern, 'support', { value: {} });

const copyOf = <Item extends MinedPattern>({
  patterns,
  significant,
}: {
  patterns: Patterns<Item>;
  significant: number;
}) => ({
  length: patterns.length,
  first: patterns.slice(0, Math.max(significant, LEAST_COPIED)).map(withoutSupports),
});

/** Nested fields as columns, such as `effectInterval.low`. Lists are left out. */
const columnsOf = (fields: object, prefix = ''): [string, unknown][] =>
  Object.entries(fields).flatMap(([name, value]): [string, unknown][] => {
    if (Array.isArray(value)) return [];
    return typeof value === 'object' ? columnsOf(value, `${prefix}${name}.`) : [[prefix + name, value]];
  });

export const findingsEngine = {
  /** What the data offers. */
  async outline(source: DataSource) {
    const data = await dataOf(source);
    return {
      hasLabels: activitiesOf(recordingsOf(data)) > 1,
      actions: [...new Set(data.intervals.map(({ action }) => action))].sort(),
      isInSeconds: Boolean(data.dates || data.unit),
    };
  },

  async summary(analysis: Analysis, run: Run) {
    const { question, result } = await analysed(analysis, run);
    if (question === 'responses') return { analysis, ...ofResponses(result) };
    return { analysis, ...(question === 'contrast' ? ofContrast(result) : ofSurprise(result)) };
  },

  async csv(analysis: Analysis, run: Run) {
    const { question, result } = await analysed(analysis, run);
    const items =
      question === 'responses' ? result.pairs : Array.from<MinedPattern, object>(result.patterns, withoutSupports);
    const rows = items.map((item) => new Map(columnsOf(item)));
    const header = [...new Set(rows.flatMap((row) => [...row.keys()]))];
    return new Blob([toCsv([header, ...rows.map((row) => header.map((name) => (row.get(name) ?? '') as string))])]);
  },

  /** The result and the data but for its intervals, as plain values, for the page to draw the report from. */
  async forReport(analysis: Analysis, run: Run) {
    const { question, result, data: all } = await analysed(analysis, run);
    const data = { recordings: all.recordings, dates: all.dates, unit: all.unit };
    if (question === 'responses') return { question, data, result };
    if (question === 'contrast') return { question, data, result: { ...result, patterns: copyOf(result) } };
    return { question, data, result: { ...result, patterns: copyOf(result) } };
  },

  intervals: async ({ analysis, from }: { analysis: Analysis; from: number }, run: Run) =>
    (await analysed(analysis, run)).data.intervals.slice(from, from + INTERVALS_AT_ONCE),

  async example({ analysis, place }: { analysis: Analysis; place: number }, run: Run) {
    const { question, result } = await analysed(analysis, run);
    return question === 'responses' ? undefined : result.patterns.example(place, run);
  },
};
