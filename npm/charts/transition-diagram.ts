import { arrow, dot, text } from '@observablehq/plot';
import { type ChartOptions, sizeOf } from './options.js';
import { listed, render, tagRows } from './render.js';
import { distinct, type Format, formatter, palette, shorten, widestText } from './style.js';

export interface TransitionRow {
  from: string;
  to: string;
  /** Sets the arrow's width, and is written beside it. */
  value: number;
  /** A CSS colour, in place of blue. */
  color?: string;
  dashed?: boolean;
}

export interface TransitionDiagramOptions extends ChartOptions {
  /** The names round the circle, clockwise from the top. By default those of the rows, in order of first appearance. */
  names?: readonly string[];
  /** @default 'number' */
  format?: Format;
}

const BEND_DEGREES = 16;
const NODE_RADIUS = 6;
const LOOP_RADIUS = 13;
const WIDEST_ARROW = 5;

/** Names round a circle, with an arrow for each row. A row from a name to itself is a loop. */
export function transitionDiagram(rows: readonly TransitionRow[], options: TransitionDiagramOptions = {}): string {
  const { width, fontSize } = sizeOf(options);
  const write = formatter(options.format);
  const names = options.names ?? distinct(rows.flatMap(({ from, to }) => [from, to]));
  const shown = rows.filter(({ from, to }) => names.includes(from) && names.includes(to));
  const describe = ({ from, to, value }: TransitionRow) => `${from} to ${to}: ${write(value)}`;

  const nameWidth = Math.min(widestText(names, fontSize), width * 0.25);
  const clearance = 2 * LOOP_RADIUS + NODE_RADIUS;
  const height =
    options.height ?? (names.length > 2 ? Math.min(width * 0.6, fontSize * (17 + 1.6 * names.length)) : fontSize * 9);
  const radiusY = height / 2 - clearance - fontSize * 1.5;
  const radiusX = Math.min(width / 2 - nameWidth - clearance - 2 * fontSize, height);
  /** The point at this distance outside a name's dot. */
  const placeOf = (name: string, outward = 0) => {
    const angle = 2 * Math.PI * (names.indexOf(name) / names.length - (names.length === 2 ? 0.25 : 0));
    const [right, down] = [Math.sin(angle), -Math.cos(angle)];
    return { x: width / 2 + (radiusX + outward) * right, y: height / 2 + (radiusY + outward) * down, right };
  };
  const largest = shown.reduce((most, { value }) => Math.max(most, value), 0) || 1;
  const strokes = shown.map((row) => {
    const [from, to] = [placeOf(row.from, row.from === row.to ? LOOP_RADIUS : 0), placeOf(row.to)];
    // Arrows bend to their left. The value stands short of the middle, where arrows cross.
    const [dx, dy] = row.from === row.to ? [0, 0] : [to.x - from.x, to.y - from.y];
    const aside = 0.46 * Math.tan((BEND_DEGREES * Math.PI) / 360) + fontSize / (Math.hypot(dx, dy) || 1);
    const label = { labelX: from.x + 0.36 * dx + 1.1 * aside * dy, labelY: from.y + 0.36 * dy - 0.9 * aside * dx };
    return { row, ...label, x1: from.x, y1: from.y, x2: to.x, y2: to.y };
  });
  type Stroke = (typeof strokes)[number];
  const marksOf = (dashed: boolean) => {
    const style = {
      stroke: ({ row }: Stroke) => row.color ?? palette[0],
      strokeWidth: ({ row }: Stroke) => 1 + ((WIDEST_ARROW - 1) * row.value) / largest,
      strokeDasharray: dashed ? '4 7' : undefined,
      title: ({ row }: Stroke) => describe(row),
    };
    const those = (isLoop: boolean) =>
      strokes.filter(({ row }) => Boolean(row.dashed) === dashed && (row.from === row.to) === isLoop);
    const tagged = (isLoop: boolean) => tagRows((index) => rows.indexOf(those(isLoop)[index].row));
    return [
      arrow(those(false), {
        ...style,
        x1: 'x1',
        y1: 'y1',
        x2: 'x2',
        y2: 'y2',
        bend: BEND_DEGREES,
        inset: 2 * NODE_RADIUS,
        headLength: 7,
        render: tagged(false),
      }),
      dot(those(true), { ...style, x: 'x1', y: 'y1', r: LOOP_RADIUS, render: tagged(true) }),
    ];
  };
  const looped = new Set(shown.filter(({ from, to }) => from === to).map(({ from }) => from));
  const nameMarks = names.map((name) => {
    const { x, y, right } = placeOf(name, (looped.has(name) ? 2 * LOOP_RADIUS : NODE_RADIUS) + fontSize * 0.8);
    const textAnchor = Math.abs(right) < 0.1 ? 'middle' : right > 0 ? 'start' : 'end';
    return text([[x, y]], { text: [shorten(name, nameWidth, fontSize)], textAnchor, fontWeight: 600 });
  });
  const drawing = {
    height,
    margin: 0,
    x: { type: 'identity' as const },
    y: { type: 'identity' as const },
    marks: [
      ...marksOf(true),
      ...marksOf(false),
      dot(
        names.map((name) => placeOf(name)),
        { x: 'x', y: 'y', r: NODE_RADIUS, fill: 'currentColor' },
      ),
      ...nameMarks,
      text(strokes, {
        x: 'labelX',
        y: 'labelY',
        text: ({ row }: Stroke) => write(row.value),
        fontSize: fontSize * 0.8,
      }),
    ],
  };
  return render(drawing, options, { title: 'Transition diagram', description: listed(shown, describe) });
}
