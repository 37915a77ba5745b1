// Weighted rules, ends and waits, on simulated streams whose laws are known.
import { learnRules, loadModel } from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { dice } from './games.js';

const HOUR = 3600;
const dated = (intervals) => ({ intervals, dates: true });
const texts = (rules) => rules.map(({ text }) => text).join('\n');

/** Cases that go open, check, and then pay or query by chance. Nobody pays twice, and a query takes a day. */
function claims(seed, count = 400) {
  const random = dice(seed);
  const intervals = [];
  for (let index = 0; index < count; index++) {
    let start = Date.UTC(2024, 0, 1) / 1000 + random.between(0, 2000) * HOUR;
    const add = (action, wait) => {
      start += Math.round(wait * (0.5 + random.uniform()));
      intervals.push({ recording: `c${index}`, action, start, attributes: { region: index % 3 ? 'north' : 'south' } });
    };
    add('open', 0);
    for (let [isPaid, wait] = [false, 60]; ; ) {
      add('check', wait);
      const next = random.uniform() < 0.4 ? 'query' : isPaid ? 'close' : 'pay';
      add(next, 600);
      if (next === 'close') break;
      isPaid ||= next === 'pay';
      wait = next === 'query' ? 24 * HOUR : 60;
    }
  }
  return dated(intervals);
}

const [training, test] = [claims(1), claims(2, 200)];
const model = await learnRules(training, { chooser: 'additive' });
const result = await model.predict(test);

describe('weighted rules', () => {
  it('reach the true log loss with a handful of rules, and no help from the Markov model', () => {
    const chancy = test.intervals.filter(({ action }) => action === 'check').length / test.intervals.length;
    const entropy = -chancy * (0.4 * Math.log(0.4) + 0.6 * Math.log(0.6));
    expect(result.logLoss).toBeLessThan(entropy + 0.02);
    expect(result.baselines.markov.logLoss).toBeGreaterThan(result.logLoss);
    expect(model.rules.length).toBeLessThanOrEqual(8);
    expect(model.markovShare).toBe(0);
    expect(Math.min(...model.rules.map(({ fired }) => fired))).toBeGreaterThan(0);
  });

  it('give probabilities that follow from the weights that they show', async () => {
    const overall = (action) => training.intervals.filter((each) => each.action === action).length;
    const { predictions, explain } = await model.predict(claims(3, 3));
    for (const [index, { outcomes, wait }] of predictions.entries()) {
      if (!wait) continue;
      const effects = explain(index).because.flatMap(
        ({ rule, action }) => rule.effects ?? { text: action, weight: rule.weight },
      );
      const odds = outcomes.map(({ text }) =>
        effects.reduce(
          (product, effect) => product * Math.exp(effect.text === text ? effect.weight : 0),
          overall(text),
        ),
      );
      const total = odds.reduce((sum, each) => sum + each);
      for (const [at, { probability }] of outcomes.entries()) expect(probability).toBeCloseTo(odds[at] / total, 9);
    }
  });

  it('read as sentences, with no lasting instants and no attribute of the case', () => {
    const all = texts([...model.rules, ...model.waitRules]);
    expect(all).toMatch(/^At the start of a recording: "open" 100% \(400 times\)\.$/m);
    expect(all).toMatch(/^After "check": .*"pay" \d+%.* times\)\.$/m);
    expect(all).toMatch(/^(After|If) .*"pay".*: .*never "(close|pay)".* times\)\.$/m);
    expect(all).not.toMatch(/ (\d+%) instead of \1/);
    expect(new Set(model.rules.map(({ text }) => text.split(':')[0])).size).toBe(model.rules.length);
    expect(all).not.toMatch(/lasted|ended|overlap|going|time unit|same region|undefined|NaN/);
    expect(result.predictions[0].outcomes[0].intervals).toEqual([{ action: 'open' }]);
  });

  it('explain the outcome that is asked about', () => {
    const index = result.predictions.findIndex(({ actual }) => actual.text === 'close');
    expect(result.explain(index).about).toBe(result.predictions[index].outcomes[0].text);
    const influences = (outcome) =>
      result
        .explain(index, outcome)
        .because.filter(({ rule }) => rule.tree)
        .map(({ influence }) => influence);
    expect(influences('close')[0]).toBeGreaterThan(0);
    expect(Math.min(...influences('check'))).toBeLessThan(-1);
    expect(() => result.explain(index, 'refund')).toThrow(/"refund"/);
  });

  it('say one thing of twenty actions in one rule', async () => {
    const stutter = (seed) => {
      const random = dice(seed);
      let action;
      return Array.from({ length: 800 }, (_, start) => {
        if (!action || random.uniform() < 0.5) action = `door ${random.between(1, 20)}`;
        return { action, start };
      });
    };
    const { rules, predict } = await learnRules(stutter(1));
    expect(rules.map(({ output }) => output).slice(0, -1)).toEqual(['X']);
    expect(rules[0].text).toMatch(/^For any action X, .*X is \d+ times more likely/);
    expect((await predict(stutter(2))).hitRate).toBeGreaterThan(0.48);
  });

  it('do not say "never" of an action that came together with another', async () => {
    const random = dice(1);
    const rows = Array.from({ length: 900 }, (_, step) => {
      // After "order", "test" comes only at the same time as "scan".
      const choices = [
        [['order']],
        [['scan', 'test'], ['rest'], ['scan'], ['eat']],
        [['test'], ['test'], ['rest'], ['eat'], ['scan']],
      ];
      return random.pick(choices[step % 3]).map((action) => ({ action, start: step }));
    });
    const all = texts((await learnRules(rows.flat(), { chooser: 'additive' })).rules);
    expect(all).not.toMatch(/never "(test|scan)"(?! alone| with)/);
    expect(all).toMatch(/never "test" alone/);
  });

  it('quote no ratio for what never came', async () => {
    const random = dice(1);
    const rows = Array.from({ length: 150 }, (_, recording) => {
      const steps = Array.from({ length: 12 }, (_, at) => [random.uniform(), `step ${at}`]).sort(([a], [b]) => a - b);
      return steps.slice(0, 6).map(([, action], start) => ({ recording: `case ${recording}`, action, start }));
    });
    expect(texts((await learnRules(rows.flat())).rules)).toMatch(/X is less likely to come next \(it did 0 of /);
  });

  it('do not repeat in their sentences an attribute that the action fixes', async () => {
    const random = dice(1);
    const intervals = Array.from({ length: 300 }, (_, start) =>
      start % 2
        ? { action: 'peck', start, category: 'feeding', food: random.pick(['seed', 'worm']) }
        : { action: 'preen', start, category: 'care' },
    );
    const { rules } = await learnRules(intervals, { chooser: 'additive' });
    expect(rules.at(-1).text).toMatch(/^In general: "preen" 50%, peck "\w+" \d+%, peck "\w+" \d+%/);
  });

  it('use the day of the week', async () => {
    const random = dice(1);
    const days = Array.from({ length: 300 }, (_, day) => {
      const start = Date.UTC(2024, 0, 1 + day, 8) / 1000;
      const isOff = day % 7 >= 5 !== random.uniform() < 0.1;
      return [
        { action: 'wake', start },
        { action: 'go', start: start + HOUR, attributes: { to: isOff ? 'park' : 'work' } },
      ];
    });
    expect(texts((await learnRules(dated(days.flat()), { target: 'go' })).rules)).toMatch(
      /it is (Saturday or Sunday|Monday to Friday)/,
    );
  });
});

describe('the option ends', () => {
  it('makes the end of each recording an outcome, which has no wait to score', async () => {
    const saved = JSON.stringify(await learnRules(training, { ends: true }));
    const { predictions, points, waitError } = await (await loadModel(saved)).predict(test);
    expect(points).toBe(test.intervals.length + 200);
    const ends = predictions.filter(({ actual }) => actual.end);
    expect(ends).toHaveLength(200);
    for (const { outcomes } of ends) expect(outcomes[0]).toMatchObject({ end: true, intervals: [], text: 'the end' });
    expect(Math.min(...ends.map(({ outcomes }) => outcomes[0].probability))).toBeGreaterThan(0.95);
    expect(waitError).toBeCloseTo(result.waitError, 1);
  });
});

describe('waits', () => {
  it('are scored by the definitions', () => {
    const pairs = result.predictions.flatMap(({ wait, time, recording }, at, all) => {
      expect(wait === undefined).toBe(all[at - 1]?.recording !== recording);
      return wait ? [[wait, time - all[at - 1].time]] : [];
    });
    const mean = (of) => pairs.reduce((sum, pair) => sum + of(...pair), 0) / pairs.length;
    expect(result.waitError).toBeCloseTo(
      mean(({ median }, wait) => Math.abs(Math.log1p(median) - Math.log1p(wait))),
      10,
    );
    expect(result.waitCoverage).toBeCloseTo(
      mean(({ low, high }, wait) => low <= wait && wait <= high),
      10,
    );
  });

  it('come near the least possible error, with ranges that hold 80%', () => {
    // The mean of |ln u| for u uniform from 0.5 to 1.5.
    expect(result.waitError).toBeLessThan(0.2616 + 0.02);
    expect(result.baselines.guessing.waitError).toBeGreaterThan(1);
    expect(Math.abs(result.waitCoverage - 0.8)).toBeLessThan(0.04);
    expect(texts(model.waitRules)).toMatch(/^After "query": 2\d h \(1\d to 3\d h\)/m);
  });

  it('are exact where the wait never varies', async () => {
    const cycle = Array.from({ length: 90 }, (_, at) => ({
      action: 'abc'[at % 3],
      start: 28900 * Math.floor(at / 3) + [0, 28820, 28827][at % 3],
    }));
    const { predictions, waitError } = await (await learnRules(cycle)).predict(cycle);
    expect(predictions[4].wait).toEqual({ median: 28820, low: 28820, high: 28820 });
    expect(waitError).toBeCloseTo(0, 8);
  });
});

describe('a target with one outcome', () => {
  it('is predicted as coming next or not', async () => {
    const { predictions, baselines } = await (await learnRules(training, { target: 'pay' })).predict(test);
    expect(new Set(predictions.map(({ actual }) => actual.text))).toEqual(new Set(['pay', 'nothing']));
    expect(baselines.guessing.hitRate).toBeLessThan(1);
  });

  it('is called nothing to learn if the data has nothing else', async () => {
    const { warnings, beatsGuessing } = await learnRules([0, 5, 9].map((start) => ({ action: 'tick', start })));
    expect([beatsGuessing, warnings]).toEqual([false, [expect.stringMatching(/only outcome.*tick/)]]);
  });
});
