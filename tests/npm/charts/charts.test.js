import fc from 'fast-check';
import { DOMParser } from 'linkedom';
import { allenRelation } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import {
  bars,
  heatMap,
  histogram,
  lines,
  patternDiagram,
  timeline,
  timelineLayout,
  transitionDiagram,
} from '../../../npm/charts/node.ts';

const parse = (svg) => new DOMParser().parseFromString(svg, 'image/svg+xml');
const all = (svg, selector) => [...parse(svg).querySelectorAll(selector)];

/** The left and right edges of a rectangle, which Plot writes as a path when its corners are round. */
function edgesOf(shape) {
  const steps = [...shape.getAttribute('d').matchAll(/M([\d.e-]+),|H([\d.e-]+)|A[^A-Z]* ([\d.e-]+),[\d.e-]+/g)];
  const xs = steps.map((step) => Number(step[1] ?? step[2] ?? step[3]));
  return [Math.min(...xs), Math.max(...xs)];
}

const charts = {
  bars: (names, options) =>
    bars(
      names.map((name) => ({ name, series: name, value: 1, low: 0.5, high: 2 })),
      options,
    ),
  lines: (names, options) =>
    lines(
      names.flatMap((series) => names.map((x, y) => ({ x, y, series }))),
      options,
    ),
  heatMap: (names, options) =>
    heatMap(
      names.map((row) => ({ row, column: row, value: -1 })),
      options,
    ),
  timeline: (names, options) =>
    timeline(
      names.map((action, start) => ({ action, start })),
      options,
    ),
  patternDiagram: (actions, options) => patternDiagram({ actions, relations: ['meets', 'before', 'meets'] }, options),
};

describe.each(Object.entries(charts))('%s', (_, draw) => {
  test("keeps users' text as text", () => {
    const name = '<img onerror="x">&lt;';
    const svg = draw([name, '__proto__', '\u0001'], { title: name, width: 900 });
    expect(svg).not.toContain('<img');
    expect(svg).not.toContain('\u0001');
    expect(all(svg, 'text').map((text) => text.textContent)).toEqual(expect.arrayContaining([name, '__proto__']));
  });

  test('is one SVG element with a text alternative, and a background only when themed', () => {
    const root = parse(draw(['a', 'b'], { title: 'Name', description: 'More' })).documentElement;
    expect(root.getAttribute('xmlns')).toBe('http://www.w3.org/2000/svg');
    expect([root.getAttribute('role'), root.getAttribute('aria-label')]).toEqual(['img', 'Name']);
    expect(root.querySelector('desc').textContent).toBe('More');
    expect(root.querySelector('rect[width="100%"]')).toBeNull();
    expect(all(draw(['a', 'b'], { theme: 'dark' }), 'rect[width="100%"]')).toHaveLength(1);
  });

  test('draws no rows, and one, without a stray number', () => {
    for (const names of [[], ['a']]) expect(draw(names)).not.toMatch(/NaN|Infinity|undefined/);
  });
});

test('bars are as long as their values', () => {
  const svg = bars(
    [
      { name: 'a', value: 0.2 },
      { name: 'b', value: 0.8 },
    ],
    { format: 'percent' },
  );
  const [a, b] = all(svg, '[data-row]').map(edgesOf);
  expect((b[1] - b[0]) / (a[1] - a[0])).toBeCloseTo(4);
  expect(all(svg, 'desc')[0].textContent).toBe('a: 20%; b: 80%');
});

test('a timeline draws what is in view where its layout says', () => {
  const rows = [
    { action: 'gone', start: -9, end: -5 },
    { action: 'cut', start: -1, end: 4 },
    { action: 'whole', start: 5, end: 8 },
  ];
  const options = { xDomain: [0, 10] };
  const { x } = timelineLayout(rows, options);
  const drawn = all(timeline(rows, options), '[data-row]');
  expect(drawn.map((shape) => shape.getAttribute('data-row'))).toEqual(['1', '2']);
  expect(drawn.flatMap(edgesOf)).toEqual([0, 4, 5, 8].map((time) => expect.closeTo(x(time))));
});

test('a timeline of very many intervals stays small', () => {
  const rows = Array.from({ length: 50_000 }, (_, start) => ({ action: 'a', start, end: start + 1 }));
  expect(all(timeline(rows), '[data-row]').length).toBeLessThan(1000);
});

test("a pattern's diagram has the pattern's relations, instants included", async () => {
  const interval = fc.tuple(fc.nat(5), fc.nat(3)).map(([start, length]) => ({ start, end: start + length }));
  const relationsOf = (intervals) =>
    Promise.all(intervals.flatMap((b, index) => intervals.slice(0, index).map((a) => allenRelation(a, b))));
  const property = fc.asyncProperty(fc.array(interval, { minLength: 2, maxLength: 4 }), async (intervals) => {
    const relations = await relationsOf(intervals.sort((a, b) => a.start - b.start || a.end - b.end));
    const svg = patternDiagram({ actions: intervals.map(() => 'a'), relations });
    // Bars are drawn a pixel wider at each end.
    const drawn = all(svg, 'path')
      .map(edgesOf)
      .map(([left, right]) => ({ start: Math.round(left + 1.01), end: Math.round(right - 0.99) }));
    expect(await relationsOf(drawn)).toEqual(relations);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a timeline writes clock times, past midnight too', () => {
  const rows = [{ action: 'sleep', start: 22 * 3600, end: 30.5 * 3600 + 1.25 }];
  const svg = timeline(rows, { clock: true });
  expect(all(svg, 'desc')[0].textContent).toBe('sleep: 22:00 to 30:30:01.250');
  expect(all(svg, 'text').map((text) => text.textContent)).toContain('27:00');
});

test('a heat map breaks its headings in two before it tilts them', () => {
  const cells = ['coffee time', 'early morning', 'sandwich time'].map((column) => ({ row: 'a', column, value: 1 }));
  const styleAt = (width) => ['<tspan', 'rotate('].filter((sign) => heatMap(cells, { width }).includes(sign));
  expect([400, 240, 150].map(styleAt)).toEqual([[], ['<tspan'], ['rotate(']]);
});

test('a histogram has a bar for each bin that is used, the last with the greatest value', () => {
  const heights = all(histogram([0, 0.01, 5, 9.51], { xDomain: [0, 9.51] }), 'rect').map((bar) =>
    Number(bar.getAttribute('height')),
  );
  expect(heights.map((height) => Math.round(height / heights[1]))).toEqual([2, 1, 1]);
});

test('a transition diagram has a shape for each row, wider for a larger value', () => {
  const rows = [
    { from: '<a>', to: 'b', value: 1 },
    { from: 'b', to: 'c', value: 4, dashed: true },
    { from: 'c', to: 'c', value: 2 },
  ];
  const svg = transitionDiagram(rows);
  const widthOf = (row) => Number(all(svg, `[data-row="${row}"]`)[0].getAttribute('stroke-width'));
  expect([0, 1, 2].map(widthOf)).toEqual([2, 5, 3]);
  expect(all(svg, 'text').map((text) => text.textContent)).toEqual(expect.arrayContaining(['<a>', 'b', 'c', '4']));
});
