import { axisX, axisY, gridX, rect, ruleX, ruleY, text } from '@observablehq/plot';
import { legend } from './legend.js';
import { type ChartOptions, sizeOf } from './options.js';
import { listed, render, tagRows } from './render.js';
import { colorsOf, distinct, type Format, formatter, shorten, widestText } from './style.js';

export interface BarRow {
  name: string;
  /** NaN keeps the row's place, without a bar. */
  value: number;
  /** Bars of one name stand side by side, one for each series. */
  series?: string;
  /** The ends of a confidence interval. */
  low?: number;
  high?: number;
  /** A CSS colour, in place of that of the series. */
  color?: string;
}

export interface BarsOptions extends ChartOptions {
  /** What the values measure. */
  xLabel?: string;
  /** By default it runs from zero to the largest value. */
  xDomain?: [number, number];
  /** @default 'number' */
  format?: Format;
}

const GAP_BETWEEN_NAMES = 0.45;

/** Horizontal bars, in the order of the rows, each with its value and any confidence interval. */
export function bars(rows: readonly BarRow[], options: BarsOptions = {}): string {
  const { width, fontSize } = sizeOf(options);
  const write = formatter(options.format);
  const names = distinct(rows.map((row) => row.name));
  const series = distinct(rows.map((row) => row.series ?? ''));
  const colorOf = colorsOf(series);
  const isGrouped = rows.length > names.length;
  const pitch = (isGrouped ? series.length : 1) + GAP_BETWEEN_NAMES;
  const middle = (row: BarRow) =>
    names.indexOf(row.name) * pitch + (isGrouped ? series.indexOf(row.series ?? '') - (series.length - 1) / 2 : 0);
  const base = Math.max(0, options.xDomain?.[0] ?? 0);
  const describe = (row: BarRow) => `${[row.name, row.series].filter(Boolean).join(', ')}: ${write(row.value)}`;

  const key = legend(series, width, fontSize);
  const nameWidth = Math.min(widestText(names, fontSize), width * 0.42);
  const marginTop = key.height + 4;
  const marginBottom = fontSize * (options.xLabel ? 3.4 : 2);
  const ticks = Math.max(1, (width - nameWidth) / fontSize / 9);
  const drawing = {
    height: options.height ?? marginTop + marginBottom + Math.max(1, names.length) * pitch * fontSize * 1.35,
    marginTop,
    marginBottom,
    marginLeft: nameWidth + fontSize,
    marginRight:
      widestText(
        rows.map((row) => write(row.value)),
        fontSize,
      ) + fontSize,
    x: { domain: options.xDomain, clamp: true },
    y: { domain: [(names.length - 0.5) * pitch, -pitch / 2] },
    marks: [
      gridX({ ticks }),
      axisX({ ticks, tickSize: 0, tickFormat: write, label: options.xLabel, labelAnchor: 'center', labelArrow: false }),
      axisY(
        names.map((_, index) => index * pitch),
        { tickSize: 0, text: (_, index) => shorten(names[index], nameWidth, fontSize, names) },
      ),
      rect(rows, {
        x1: base,
        x2: 'value',
        y1: (row) => middle(row) - 0.46,
        y2: (row) => middle(row) + 0.46,
        r: 2,
        fill: (row) => row.color ?? colorOf(row.series ?? ''),
        title: describe,
        render: tagRows(),
      }),
      ruleX([base], { strokeOpacity: 0.5 }),
      ruleY(
        rows.filter((row) => row.low !== undefined),
        { x1: 'low', x2: 'high', y: middle, marker: 'tick' },
      ),
      text(rows, {
        x: (row) => Math.max(base, (row.high ?? row.value) || 0),
        y: middle,
        text: (row) => write(row.value),
        textAnchor: 'start',
        dx: 5,
      }),
      ...key.marks,
    ],
  };
  return render(drawing, options, { title: options.xLabel ?? 'Bar chart', description: listed(rows, describe) });
}
