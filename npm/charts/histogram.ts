import { axisX, axisY, binX, gridY, rectY, ruleX, ruleY } from '@observablehq/plot';
import { type ChartOptions, sizeOf } from './options.js';
import { render } from './render.js';
import { formatter, palette } from './style.js';

export interface HistogramOptions extends ChartOptions {
  /** What the values measure. */
  xLabel?: string;
  /** What is counted. */
  yLabel?: string;
  /** By default it runs from the least value to the greatest. */
  xDomain?: [number, number];
  /** Draws an upright line at this value, such as the median. */
  cursor?: number;
}

const BINS = 20;

/** How many of the values fall in each of some equal bins. */
export function histogram(values: readonly number[], options: HistogramOptions = {}): string {
  const { width, fontSize } = sizeOf(options);
  const write = formatter();
  const least = values.reduce((most, value) => Math.min(most, value), values[0] ?? 0);
  const greatest = values.reduce((most, value) => Math.max(most, value), least);
  const domain = options.xDomain ?? [least, greatest > least ? greatest : least + 1];
  const height = options.height ?? Math.min(width * 0.45, fontSize * 15);
  const axis = { tickSize: 0, labelAnchor: 'center', labelArrow: false } as const;
  const counts = { ticks: 3, tickFormat: (count: number) => (Number.isInteger(count) ? write(count) : '') };
  const thresholds = Array.from({ length: BINS + 1 }, (_, at) => domain[0] + ((domain[1] - domain[0]) * at) / BINS);
  // The last bin takes in the domain's end.
  const inside = (value: number) => Math.min(value, thresholds[BINS - 1]);
  const drawing = {
    height,
    marginTop: fontSize,
    marginBottom: fontSize * (options.xLabel ? 3.4 : 2),
    marginLeft: fontSize * (options.yLabel ? 4.4 : 3),
    marginRight: fontSize * 1.5,
    x: { domain, clamp: true },
    marks: [
      gridY({ ticks: counts.ticks }),
      axisX({ ...axis, ticks: Math.max(2, width / fontSize / 7), tickFormat: write, label: options.xLabel ?? null }),
      axisY({ ...axis, ...counts, label: options.yLabel ?? null }),
      rectY(values, { ...binX({ y: 'count' }, { x: inside, thresholds }), fill: palette[0] }),
      ruleY([0], { strokeOpacity: 0.5 }),
      options.cursor === undefined ? null : ruleX([options.cursor], { strokeDasharray: '4 3' }),
    ],
  };
  const description = `${values.length} values, from ${write(least)} to ${write(greatest)}`;
  return render(drawing, options, { title: options.xLabel ?? 'Histogram', description });
}
