import { axisX, axisY, gridX, rect, text } from '@observablehq/plot';
import { sizeOf } from './options.js';
import { listed, render, tagRows } from './render.js';
import { colorsOf, distinct, shorten, textWidth } from './style.js';
import { laneOf, type TimelineLayout, timelineLayout } from './timeline-layout.js';
import type { TimelineOptions, TimelineRow } from './timeline-types.js';

const NARROWEST_BAR = 3;

/** The rows in view, cut to it. Of those that would cover the same pixels one is kept, so size stays bounded. */
function barsOf(rows: readonly TimelineRow[], { lanes, domain: [from, to], x }: TimelineLayout) {
  const places = new Map(lanes.map((lane, place) => [lane, place]));
  const covered = new Set<string>();
  const bars = [];
  for (const [index, row] of rows.entries()) {
    const place = places.get(laneOf(row));
    const [start, end] = [Math.max(from, row.start), Math.min(to, row.end ?? row.start)];
    if (place === undefined || start > end) continue;
    const pixels = `${place} ${Math.round(x(start) / 2)} ${Math.round(x(end) / 2)} ${row.highlighted}`;
    if (covered.has(pixels)) continue;
    covered.add(pixels);
    const padding = Math.max(0, NARROWEST_BAR - x(end) + x(start)) / 2;
    bars.push({ row, index, place, left: x(start) - padding, right: x(end) + padding });
  }
  return bars;
}

type Bar = ReturnType<typeof barsOf>[number];

const inPixels = (value: (bar: Bar) => number) => ({ value, scale: null });

/** Hours do not wrap round, and seconds are left out where they are zero. */
function clockTime(seconds: number): string {
  const rest = new Date(Math.abs(seconds) * 1000).toISOString().slice(13, 23);
  return `${seconds < 0 ? '-' : ''}${Math.floor(Math.abs(seconds) / 3600)}${rest.replace(/(:00)?\.000$/, '')}`;
}

/** Intervals as bars along time. Pass one recording's rows, or give each row its recording as `lane`. */
export function timeline(rows: readonly TimelineRow[], options: TimelineOptions = {}): string {
  const { width, fontSize } = sizeOf(options);
  const layout = timelineLayout(rows, options);
  const { lanes, domain, left, right, top, laneHeight, height } = layout;
  const { color = colorsOf(distinct(rows.map((row) => row.action))), dates, clock, spans = [] } = options;
  const isSexagesimal = dates || clock;
  const onAxis = (time: number) => (isSexagesimal ? new Date(time * 1000) : time);
  const write = (time: number) =>
    dates ? new Date(time * 1000).toISOString() : clock ? clockTime(time) : Number(time.toPrecision(10));
  const describe = ({ action, start, end = start }: TimelineRow) => `${action}: ${write(start)} to ${write(end)}`;

  const bars = barsOf(rows, layout);
  const hasHighlights = rows.some((row) => row.highlighted);
  const named = bars.filter((bar) => bar.row.lane && textWidth(bar.row.action, fontSize) < bar.right - bar.left - 4);
  const ticks = Math.max(2, (right - left) / fontSize / 8);
  const inView = (time: number) => onAxis(Math.min(domain[1], Math.max(domain[0], time)));
  const drawing = {
    height,
    marginTop: top,
    marginLeft: left,
    marginRight: width - right,
    marginBottom: height - top - lanes.length * laneHeight,
    x: { type: isSexagesimal ? ('utc' as const) : ('linear' as const), domain: domain.map(onAxis) },
    y: { domain: [lanes.length, 0] },
    marks: [
      rect(lanes, { y1: (_, place) => place + 0.06, y2: (_, place) => place + 0.94, r: 3, fillOpacity: 0.04 }),
      gridX({ ticks }),
      rect(spans, {
        x1: ({ start }) => inView(start),
        x2: ({ end }) => inView(end),
        fill: '#e6b400',
        fillOpacity: 0.2,
      }),
      axisX({
        ticks,
        tickSize: 3,
        ...(clock && !dates && { tickFormat: (tick: Date) => clockTime(Number(tick) / 1000) }),
        label: options.xLabel ?? null,
        labelAnchor: 'center',
        labelArrow: false,
      }),
      axisY(
        lanes.map((_, place) => place + 0.5),
        { tickSize: 0, text: (_, place) => shorten(lanes[place], left - fontSize, fontSize, lanes) },
      ),
      rect(bars, {
        x1: inPixels((bar) => bar.left),
        x2: inPixels((bar) => bar.right),
        y1: (bar) => bar.place + 0.16,
        y2: (bar) => bar.place + 0.84,
        r: Math.min(6, laneHeight / 7),
        fill: (bar) => color(bar.row.action),
        fillOpacity: inPixels((bar) => (hasHighlights && !bar.row.highlighted ? 0.35 : bar.row.lane ? 0.75 : 1)),
        stroke: (bar) => (bar.row.highlighted ? 'currentColor' : 'none'),
        strokeWidth: 1.5,
        title: (bar) => describe(bar.row),
        render: tagRows((index) => bars[index].index),
      }),
      text(named, {
        x: inPixels((bar) => (bar.left + bar.right) / 2),
        y: (bar) => bar.place + 0.5,
        text: (bar) => bar.row.action,
        pointerEvents: 'none',
      }),
    ],
  };
  return render(drawing, options, { title: 'Timeline', description: listed(bars, (bar) => describe(bar.row)) });
}
