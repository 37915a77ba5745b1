import { readFileSync } from 'node:fs';
import { contrastPatterns, describeContrast, read } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import { total } from '../patterns/brute-force.js';
import { describeWithData, sharedPath } from '../support/shared.js';
import { noise } from './noise.js';
import { alike, draws, plantedOrder, ratesOnly } from './simulated.js';

describe('contrastPatterns', () => {
  const recording = (index, label, intervals) =>
    intervals.map(([action, start, end]) => ({ recording: index, label, action, start, end }));
  const twelve = (make) => Array.from({ length: 12 }, (_, index) => make(index)).flat();
  const ordered = twelve((index) =>
    index < 6
      ? recording(index, 'up', [
          ['a', 0, 1],
          ['b', 2, 3],
        ])
      : recording(index, 'down', [
          ['b', 0, 1],
          ['a', 2, 3],
        ]),
  );

  test('the p-value is the share of all labellings that part as well', async () => {
    const { patterns, significant, cases } = await contrastPatterns(ordered, { window: Infinity, shuffles: 99_999 });
    expect([significant, cases]).toEqual([2, { down: 6, up: 6 }]);
    expect(patterns.at(0)).toMatchObject({ text: 'a is before b', label: 'up', shares: { down: 0, up: 1 }, effect: 1 });
    // Of the 924 ways to choose 6 of 12, two do.
    expect(patterns.at(0).p).toBeCloseTo(2 / 924, 3);
    expect(patterns.at(-1)).toMatchObject({ effect: 0, p: 1 });
  });

  test('ranks and p-values are those of trying every cut under every labelling', async () => {
    const labels = [...'xxxyyyzz'];
    const rows = noise({ recordings: 8, length: 60, actions: 3 })
      .map((row) => ({ ...row, label: labels[row.recording] }))
      .filter(({ action, label, start }) => action !== 'a0' || label === 'x' || (label === 'y' && start < 20));
    const patterns = (await contrastPatterns(rows, { maxSize: 2, shuffles: 40_000 })).patterns.slice();
    const entropy = (some) => -total(some.map((one) => Math.log(some.filter((l) => l === one).length / some.length)));
    const gainAt = ({ support }, cut, labelling) => {
      const side = (reaches) => labelling.filter((_, at) => support[at] > cut - 1e-12 === reaches);
      return entropy(labelling) - entropy(side(true)) - entropy(side(false));
    };
    const gainsOf = (labelling) =>
      patterns.map((each) => Math.max(...Object.values(each.support).map((cut) => gainAt(each, cut, labelling))));
    const orderings = (left) =>
      left.length === 0
        ? [[]]
        : [...new Set(left)].flatMap((one) => orderings(left.toSpliced(left.indexOf(one), 1)).map((r) => [one, ...r]));

    const [observed, ...shuffled] = [labels, ...orderings(labels)].map(gainsOf);
    let p = 0;
    for (const [place, pattern] of patterns.entries()) {
      const matches = (gains) => Math.max(...gains.slice(place)) > observed[place] - 1e-9;
      p = Math.max(p, shuffled.filter(matches).length / shuffled.length);
      expect(Math.abs(pattern.p - p)).toBeLessThan(0.01);
      expect(gainAt(pattern, pattern.cut, labels)).toBeCloseTo(Math.max(...observed.slice(place)), 9);
    }
    expect(patterns[0].p).toBeLessThan(0.9);
  });

  test('it finds a difference in how long, and a label that lacks a pattern', async () => {
    const rows = twelve((index) =>
      recording(index, index < 6 ? 'short' : 'long', [
        ['a', 0, index + 1],
        ['b', 0, 99],
      ]),
    );
    expect((await contrastPatterns(rows, { window: 1, maxSize: 1 })).patterns.at(0)).toMatchObject({
      text: 'a',
      label: 'long',
      cut: 0.08,
      effect: 1,
    });
    const three = twelve((index) =>
      recording(index, 'xyz'[index % 3], [['b', 0, 9], ...(index % 3 ? [['a', 0, 9]] : [])]),
    );
    expect((await contrastPatterns(three)).patterns.at(0)).toMatchObject({ text: 'a', label: 'x', effect: -1 });
  });

  test('a person with one label counts once, and one with several is compared with themselves', async () => {
    const grouped = (groupOf) => contrastPatterns(ordered.map((row) => ({ ...row, group: groupOf(row.recording) })));
    expect(await grouped((index) => Math.floor(index / 3))).toMatchObject({ cases: { up: 2 }, significant: 0 });
    // Each of six people could have had their two labels either way round.
    const { cases, patterns } = await grouped((index) => index % 6);
    expect(cases).toEqual({ down: 6, up: 6 });
    expect(patterns.at(0).p).toBeCloseTo(2 / 2 ** 6, 2);
  });

  test('it needs two labels', () => expect(contrastPatterns(ordered.slice(0, 4))).rejects.toThrow(/at least two/));

  test('the interval of a difference is Newcombe’s', async () => {
    // His example (a): 56 of 70 against 48 of 80 gives 0.0524 to 0.3339.
    const rows = Array.from({ length: 150 }, (_, at) =>
      recording(at, at < 70 ? 'x' : 'y', [['b', 0, 9], ...(at < 56 || at >= 102 ? [['a', 0, 9]] : [])]),
    ).flat();
    const best = (await contrastPatterns(rows, { maxSize: 1 })).patterns.at(0);
    expect(best).toMatchObject({ text: 'a', counts: { x: 56, y: 48 } });
    expect(best.effectInterval).toEqual({ low: expect.closeTo(0.0524, 4), high: expect.closeTo(0.3339, 4) });
    expect(best).not.toHaveProperty('arrangementP');
  });

  test('an order is an arrangement, even where each recording holds nothing else', async () => {
    const result = await contrastPatterns(ordered, { window: Infinity });
    expect(result.arranged).toBe(2);
    expect(describeContrast(result.patterns.at(0), result)).toMatch(
      /^“a is before b” is commoner in up: 6 of 6 cases have it, against 0 of 6 in down .* arranged differently/,
    );
    const planted = await contrastPatterns(plantedOrder(draws(1)), { maxSize: 2 });
    const arranged = planted.patterns.slice().filter(({ arrangementP }) => arrangementP <= 0.05);
    expect(arranged.map(({ text, label }) => `${text} in ${label}`).sort()).toEqual([
      'a is before b in x',
      'b is before a in y',
    ]);
  });

  test('a commoner action makes its patterns differ, but arranges nothing', async () => {
    const { patterns, arranged } = await contrastPatterns(ratesOnly['one rate differs'](draws(1)), { window: 10 });
    expect(patterns.slice().find(({ text }) => text === 'a is before b').p).toBeLessThan(0.01);
    expect(arranged).toBe(0);
  });

  test('unequal watching is matched, and what only happens late is still found', async () => {
    const rows = alike['recordings three times as long'](draws(1));
    const late = Array.from({ length: 20 }, (_, at) => recording(at, 'x', [['late', 400, 402]])).flat();
    const early = rows
      .filter(({ label, action }) => label === 'y' && action === 'a')
      .map((row) => ({ ...row, action: 'early' }));
    const { patterns, matched } = await contrastPatterns([...rows, ...early], { maxSize: 1 });
    expect(matched).toMatchObject({ isShortened: true, leftOut: 0 });
    expect(patterns.at(0)).toMatchObject({ text: 'early', label: 'y' });
    // With three times the watching, 20 of 20 against none is only as telling as 7 of 20 would be.
    const withLate = await contrastPatterns([...rows, ...late], { maxSize: 1 });
    expect(withLate.patterns.at(0)).toMatchObject({ text: 'late', basis: 'whole', counts: { x: 20, y: 0 } });
    expect(await contrastPatterns(alike['equal recordings'](draws(1)), { maxSize: 1 })).not.toHaveProperty('matched');
  });
});

describeWithData('on real data', () => {
  test('starlings lift the lid in some boxes, which is no difference in order', async () => {
    const data = await read(readFileSync(sharedPath('data/files/boris-starlings.csv')), { label: 'Box Type' });
    const { patterns, arranged } = await contrastPatterns(data, { window: Infinity });
    expect(patterns.at(0)).toMatchObject({ text: 'Foot Touch is before Lid', counts: { Control: 0, Slide: 10 } });
    expect(arranged).toBe(0);
  });

  test('the cases of unequal groups and of rates alone', async () => {
    const open = (name) => read(readFileSync(sharedPath(`cases/results/${name}.csv`)));
    expect(await contrastPatterns(await open('unequal-groups'))).toMatchObject({
      significant: 0,
      matched: { leftOut: 90 },
    });
    const { patterns, arranged } = await contrastPatterns(await open('rate-only'), { window: 10 });
    expect([patterns.at(0).text, patterns.at(0).p, arranged]).toEqual(['A', 0.0001, 0]);
  });
});
