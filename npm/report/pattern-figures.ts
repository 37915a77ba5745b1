// What the reports of patterns share.
import { palette, patternDiagram, type TimelineRow, timeline } from '../charts/index.js';
import { asData, secondsOf } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import { duration, figures } from '../findings/words.js';
import type { MiningResult } from '../patterns/mine.js';
import type { MinedPattern, PatternExample, Patterns } from '../patterns/types.js';
import { HALF_WIDTH } from './layout.js';
import { type Content, html, savableFigure, sideBySide } from './markup.js';
import { count, sum } from './words.js';

export const MOST_DRAWN = 6;
export const MOST_LISTED = 50;
const MOST_OTHER_LANES = 3;

/** What a report reads of a list of patterns. It is little, so that a page can stand in for a list in a worker. */
export interface ReportedPatterns<Item extends MinedPattern>
  extends Iterable<Item>,
    Pick<Patterns<Item>, 'length' | 'at' | 'slice' | 'example'> {
  top(count: number): ReportedPatterns<Item>;
}

export type Reported<Result, Item extends MinedPattern> = Omit<Result, 'patterns'> & {
  patterns: ReportedPatterns<Item>;
};

/** The instance, among what else went on about then. */
function exampleFigure(example: PatternExample, data: DataInput, color: (action: string) => string) {
  const { intervals, dates, unit } = asData(data);
  const from = Math.min(...example.intervals.map(({ start }) => start));
  const to = Math.max(...example.intervals.map(({ end }) => end));
  const margin = (to - from) / 2 || 1;
  const near: TimelineRow[] = intervals.flatMap((row, index) => {
    if (String(row.recording ?? '') !== example.recording) return [];
    const [start, end] = [secondsOf(row.start), secondsOf(row.end ?? row.start)];
    if (end < from - margin || start > to + margin) return [];
    return { action: String(row.action), start, end, highlighted: example.rows.includes(index) };
  });
  const own = new Set(example.intervals.map(({ action }) => action));
  const lanes = [...new Set([...own, ...near.map(({ action }) => action)])].slice(0, own.size + MOST_OTHER_LANES);
  const earliest = near.reduce((least, { start }) => Math.min(least, start), from);
  const xDomain = [from >= 0 ? Math.max(Math.min(0, earliest), from - margin) : from - margin, to + margin] as const;
  return savableFigure(`An instance${example.recording && `, in ${example.recording}`}`, (title) =>
    timeline(near, {
      ...HALF_WIDTH,
      title,
      lanes,
      dates,
      color,
      xDomain,
      xLabel: dates ? undefined : unit ? 'Seconds' : 'Time',
    }),
  );
}

interface Shown<Item> {
  /** What is said of it. */
  words(pattern: Item): Content;
  /** A further figure. */
  chart?(pattern: Item): Content;
}

/** The patterns at these places: each in words, as a diagram, and with an instance from the data. */
export async function drawPatterns<Item extends MinedPattern>(
  patterns: ReportedPatterns<Item>,
  places: number[],
  data: DataInput,
  shown: Shown<Item>,
) {
  const drawn = [];
  for (const place of places) {
    const pattern = patterns.at(place) as Item;
    const example = await patterns.example(place);
    const color = (action: string) =>
      palette.at(Math.min([...new Set(pattern.actions)].indexOf(action), palette.length - 1)) as string;
    const diagram = savableFigure('The pattern', () => patternDiagram(pattern, { ...HALF_WIDTH, width: 340, color }));
    drawn.push(html`<div class="finding"><h3>${pattern.text}</h3><p>${shown.words(pattern)}</p>
${sideBySide([html`<div>${diagram}${shown.chart?.(pattern)}</div>`, example && exampleFigure(example, data, color)])}</div>`);
  }
  return drawn;
}

/** The places of the first few patterns that pass, one for each set of actions, since the rest say much the same. */
export function placesToDraw<Item extends MinedPattern>(
  patterns: Iterable<Item>,
  passes: (pattern: Item) => boolean,
): number[] {
  const places = new Map<string, number>();
  let place = 0;
  for (const pattern of patterns) {
    const key = JSON.stringify([...new Set(pattern.actions)].sort());
    if (!places.has(key) && passes(pattern)) places.set(key, place);
    if (places.size === MOST_DRAWN) break;
    place++;
  }
  return [...places.values()];
}

export function describeMining(
  { countBySize, thresholds, medianWindow, settings }: Omit<MiningResult, 'patterns'>,
  data: DataInput,
): string {
  const { dates, unit } = asData(data);
  const span = (time: number) => duration(time, { unit: dates ? 'seconds' : unit });
  const window =
    medianWindow !== undefined
      ? `a window of ${settings.windowFactor ?? 2} times each recording’s mean interval length (median ${span(medianWindow)})`
      : `a window ${typeof settings.window === 'number' ? `of ${span(settings.window)}` : 'of unlimited width'}`;
  return (
    'A pattern is a few actions and the temporal relation of each pair (Allen, 1983). Its support is the share of a ' +
    `recording for which ${window} shows it (Liu et al., 2015). ${count(sum(countBySize))} patterns of up to ` +
    `${countBySize.length} actions occurred${thresholds.minSupport > 0 ? ` with a support of at least ${figures(thresholds.minSupport)}` : ''} ` +
    `in ${count(thresholds.minRecordings)} or more recordings.` +
    (thresholds.raised ? ' Those thresholds were raised to keep the number of patterns within the budget.' : '') +
    (settings.tolerance ? ` Times at most ${span(settings.tolerance as number)} apart were taken as equal.` : '')
  );
}
