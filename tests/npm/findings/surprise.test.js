import { readFileSync } from 'node:fs';
import { describeSurprise, read, surprisingPatterns } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import { describeWithData, sharedPath } from '../support/shared.js';
import { noise } from './noise.js';
import { draws, planted, unrelated } from './simulated.js';

describe('surprisingPatterns', () => {
  test('it finds a planted pattern in one long recording, the same way each time', async () => {
    const background = noise({ seed: 1, recordings: 1, length: 4000 });
    const answers = background
      .filter(({ action }, at) => action === 'a0' && at % 2)
      .map((call) => ({ ...call, action: 'answer', start: call.end, end: call.end + 3 }));
    const { patterns } = await surprisingPatterns([...background, ...answers]);
    const best = patterns.at(0);
    expect(best).toMatchObject({
      text: 'a0 meets answer',
      p: 0.01,
      count: answers.filter(({ start }) =>
        background.some((call) => call.action === 'a0' && call.end === start && call.start < start),
      ).length,
      direction: 'more',
    });
    expect(best.meanSupport).toBeGreaterThan(5 * best.expectedSupport);
    expect(patterns.ofSize(1)).toHaveLength(0);
    expect((await surprisingPatterns([...answers, ...background])).patterns.slice()).toEqual(patterns.slice());
    expect((await surprisingPatterns([...answers, ...background], { seed: 2 })).patterns.at(0).score).not.toBe(
      best.score,
    );
  });

  const nullOf = async (kind, options) =>
    (await surprisingPatterns(unrelated[kind](draws(1)), { copies: 19, ...options })).nullModel;

  test('it says what its null model kept', async () => {
    expect(await nullOf('independent actions')).toMatchObject({ sequences: [], dependants: [], breaks: 0 });
    expect(await nullOf('five separate days')).toMatchObject({ breaks: 4 });
    expect((await nullOf('a shared daily rhythm')).blockLength).toBeLessThan(500);
    expect((await nullOf('one at a time, in random order')).text).toMatch(
      /a, b, c and d never overlap, so they count as a sequence; none of them follows itself/,
    );
    expect((await nullOf('two animals, and instants')).sequences.sort()).toEqual([[...'abcd'], [...'pqrs']]);
    expect((await nullOf('dependent tiers')).dependants).toContainEqual({
      actions: ['child words: x', 'child words: y', 'child words: z'],
      within: ['child'],
    });
  });

  test('each animal’s states are a sequence of its own, however briefly it was watched', async () => {
    const { sequences } = await nullOf('many animals, each watched briefly');
    const states = Array.from({ length: 12 }, (_, bird) => [`bird ${bird}: in`, `bird ${bird}: out`]);
    expect(sequences).toEqual(expect.arrayContaining(states));
    expect(sequences.filter((actions) => new Set(actions.map((name) => name.split(':')[0])).size > 1)).toEqual([]);
  });

  test('without the scheme, never overlapping is a finding', async () => {
    const rows = unrelated['one at a time, with pauses and repeats'](draws(1));
    const { patterns, nullModel } = await surprisingPatterns(rows, { keepScheme: false });
    expect(nullModel.sequences).toEqual([]);
    expect(patterns.slice(0, 20).find(({ overlaps }) => overlaps)).toMatchObject({
      count: 0,
      support: {},
      p: 0.01,
      overlaps: { count: 0 },
    });
  });

  test('it counts the overlaps of two actions that avoid each other', async () => {
    const rows = planted['an avoidance'](draws(1));
    const [as, bs] = ['a', 'b'].map((name) => rows.filter(({ action }) => action === name));
    const overlaps = as.flatMap((a) => bs.filter((b) => a.start < b.end && b.start < a.end)).length;
    const best = (await surprisingPatterns(rows)).patterns.at(0);
    expect(best).toMatchObject({ direction: 'rarer', overlaps: { count: overlaps } });
    expect(describeSurprise(best)).toContain(`overlap less than by chance: ${overlaps} times`);
  });

  test('one occurrence is no finding, and a score does not depend on the lengths', async () => {
    const background = unrelated['independent actions'](draws(2));
    const scoreOf = async (count, length) => {
      const pairs = Array.from({ length: count }, (_, at) => 100.003 + 331 * at + 17 * at * at).flatMap((start) => [
        { action: 'x', start, end: start + length },
        { action: 'y', start, end: start + 2 * length },
      ]);
      const strays = [
        { action: 'x', start: 7.001, end: 8 },
        { action: 'y', start: 7.5, end: 9 },
      ];
      const { patterns } = await surprisingPatterns([...background, ...pairs, ...strays], { window: 1 });
      return patterns.slice().find(({ text }) => text === 'x starts y');
    };
    expect(await scoreOf(1, 40)).toMatchObject({ count: 1, p: 1 });
    const [brief, long] = [await scoreOf(4, 0.5), await scoreOf(4, 40)];
    expect(brief.p).toBe(0.01);
    expect(long.score).toBeCloseTo(brief.score, 3);
  });
});

describeWithData('on real data', () => {
  test.each(['random-order', 'five-days'])('%s.csv has no finding', async (name) => {
    const data = await read(readFileSync(sharedPath(`cases/results/${name}.csv`)));
    expect((await surprisingPatterns(data)).significant).toBe(0);
  });

  test('a parent and a child avoid talking at once', async () => {
    const { patterns } = await surprisingPatterns(await read(readFileSync(sharedPath('data/files/elan-sample.eaf'))));
    expect(patterns.at(0)).toMatchObject({ direction: 'rarer', p: 0.01, overlaps: { count: 32 } });
  });
});
