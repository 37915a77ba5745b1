import { learnRules, loadModel, simulate, startEvolution } from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { dice, GAMES, play } from './games.js';
import { tangleWithCauses } from './streams.js';

const uno = await simulate('uno', { noise: 0.1, seed: 3 });
const speech = { target: 'speech' };
const texts = ({ rules }) => rules.map(({ text }) => text).join('\n');
const learnGame = (name, options) =>
  learnRules(play(GAMES[name], { seed: 1, rounds: 40 }), { target: 'call', ...options });

describe('learnRules', () => {
  it.each(Object.keys(GAMES))('learns a game that hangs on %s from 100 noisy rounds', async (name) => {
    const model = await learnRules(play(GAMES[name], { rounds: 100, noise: 0.1, seed: 1 }), { target: 'call' });
    expect((await model.predict(play(GAMES[name], { rounds: 200, seed: 1000 }))).hitRate).toBeGreaterThanOrEqual(0.99);
    expect(model.rules.length).toBeLessThanOrEqual(8);
  });

  it('learns a simple rule from 15 rounds', async () => {
    const deal = GAMES['an irrelevant attribute'];
    for (let seed = 1; seed <= 5; seed++) {
      const model = await learnRules(play(deal, { rounds: 15, seed }), { target: 'call' });
      expect((await model.predict(play(deal, { rounds: 100, seed: 1000 }))).hitRate).toBe(1);
    }
  });

  it('finds the table of rock-paper-scissors, where no card says anything alone', async () => {
    const model = await learnRules(await simulate('rps', { rounds: 100, noise: 0.1 }), speech);
    expect(model.chooser).toBe('ordered');
    expect((await model.predict(await simulate('rps', { seed: 2 }))).hitRate).toBe(1);
  });

  it('copies values that training never showed', async () => {
    const { predictions } = await (await learnGame('a copy')).predict(
      play((random) => [GAMES['a copy'](random)[0].map((tile) => ({ ...tile, letter: 'Ω' })), 'Ω'], {
        rounds: 1,
        seed: 1,
      }),
    );
    expect(predictions.at(-1).outcomes[0].intervals).toEqual([{ action: 'call', attributes: { says: 'Ω' } }]);
  });

  it('uses the time of day where times are dates', async () => {
    const days = (seed) => {
      const random = dice(seed);
      return Array.from({ length: 80 }, (_, day) => {
        const at = (seconds) => new Date(Date.UTC(2024, 0, day, hour, 0, seconds));
        const hour = random.pick([7, 8, 9, 19, 20, 21]);
        return [
          { action: 'kettle', start: at(0) },
          { action: 'drink', start: at(200), kind: hour < 12 ? 'coffee' : 'tea' },
        ];
      }).flat();
    };
    const model = await learnRules(days(1), { target: 'drink' });
    expect(texts(model)).toMatch(/the time of day at the latest event is (before|after) \d\d:00/);
    expect((await model.predict(days(2))).hitRate).toBe(1);
  });

  it.each([0, 0.1])(
    'comes close to the best possible on walkers with noise %d, and copes with a crowd',
    async (noise) => {
      const model = await learnRules(await simulate('cctv', { noise }));
      const alone = await simulate('cctv', { seed: 2, walkers: 400 });
      expect((await model.predict(alone)).hitRate).toBeGreaterThan(alone.scene.bestHitRate - 0.02);
      const { hitRate, baselines } = await model.predict(await simulate('cctv', { seed: 3, traffic: 2, walkers: 200 }));
      expect(hitRate).toBeGreaterThan(baselines.markov.hitRate + 0.1);
    },
  );

  it.each([3, 200])('says when nothing beats guessing among %d actions', async (count) => {
    const random = dice(1);
    const noise = Array.from({ length: 300 }, (_, start) => ({ action: `a${random.between(1, count)}`, start }));
    expect((await learnRules(noise)).beatsGuessing).toBe(false);
    const list = await learnRules(noise, { chooser: 'ordered' });
    expect([list.beatsGuessing, list.rules.length]).toEqual([false, 1]);
    expect((await learnRules(uno, speech)).beatsGuessing).toBe(true);
  });

  it.each([{}, { chooser: 'additive' }, { preset: 'paper', population: 20 }])(
    'learns from one event: %j',
    async (options) => {
      const one = [{ action: '__proto__', start: 0, end: 1 }];
      const model = await learnRules(one, options);
      expect(await model.predict(one)).toMatchObject({ hitRate: 1, points: 1 });
      expect(model.beatsGuessing).toBe(false);
    },
  );

  it.each(['ordered', 'additive', 'paper'])('keeps to the caps on size with chooser %s', async (chooser) => {
    const { rules } = await learnRules(uno, { ...speech, chooser, maxRules: 3, maxTests: 1, generations: 15 });
    const testsIn = (tree) =>
      tree?.type === 'test' ? 1 : (tree?.children ?? []).reduce((sum, child) => sum + testsIn(child), 0);
    expect(rules.length).toBeLessThanOrEqual(3);
    expect(Math.max(...rules.map(({ tree }) => testsIn(tree)))).toBe(1);
  });

  it('ends an endless search at the time limit, or when aborted', async () => {
    const endless = { ...speech, patience: Infinity, generations: 100000, population: 1000 };
    expect((await learnRules(uno, { ...endless, timeLimit: 0.2 })).rules.length).toBeGreaterThan(0);
    await expect(learnRules(uno, { ...endless, signal: AbortSignal.timeout(50) })).rejects.toThrow(/timeout/);
  });

  it('gives one model for any order of rows, number of workers and way of stepping', async () => {
    const stream = tangleWithCauses(1, 200);
    const options = { generations: 6, restarts: 2, outputs: 'hue' };
    const expected = (await learnRules(stream, options)).toJSON();
    expect((await learnRules(stream.toReversed(), { ...options, workers: 2 })).toJSON()).toEqual(expected);
    const evolution = await startEvolution(stream, options);
    for (let count = 0; await evolution.next(); count++) if (count % 9 === 0) await evolution.best();
    expect((await evolution.best()).toJSON()).toEqual(expected);
  });

  it('predicts the steps of a log, and who does them only when asked', async () => {
    const random = dice(1);
    const log = Array.from({ length: 200 }, (_, recording) =>
      ['open', 'check', 'pay', 'close'].map((action, start) => ({
        recording,
        action,
        start,
        clerk: random.pick(['c1', 'c2', 'c3', 'c4']),
      })),
    ).flat();
    expect((await (await learnRules(log)).predict(log)).hitRate).toBe(1);
    const { predictions } = await (await learnRules(log, { outputs: 'clerk' })).predict(log);
    expect(predictions[1].outcomes[0].intervals[0].attributes).toHaveProperty('clerk');
  });

  it('seldom finds rules for waits that are noise', async () => {
    let found = 0;
    for (let seed = 1; seed <= 16; seed++) {
      const random = dice(seed);
      const log = Array.from({ length: 80 }, (_, recording) => {
        let start = 0;
        return Array.from({ length: 6 }, () => {
          start += Math.ceil(-600 * Math.log(1 - random.uniform()));
          return { recording, action: random.pick(['a', 'b', 'c', 'd']), start };
        });
      }).flat();
      found += (await learnRules(log)).waitRules.some(({ variables }) => variables.length > 0);
    }
    expect(found).toBeLessThanOrEqual(2);
  });

  it('warns live when events lack an attribute that the rules test', async () => {
    const round = (at, colour) => [
      { action: 'shuffle', start: 9 * at },
      { action: 'card', start: 9 * at + 1, colour },
      { action: colour === 'red' ? 'clap' : 'stamp', start: 9 * at + 2 },
    ];
    const random = dice(1);
    const rounds = Array.from({ length: 80 }, (_, at) => round(at, random.pick(['red', 'blue'])));
    const live = (await learnRules(rounds.flat(), { target: ['clap', 'stamp'] })).live();
    live.add({ action: 'shuffle', start: 0 });
    expect(live.predict()).not.toHaveProperty('warnings');
    live.add({ action: 'card', start: 1, color: 'red' });
    expect(live.predict().warnings).toEqual(['The model uses the attribute "colour", which the data lacks.']);
    live.add({ action: 'card', start: 10, colour: 'red' });
    expect(live.predict()).not.toHaveProperty('warnings');
  });

  it('names what is wrong with an option', async () => {
    await expect(learnRules(uno, { target: 'speach' })).rejects.toThrow(/"speach".*"speech"/);
    await expect(learnRules(uno, { horizon: 0 })).rejects.toThrow(/horizon/);
    await expect(learnRules(uno, { timeLimit: 0 })).rejects.toThrow(/timeLimit/);
    await expect(learnRules([])).rejects.toThrow(/empty/);
  });
});

describe('startEvolution', () => {
  it('shows a population that improves', async () => {
    const evolution = await startEvolution(uno, { ...speech, restarts: 1 });
    const generations = [];
    for (let next = await evolution.next(); next; next = await evolution.next()) generations.push(next);
    expect(generations.map(({ generation }) => generation)).toEqual([...generations.keys()]);
    const best = generations.map(({ bestFitness }) => bestFitness);
    expect(best).toEqual(best.toSorted((a, b) => a - b));
    expect(best.at(-1)).toBeGreaterThan(best[0]);
    expect(generations.map(({ fitness }) => Math.max(...fitness))).toEqual(best);
    evolution.cancel();
    await expect(evolution.next()).rejects.toThrow(/cancelled/);
  });

  it('starts from random rules, and breeds each child from its parents by one marked test', async () => {
    const evolution = await startEvolution(uno, speech);
    const first = await evolution.next();
    expect(new Set(first.candidates.map(({ variation }) => variation))).toEqual(new Set(['random']));
    expect(first.bestFitness).toBe(0);
    const testsOf = ({ tree }) => (tree?.type === 'and' ? tree.children : tree ? [tree] : []);
    const textsOf = (rule, changed) => testsOf(rule).flatMap((test) => (test.changed === changed ? test.text : []));
    const children = [await evolution.next(), await evolution.next()].flatMap(({ candidates }) => candidates);
    for (const child of children.filter(({ parents }) => parents.length > 0)) {
      const [parent, donor] = child.parents;
      expect(textsOf(child, undefined)).toEqual(textsOf(parent, undefined));
      expect(textsOf(child, true).length).toBeLessThanOrEqual(1);
      if (donor) expect(textsOf(donor, true)).toEqual(textsOf(child, true));
    }
    expect(children.map(({ variation }) => variation)).toEqual(
      expect.arrayContaining(['crossover', 'added-test', 'changed-test', 'survivor']),
    );
    expect(children.some(({ adopted }) => adopted)).toBe(true);
    evolution.cancel();
  });
});

describe("the paper's method", () => {
  it('learns snap, with a table of contexts', async () => {
    const model = await learnRules(await simulate('snap'), { ...speech, preset: 'paper', population: 4000 });
    expect((await model.predict(await simulate('snap', { seed: 2 }))).hitRate).toBeGreaterThan(0.95);
    expect(model.contexts.reduce((sum, { count }) => sum + count, 0)).toBe(100);
    expect(model.rules[0].logic).toMatch(/^∃ a/);
  });
});

describe('a model', () => {
  it('reads as English, logic and trees, with its counts', async () => {
    const { rules, contexts } = await learnGame('a numeric rank');
    const rule = rules.find(({ logic }) => /[<>]/.test(logic));
    expect(rule.text).toMatch(
      /if the second latest tile is (lower|higher) in pips than the latest tile, expect call "\w+"\.$/i,
    );
    expect(rule.logic).toMatch(
      /^a = latest\("tile", 2\), b = latest\("tile"\): a\.pips [<>] b\.pips → next\("call", says = "\w+"\)$/,
    );
    expect(rule.tree).toMatchObject({ type: 'test', children: [] });
    expect(rules.map(({ right }) => right)).toEqual(contexts.map(({ count }) => count));
    expect(rules.reduce((sum, { fired }) => sum + fired, 0)).toBe(80);
    expect(texts(await learnGame('a side'))).toMatch(/is (left|right) of the latest/);
  });

  it('scores by the definitions', async () => {
    const model = await learnRules(uno, speech);
    const { predictions, hitRate, accuracy, baselines } = await model.predict(uno, { top: 100 });
    const mean = (of) => predictions.reduce((sum, each) => sum + of(each), 0) / predictions.length;
    expect(hitRate).toBeCloseTo(
      mean(({ outcomes, actual }) => outcomes[0].text === actual.text),
      12,
    );
    expect(accuracy).toBeCloseTo(
      mean(({ outcomes, actual }) => outcomes.find(({ text }) => text === actual.text).probability),
      12,
    );
    expect(mean(({ outcomes }) => outcomes.reduce((sum, { probability }) => sum + probability, 0))).toBeCloseTo(1, 12);
    expect(baselines.guessing.hitRate).toBeCloseTo(
      mean(({ actual }) => actual.text === 'speech "play"'),
      12,
    );
    const unheard = uno.intervals.map((row) => ({ ...row, attributes: { word: 'hush' } }));
    const { logLoss, ...scores } = await model.predict(unheard);
    expect(scores).toMatchObject({ hitRate: 0, accuracy: 0, coverage: 0 });
    expect(logLoss).toBeCloseTo(Math.log((predictions.length + 1) * 6), 12);
  });

  it('has a Markov baseline of the order that the stream needs', async () => {
    const cycle = Array.from({ length: 200 }, (_, start) => ({ action: 'aabb'[start % 4], start }));
    const { markov } = (await (await learnRules(cycle)).predict(cycle)).baselines;
    expect(markov.order).toBeGreaterThanOrEqual(2);
    expect(markov.hitRate).toBe(1);
  });

  it.each(['ordered', 'additive', 'paper'])(
    'predicts the same once saved and loaded, with chooser %s',
    async (chooser) => {
      const model = await learnRules(uno, { ...speech, chooser, generations: 8 });
      const again = await loadModel(JSON.stringify(model));
      expect(again.rules).toEqual(model.rules);
      expect((await again.predict(uno)).predictions).toEqual((await model.predict(uno)).predictions);
    },
  );
});
