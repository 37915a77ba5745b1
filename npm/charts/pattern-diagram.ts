import { rect, ruleX, text } from '@observablehq/plot';
import type { Relation } from '../generated/bindings.js';
import type { ChartOptions } from './options.js';
import { render } from './render.js';
import { colorAt, distinct, shorten, widestText } from './style.js';

export interface PatternShape {
  actions: readonly string[];
  /** Of each pair of actions, in the order (0,1), (0,2), (1,2), (0,3)... */
  relations: readonly Relation[];
}

export interface PatternDiagramOptions extends ChartOptions {
  /** In pixels. @default 220 */
  width?: number;
  /** The CSS colour of an action's bars. */
  color?: (action: string) => string;
}

// How a's start compares with b's start and b's end, and then how a's end does.
const END_POINTS: Record<Relation, string> = {
  before: '<<<<',
  meets: '<<=<',
  overlaps: '<<><',
  contains: '<<>>',
  'finished-by': '<<>=',
  starts: '=<><',
  equals: '=<>=',
  after: '>>>>',
  'met-by': '>=>>',
  'overlapped-by': '><>>',
  during: '><><',
  finishes: '><>=',
  'started-by': '=<>>',
};

const pairsOf = (count: number) =>
  Array.from({ length: count }, (_, b) => Array.from({ length: b }, (_, a) => [a, b])).flat();

/** Small whole times that have the pattern's relations. Point 2i is the start of interval i, and 2i + 1 its end. */
function arrange({ actions, relations }: PatternShape): { action: string; start: number; end: number }[] {
  let moment = actions.flatMap((_, index) => [2 * index, 2 * index + 1]);
  const earlier = actions.map((_, index) => [2 * index, 2 * index + 1]);
  for (const [pair, [a, b]] of pairsOf(actions.length).entries()) {
    for (const [at, sign] of [...END_POINTS[relations[pair]]].entries()) {
      const [p, q] = [2 * a + (at >> 1), 2 * b + (at & 1)];
      if (sign !== '=') earlier.push(sign === '<' ? [p, q] : [q, p]);
      else moment = moment.map((other) => (other === moment[q] ? moment[p] : other));
    }
  }
  // Equalities win over order: that is how a pattern comes to hold an instant.
  const steps = earlier.map(([p, q]) => [moment[p], moment[q]]).filter(([p, q]) => p !== q);
  const time = moment.map(() => 0);
  for (let round = 0; round < time.length; round++)
    for (const [p, q] of steps) time[q] = Math.max(time[q], time[p] + 1);
  return actions.map((action, index) => ({ action, start: time[moment[2 * index]], end: time[moment[2 * index + 1]] }));
}

/** A pattern as one bar for each of its actions, placed so that every pair has its relation. */
export function patternDiagram(pattern: PatternShape, options: PatternDiagramOptions = {}): string {
  const { width = 220, fontSize = 12 } = options;
  const { actions, relations } = pattern;
  const names = distinct(actions);
  const { color = (action: string) => colorAt(names.indexOf(action)) } = options;
  const intervals = arrange(pattern);
  const times = intervals.flatMap(({ start, end }) => [start, end]);
  const shared = distinct(times.filter((time, at) => times.indexOf(time) !== at));
  const nameWidth = Math.min(widestText(actions, fontSize), width * (actions.length > 1 ? 0.62 : 0.8));
  const drawing = {
    height: options.height ?? actions.length * fontSize * 1.45,
    margin: 0,
    marginLeft: nameWidth + fontSize * 0.6,
    marginRight: 3,
    x: { axis: null },
    y: { axis: null, domain: [actions.length, 0] },
    marks: [
      rect(intervals, {
        x1: 'start',
        x2: 'end',
        y1: (_, row) => row + 0.17,
        y2: (_, row) => row + 0.83,
        insetLeft: -1,
        insetRight: -1,
        r: 3,
        fill: ({ action }) => color(action),
      }),
      shared.length > 0 ? ruleX(shared, { strokeOpacity: 0.6, strokeDasharray: '2 2' }) : null,
      text(actions, {
        y: (_, row) => row + 0.5,
        text: (action) => shorten(action, nameWidth, fontSize, names),
        frameAnchor: 'left',
        textAnchor: 'end',
        dx: -fontSize / 2,
      }),
    ],
  };
  const sentence = pairsOf(actions.length).map(([a, b], pair) => `${actions[a]} ${relations[pair]} ${actions[b]}`);
  return render(drawing, { ...options, width }, { title: sentence.join(', ') || actions[0], description: '' });
}
