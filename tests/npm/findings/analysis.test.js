import { readFileSync } from 'node:fs';
import { contrastPatterns, read, surprisingPatterns } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import { total } from '../patterns/brute-force.js';
import { describeWithData, sharedPath } from '../support/shared.js';
import { noise } from './noise.js';

/** How many of 40 data sets with nothing in them give a finding. At 5%, more than 6 has a chance of 0.3%. */
async function falseAlarms(analyse) {
  let alarms = 0;
  for (let seed = 1; seed <= 40; seed++) alarms += (await analyse(seed)).significant > 0;
  return alarms;
}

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

  test('random labels rarely give a finding', async () => {
    const labelled = (seed) =>
      noise({ seed, recordings: 40 }).map((row) => ({ ...row, label: Math.min(2, row.recording % 9) }));
    expect(await falseAlarms((seed) => contrastPatterns(labelled(seed), { seed, shuffles: 99 }))).toBeLessThanOrEqual(
      6,
    );
  });
});

describe('surprisingPatterns', () => {
  test('it finds a planted pattern in one long recording, the same way each time', async () => {
    const background = noise({ seed: 1, recordings: 1, length: 4000 });
    const answers = background
      .filter(({ action }, at) => action === 'a0' && at % 2)
      .map((call) => ({ ...call, action: 'answer', start: call.end, end: call.end + 3 }));
    const { patterns } = await surprisingPatterns([...background, ...answers]);
    const best = patterns.at(0);
    expect(best).toMatchObject({ text: 'a0 meets answer', p: 0.01 });
    expect(best.meanSupport).toBeGreaterThan(5 * best.expectedSupport);
    expect(patterns.ofSize(1)).toHaveLength(0);
    expect((await surprisingPatterns([...answers, ...background])).patterns.slice()).toEqual(patterns.slice());
    expect((await surprisingPatterns([...answers, ...background], { seed: 2 })).patterns.at(0).score).not.toBe(
      best.score,
    );
  });

  test.each([
    ['one long recording', { recordings: 1, length: 1000 }],
    ['many short recordings', { recordings: 60, length: 20 }],
    ['times in frames', { recordings: 4, length: 250, step: 1 / 30 }],
  ])('independent actions rarely give a finding: %s', async (_, shape) => {
    const alarms = await falseAlarms((seed) => surprisingPatterns(noise({ seed, ...shape }), { seed, copies: 19 }));
    expect(alarms).toBeLessThanOrEqual(6);
  });
});

describeWithData('on real data', () => {
  test('the order of what starlings do differs by the type of box', async () => {
    const data = await read(readFileSync(sharedPath('data/files/boris-starlings.csv')), { label: 'Box Type' });
    const { patterns, significant } = await contrastPatterns(data, { window: Infinity });
    expect(significant).toBeGreaterThan(0);
    expect(patterns.at(0)).toMatchObject({ text: 'Foot Touch is before Lid', shares: { Control: 0, Slide: 10 / 13 } });
  });
});
