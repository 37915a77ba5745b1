// In the worker: cuts a recording down to what a timeline can show, however many intervals it has.
import type { Data, Interval, ReadData } from 'tempolearn';
import type { TimelineRow } from 'tempolearn/charts';
import { groupBy } from './group-by.js';

export type Stretch = readonly [number, number];

export interface Recording {
  name: string;
  label?: string;
  intervals: Interval[];
}

const grouped = new WeakMap<Data, Recording[]>();

/** In order of first appearance. */
export function recordingsOf(data: Data): Recording[] {
  if (!grouped.has(data)) {
    const groups = groupBy(data.intervals, ({ recording }) => recording ?? '');
    grouped.set(
      data,
      [...groups].map(([name, intervals]) => ({ name, label: intervals[0].label, intervals })),
    );
  }
  return grouped.get(data) as Recording[];
}

/** The options that make a timeline write times as the user's file does. */
export function axisOf(data: Data | ReadData): { dates?: boolean; clock?: boolean } {
  if (data.dates || !('summary' in data)) return { dates: data.dates };
  const [{ columns, firstRows }] = data.summary.files;
  return { clock: firstRows[0]?.[columns.findIndex(({ role }) => role === 'start')]?.includes(':') };
}

export const activitiesOf = (recordings: Recording[]) => new Set(recordings.flatMap(({ label }) => label ?? [])).size;

/** The times that a zoom shows, which is given as shares of the extent. */
export const stretchOf = ([first, last]: Stretch, [from, to]: Stretch): Stretch => [
  first + from * (last - first),
  first + to * (last - first),
];

export function extentOf(rows: readonly { start: number; end: number }[]): Stretch {
  const from = rows.reduce((least, { start }) => Math.min(least, start), Number.POSITIVE_INFINITY);
  const to = rows.reduce((most, { end }) => Math.max(most, end), from);
  return from < to ? [from, to] : [from - 1, to + 1];
}

/** At most `most` actions: those of `first`, and then the commonest of the others, in order of name. */
export function lanesOf(rows: readonly TimelineRow[], first: readonly string[], most: number) {
  const counts = groupBy(rows, ({ action }) => action);
  const leading = [...new Set(first)];
  const others = [...counts]
    .filter(([action]) => !leading.includes(action))
    .sort(([, a], [, b]) => b.length - a.length);
  const shown = others.slice(0, Math.max(0, most - leading.length)).map(([action]) => action);
  return { lanes: [...leading, ...shown.sort()], lanesLeftOut: others.length - shown.length };
}

const MOST_BARS = 400;
const FINEST_SHARE = 1 / 1000;

/** The rows within some lanes and a stretch. If they are too many to draw, neighbours in a lane are joined, the closest first. */
export function barsWithin<Row extends TimelineRow & { end: number }>(
  rows: readonly Row[],
  lanes: string[],
  [from, to]: Stretch,
): (Row & { isJoined?: boolean })[] {
  let bars = rows
    .filter(({ action, start, end }) => end >= from && start <= to && lanes.includes(action))
    .sort((a, b) => a.start - b.start);
  for (let gap = (to - from) * FINEST_SHARE; bars.length > MOST_BARS && gap < to - from; gap *= 1.5) {
    const latest = new Map<string, Row>();
    bars = bars.flatMap((bar) => {
      const key = `${bar.highlighted} ${bar.action}`;
      const before = latest.get(key);
      if (!before || bar.start - before.end > gap) return latest.set(key, { ...bar }).get(key) as Row;
      Object.assign(before, { end: Math.max(before.end, bar.end), isJoined: true });
      return [];
    });
  }
  return bars;
}
