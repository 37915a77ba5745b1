import { readFileSync } from 'node:fs';
import { learnRules, read } from 'tempolearn';
import { expect, it } from 'vitest';
import { projectPath } from '../support/cli.js';
import { describeWithData, sharedPath } from '../support/shared.js';

const open = (path) => read(readFileSync(sharedPath(`data/${path}.csv`)));
const part = (data, from, to) => ({ ...data, intervals: data.intervals.slice(from, to) });

describeWithData('rules on the benchmark files', () => {
  it('include those that the README quotes', async () => {
    const quoted = readFileSync(projectPath('README.md'), 'utf8').match(/(?<=^> ).+/gm);
    const { rules, waitRules } = await learnRules(await open('logs/sepsis-train'), { ends: true });
    expect(quoted).toHaveLength(3);
    for (const sentence of quoted) expect([...rules, ...waitRules].map(({ text }) => text)).toContain(sentence);
  });

  it.each([
    ['snap', 'train', 20, 5],
    ['snap', 'train-noisy', 20, 5],
    ['uno', 'train', 20, 8],
    ['uno', 'train-noisy', 20, 8],
  ])(
    '%s from %s is exact in at least %d of 20 runs, with at most %d rules',
    async (game, training, exact, mostRules) => {
      const hitRates = [];
      for (let file = 1; file <= 5; file++) {
        const [train, test] = await Promise.all(
          [training, 'test'].map((name) => open(`cards/${game}-${file}-${name}`)),
        );
        for (let seed = 1; seed <= 4; seed++) {
          const model = await learnRules(train, { target: 'speech', seed });
          hitRates.push((await model.predict(test)).hitRate);
          expect(model.rules.length).toBeLessThanOrEqual(mostRules);
        }
      }
      expect(hitRates.filter((hitRate) => hitRate === 1).length).toBeGreaterThanOrEqual(exact);
      expect(Math.min(...hitRates)).toBeGreaterThanOrEqual(0.99);
    },
  );

  it('is no worse than the Markov baseline on short real streams', async () => {
    const [home, fox, later] = await Promise.all(
      ['kasteren-sensors', 'fox-train', 'fox-test'].map((name) => open(`streams/${name}`)),
    );
    for (const [train, test] of [
      [part(home, 0, 900), part(home, 900)],
      [part(fox, 0, 400), later],
    ]) {
      const { hitRate, baselines } = await (await learnRules(train)).predict(test);
      expect(hitRate).toBeGreaterThanOrEqual(baselines.markov.hitRate);
    }
  });

  it('predicts real motion', async () => {
    const model = await learnRules(await open('streams/fox-train'), { workers: 2 });
    expect((await model.predict(await open('streams/fox-test'))).hitRate).toBeGreaterThanOrEqual(0.48);
  }, 300_000);
});
