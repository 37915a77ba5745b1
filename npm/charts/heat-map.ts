import { axisX, axisY, cell, text } from '@observablehq/plot';
import { type ChartOptions, sizeOf } from './options.js';
import { listed, render, tagRows } from './render.js';
import { distinct, type Format, formatter, palette, shorten, widestText } from './style.js';

export interface HeatMapRow {
  row: string;
  column: string;
  /** Leave it out for a blank cell. */
  value?: number;
  /** A CSS colour, in place of blue or orange. */
  color?: string;
  /** Outlines it. */
  highlighted?: boolean;
}

export interface HeatMapOptions extends ChartOptions {
  /** What the columns are. */
  xLabel?: string;
  /** What the rows are. */
  yLabel?: string;
  /** The size of value that gets the full colour. By default the largest. */
  max?: number;
  /** @default 'number' */
  format?: Format;
}

const [POSITIVE, NEGATIVE] = [palette[0], palette[4]];
// At full strength a cell would be too dark for dark text.
const STRONGEST = 0.8;
const TILT_DEGREES = 40;

const inTwoLines = (name: string) => name.replace(' ', '\n').split('\n');

/** A grid of cells, blue above zero and orange below it. Values are written in the cells where they fit. */
export function heatMap(cells: readonly HeatMapRow[], options: HeatMapOptions = {}): string {
  const { width, fontSize } = sizeOf(options);
  const write = formatter(options.format);
  const rows = distinct(cells.map(({ row }) => row));
  const columns = distinct(cells.map(({ column }) => column));
  const max = options.max ?? cells.reduce((most, { value = 0 }) => Math.max(most, Math.abs(value)), 0);
  const written = ({ value }: HeatMapRow) => (value === undefined ? '' : write(value));
  const describe = (entry: HeatMapRow) => `${entry.row}, ${entry.column}: ${written(entry)}`;

  const nameWidth = Math.min(widestText(rows, fontSize), width * 0.42);
  const marginLeft = nameWidth + fontSize * (options.yLabel ? 2.2 : 0.8);
  const headWidth = Math.min(widestText(columns, fontSize), fontSize * 9, width * 0.25);
  const haveRoom = (heads: string[]) => widestText(heads, fontSize) <= (width - marginLeft) / columns.length;
  const isWrapped = !haveRoom(columns) && haveRoom(columns.flatMap(inTwoLines));
  const isTilted = !haveRoom(columns) && !isWrapped;
  const tilt = (TILT_DEGREES * Math.PI) / 180;
  const overhang = headWidth * Math.cos(tilt) - (width - marginLeft) / columns.length / 3;
  const marginRight = isTilted ? Math.max(0, overhang) + fontSize : 0;
  const headHeight = isTilted ? headWidth * Math.sin(tilt) : Number(isWrapped) * fontSize;
  const marginTop = headHeight + fontSize * (options.xLabel ? 3.2 : 1.8);
  const height = options.height ?? marginTop + Math.max(1, rows.length) * fontSize * (rows.length > 12 ? 1.5 : 2.4);
  const doValuesFit =
    widestText(cells.map(written), fontSize) < (width - marginLeft - marginRight) / columns.length &&
    (height - marginTop) / rows.length > fontSize * 1.2;

  const place = { x: 'column', y: 'row' };
  const axis = { tickSize: 0, labelAnchor: 'center', labelArrow: false } as const;
  const drawing = {
    height,
    marginLeft,
    marginRight,
    marginTop,
    marginBottom: 0,
    x: { type: 'band' as const, domain: columns, padding: 0, round: false },
    y: { type: 'band' as const, domain: rows, padding: 0, round: false },
    marks: [
      axisX({
        ...axis,
        anchor: 'top',
        label: options.xLabel ?? null,
        tickRotate: isTilted ? -TILT_DEGREES : 0,
        tickFormat: (name: string) =>
          isTilted ? shorten(name, headWidth, fontSize, columns) : isWrapped ? inTwoLines(name).join('\n') : name,
      }),
      axisY({
        ...axis,
        label: options.yLabel ?? null,
        tickFormat: (name: string) => shorten(name, nameWidth, fontSize, rows),
      }),
      cell(cells, {
        ...place,
        inset: 1,
        r: 3,
        fill: ({ value, color }) => (value ? (color ?? (value > 0 ? POSITIVE : NEGATIVE)) : 'currentColor'),
        stroke: ({ highlighted }) => (highlighted ? 'currentColor' : 'none'),
        strokeWidth: 2,
        fillOpacity: {
          value: ({ value }) => (value ? 0.1 + (STRONGEST - 0.1) * Math.min(1, Math.abs(value) / max) : 0.04),
          scale: null,
        },
        title: describe,
        render: tagRows(),
      }),
      doValuesFit ? text(cells, { ...place, text: written, pointerEvents: 'none' }) : null,
    ],
  };
  const description = listed(
    cells.filter(({ value }) => value),
    describe,
  );
  return render(drawing, options, { title: 'Heat map', description });
}
