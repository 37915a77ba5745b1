import { sizeOf } from './options.js';
import { distinct, widestText } from './style.js';
import type { TimelineOptions, TimelineRow } from './timeline-types.js';

/** Where a timeline puts things, in pixels, for a page that lays controls of its own over it. */
export interface TimelineLayout {
  /** The names of the lanes, from the top. */
  lanes: readonly string[];
  /** The times at `left` and `right`. */
  domain: readonly [number, number];
  left: number;
  right: number;
  /** The top of the first lane. */
  top: number;
  laneHeight: number;
  height: number;
  x(time: number): number;
}

export const laneOf = (row: TimelineRow) => row.lane ?? row.action;

function extentOf(rows: readonly TimelineRow[]): [number, number] {
  if (rows.length === 0) return [0, 1];
  const from = rows.reduce((least, { start }) => Math.min(least, start), Number.POSITIVE_INFINITY);
  const to = rows.reduce((most, { start, end = start }) => Math.max(most, end), from);
  return from < to ? [from, to] : [from - 1, to + 1];
}

/** The geometry of `timeline(rows, options)`. */
export function timelineLayout(rows: readonly TimelineRow[], options: TimelineOptions = {}): TimelineLayout {
  const { width, fontSize } = sizeOf(options);
  const lanes = options.lanes ?? distinct(rows.map(laneOf));
  const domain = options.xDomain ?? extentOf(rows);
  const left = Math.min(widestText(lanes, fontSize), width * 0.3) + fontSize;
  const right = width - fontSize * 1.2;
  const top = 4;
  const axisHeight = fontSize * (2 + (options.xLabel ? 1.4 : 0) + (options.dates ? 1 : 0));
  const count = Math.max(1, lanes.length);
  const height = options.height ?? top + axisHeight + count * fontSize * 1.7;
  const x = (time: number) => left + ((time - domain[0]) / (domain[1] - domain[0])) * (right - left);
  return { lanes, domain, left, right, top, laneHeight: (height - top - axisHeight) / count, height, x };
}
