import {
  type ContrastPattern,
  contrastPatterns,
  findPattern,
  type MinedPattern,
  type MiningLevel,
  mine,
  miningLevels,
  type NamedPattern,
  type Patterns,
  toCsv,
} from 'tempolearn';
import { type DataSource, dataOf } from '../../engine/data.js';
import { groupBy } from '../../engine/group-by.js';
import { rememberLast } from '../../engine/remember.js';
import type { Run } from '../../engine/service.js';
import {
  activitiesOf,
  axisOf,
  barsWithin,
  extentOf,
  lanesOf,
  type Recording,
  recordingsOf,
  type Stretch,
  stretchOf,
} from '../../engine/views.js';
import { type WindowOptions, windowOptions } from '../../engine/window.js';
import { optionsOf, suggestedFor, type Thresholds } from './suggestion.js';

export interface Query {
  source: DataSource;
  maxSize: number;
  /** Without them, some that suit the data are found. */
  thresholds?: Thresholds;
}

export type Sort = 'separation' | 'support';

const PATTERNS_SHOWN = 24;
const MOST_CONSIDERED = 2000;
const MOST_GROUPS = 30;
const RECORDINGS_OFFERED = 150;
const MOST_LANES = 22;
const MOST_SPANS = 100;
const MOST_EXPORTED = 100_000;
/** They give p-values, which the lab does not show. */
const FEWEST_SHUFFLES = 19;

async function prepare({ source, maxSize, thresholds: given }: Query, run: Run) {
  const data = await dataOf(source);
  const recordings = recordingsOf(data);
  const thresholds = given ?? (await suggestedFor({ source, maxSize }, run));
  return { data, recordings, thresholds, options: optionsOf(thresholds, maxSize, recordings.length) };
}

/** A pattern without its supports, which are many. */
const outline = ({ actions, relations, text, recordings, presentIn, meanSupport }: MinedPattern) => ({
  actions,
  relations,
  text,
  recordings,
  presentIn,
  meanSupport,
});

/** The first of each kind, then the second of each, and so on, so that no kind fills the screen. */
function takingTurns<Item>(list: Item[], kindOf: (item: Item) => unknown): Item[] {
  const kinds = [...groupBy(list, kindOf).values()];
  const turns = Array.from({ length: PATTERNS_SHOWN }, (_, place) => kinds.flatMap((kind) => kind[place] ?? []));
  return turns.flat().slice(0, PATTERNS_SHOWN);
}

const ranked = rememberLast(async ({ sort, ...query }: Query & { sort: Sort }, run: Run) => {
  const { data, recordings, thresholds, options } = await prepare(query, run);
  const hasLabels = activitiesOf(recordings) > 1;
  const isSeparated = sort === 'separation' && hasLabels;
  const { patterns, countBySize } = await (isSeparated
    ? contrastPatterns(data, { ...options, ...run, shuffles: FEWEST_SHUFFLES })
    : mine(data, { ...options, ...run }));
  const size = Math.max(1, countBySize.findLastIndex(Boolean) + 1);
  const list: Patterns<MinedPattern & Partial<ContrastPattern>> = (
    isSeparated ? patterns : patterns.sortedBy('support')
  ).ofSize(size);
  return { list, size, recordings, thresholds, options, hasLabels, isSeparated };
});

/** The recordings of each activity, or else each recording alone, with the most support first. */
function groupsOf({ support }: MinedPattern, recordings: Recording[], hasLabels: boolean) {
  const all = recordings.map(({ name, label }, index) => ({
    index,
    name,
    label,
    support: Object.hasOwn(support, name) ? support[name] : 0,
  }));
  const groups = [
    ...groupBy(
      all.sort((a, b) => b.support - a.support),
      ({ name, label }) => (hasLabels ? (label ?? '') : name),
    ),
  ].slice(0, MOST_GROUPS);
  return groups.map(([name, members]) => ({
    name,
    value: members.reduce((sum, member) => sum + member.support, 0) / members.length,
    members: members.slice(0, RECORDINGS_OFFERED / groups.length),
  }));
}

interface Search {
  source: DataSource;
  pattern: NamedPattern;
  view: WindowOptions;
  /** Its index. */
  recording: number;
}

const occurrences = rememberLast(async ({ source, pattern, view, recording }: Search, run: Run) => {
  const data = await dataOf(source);
  const { name, intervals } = recordingsOf(data)[recording];
  const found = await findPattern(data, pattern, { ...run, ...view, recording: name, limit: MOST_EXPORTED });
  const lit = new Set(found.instances.flatMap(({ rows }) => rows.map((row) => data.intervals[row])));
  const rows = intervals.map((row) => ({
    action: row.action,
    start: row.start,
    end: row.end,
    highlighted: lit.has(row),
  }));
  return { found, rows, ...axisOf(data), ...lanesOf(rows, pattern.actions, MOST_LANES) };
});

/** The patterns on either side of the thresholds, which are the ones that change sides when those move. */
function summaryOf({ size, kept, pruned, prunedBy }: MiningLevel, isOneRecording: boolean) {
  const closeness = isOneRecording ? 'support' : 'recordings';
  return {
    size,
    counts: { kept: kept.length, ...prunedBy },
    kept: kept.sortedBy(closeness).slice(-PATTERNS_SHOWN).reverse().map(outline),
    pruned: takingTurns(pruned.sortedBy(closeness).slice(0, MOST_CONSIDERED), ({ reason }) => reason).map(
      (pattern) => ({
        ...outline(pattern),
        reason: pattern.reason,
        part: pattern.part?.text,
      }),
    ),
  };
}

export type Level = ReturnType<typeof summaryOf>;

export const miningEngine = {
  async rank(request: Query & { sort: Sort }, run: Run) {
    const { list, recordings, ...facts } = await ranked(request, run);
    // The package puts first what tells most about all the activities; a tile speaks of one.
    const considered = list.slice(0, MOST_CONSIDERED).sort((a, b) => Math.abs(b.effect ?? 0) - Math.abs(a.effect ?? 0));
    // Without an effect, a pattern's label is an arbitrary one.
    const signs = takingTurns(
      considered.filter(({ effect }) => effect),
      ({ label }) => label,
    );
    const top = [...signs, ...considered.filter(({ effect }) => !effect)].slice(0, PATTERNS_SHOWN).map((pattern) => ({
      ...outline(pattern),
      contrast: pattern.effect ? { label: String(pattern.label), effect: pattern.effect } : undefined,
      groups: groupsOf(pattern, recordings, facts.hasLabels),
    }));
    return {
      ...facts,
      source: request.source,
      view: windowOptions(facts.thresholds.window),
      isOneRecording: recordings.length === 1,
      total: list.length,
      considered: considered.length,
      top,
    };
  },

  async csv(request: Query & { sort: Sort }, run: Run) {
    const { list } = await ranked(request, run);
    const rows = list.slice(0, MOST_EXPORTED).map(({ text, recordings, meanSupport, label, effect }) => ({
      pattern: text,
      recordings,
      meanSupport,
      ...(label !== undefined && { label, effect }),
    }));
    return new Blob([toCsv(rows)]);
  },

  /** `zoom` is the part to show, as shares of the recording. */
  async instances({ zoom, ...search }: Search & { zoom: Stretch }, run: Run) {
    const { found, rows, ...rest } = await occurrences(search, run);
    const [from, to] = stretchOf(extentOf(rows), zoom);
    const spans = found.spans.filter(({ start, end }) => end > from && start < to);
    const isShaded = spans.length > 0 && spans.length <= MOST_SPANS;
    return {
      ...rest,
      actions: search.pattern.actions,
      rows: barsWithin(rows, rest.lanes, [from, to]),
      xDomain: [from, to] as Stretch,
      spans: isShaded ? spans : [],
      isShaded,
      instanceCount: found.instanceCount,
      support: found.support,
    };
  },

  async levels(query: Query, run: Run) {
    const { data, recordings, thresholds, options } = await prepare(query, run);
    const isOneRecording = recordings.length === 1;
    const levels: Level[] = [];
    for await (const level of miningLevels(data, { ...options, ...run })) levels.push(summaryOf(level, isOneRecording));
    return { levels, thresholds, options, isOneRecording };
  },

  levelsCsv: (levels: Level[]) => toCsv(levels.map(({ size, counts }) => ({ size, ...counts }))),
};

export type Ranking = Awaited<ReturnType<typeof miningEngine.rank>>;
