import { learnRules, loadModel } from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { dice } from './games.js';
import { historyAt, naiveMatch, QUANTITIES } from './naive.js';
import { tangle, tangleWithCauses } from './streams.js';

const template = (
  await learnRules(tangle(0, 60), { outputs: 'hue', horizon: 4, chooser: 'ordered', generations: 1 })
).toJSON();
const { vocabulary } = template.model;
const [hue, x, y] = ['hue', 'x', 'y'].map((name) => vocabulary.attributes.indexOf(name));
const nameIndex = (name) => vocabulary.names.indexOf(name);

function randomRule(random) {
  const free = { action: -1, attribute: -1, value: 0, rank: -1 };
  const variables = Array.from({ length: 3 }, () => {
    if (random.uniform() < 0.5) return free;
    const filter = random.uniform() < 0.3 && { attribute: hue, value: nameIndex('red') };
    return {
      ...free,
      action: random.pick([-1, nameIndex('a'), nameIndex('b')]),
      rank: random.between(0, 3),
      ...filter,
    };
  });
  const node = (type) => ({
    type,
    first: 0,
    second: 0,
    attribute: x,
    otherAttribute: y,
    comparison: 'equals',
    value: 1,
  });
  const leaf = () => {
    const test = {
      ...node(random.pick(Object.keys(QUANTITIES))),
      first: random.between(0, 2),
      second: random.between(0, 2),
    };
    if (test.type === 'relation') return { ...test, value: random.between(0, 12) };
    if (test.type.endsWith('order')) return { ...test, value: random.between(-1, 1) };
    if (test.type === 'same' && random.uniform() < 0.5) return { ...test, attribute: hue, otherAttribute: hue };
    if (!/count|lag|elapsed|attribute|since|duration|difference|spread|sum|distance|gap/.test(test.type)) return test;
    return { ...test, comparison: random.pick(['equals', 'at-most', 'above']), value: random.between(0, 3) };
  };
  const tree = (depth) => {
    const type = depth === 0 ? 'leaf' : random.pick(['and', 'and', 'or', 'not', 'leaf']);
    if (type === 'leaf') return [leaf()];
    return [node(type), ...tree(depth - 1), ...(type === 'not' ? [] : tree(depth - 1))];
  };
  const seen = { total: 0, outcomes: [], counts: [], delays: [] };
  return {
    variables,
    condition: tree(random.between(0, 3)),
    copies: [],
    output: 0,
    right: 0,
    seen,
    weight: 0,
    effects: [],
  };
}

/** A model that predicts outcome 1 where the rule fires, and otherwise the commonest, outcome 0. */
function modelWith(rule) {
  const contexts = [{ rules: [0], seen: { total: 1, outcomes: [1], counts: [1], delays: [1] } }];
  return loadModel({
    ...template,
    model: { ...template.model, usual: { ...template.model.overlap, chooser: 'paper', rules: [rule], contexts } },
  });
}

describe('the matcher', () => {
  it('fires where a naive one does, on the same intervals', async () => {
    const tally = { fired: 0, silent: 0 };
    for (let seed = 1; seed <= 250; seed++) {
      const rule = randomRule(dice(seed));
      const stream = tangle(seed, seed % 10 === 0 ? 120 : 20);
      const result = await (await modelWith(rule)).predict(stream);
      for (const [index, { time, outcomes }] of result.predictions.entries()) {
        if (index === 0) continue;
        const matches = naiveMatch(rule, vocabulary, historyAt(stream, time));
        expect(outcomes[0].probability === 1, `seed ${seed}, time ${time}`).toBe(matches.length > 0);
        tally[matches.length > 0 ? 'fired' : 'silent']++;
        if (matches.length === 0) continue;
        const key = ({ action, start, end = Infinity }) => `${action} ${start} ${end}`;
        const bound = result.explain(index).because[0].bindings.map(({ interval }) => key(interval));
        expect(matches.map((match) => match.map(key))).toContainEqual(bound);
      }
    }
    expect(Math.min(tally.fired, tally.silent)).toBeGreaterThan(1000);
  });
});

describe('a prediction', () => {
  it.each([
    { chooser: 'ordered' },
    { chooser: 'additive', silence: true },
    { chooser: 'additive' },
    { preset: 'paper', population: 200, generations: 10 },
  ])('does not change with anything at or after its time: %j', async (options) => {
    // Evenly spaced, so that whether an interval has ended says much and the rules ask it.
    const spaced = tangleWithCauses(1, 500).map((row, at) => ({
      ...row,
      start: 3 * at,
      end: 3 * at + row.end - row.start,
    }));
    const model = await learnRules(spaced, { restarts: 1, generations: 15, ...options, outputs: 'hue' });
    expect(model.rules.length).toBeGreaterThan(1);
    for (let seed = 2; seed < 60; seed++) {
      const random = dice(seed);
      const stream = tangleWithCauses(seed, 30);
      const { time, outcomes, wait } = random.pick((await model.predict(stream)).predictions);
      const past = stream.filter(({ start }) => start < time);
      // The point moves too, as no rule may see its time.
      const moved = time + random.pick([0, 0, 0.5, 40]);
      const changed = [
        ...past.map((interval) =>
          interval.end < time ? interval : { ...interval, end: moved + random.between(0, 4) },
        ),
        { action: random.pick(['a', 'never seen']), start: moved, hue: 'amber' },
        ...tangle(-seed, 5, moved),
      ];
      const again = (await model.predict(changed.reverse())).predictions.find(
        (prediction) => prediction.time === moved,
      );
      expect([again.outcomes, again.wait], `seed ${seed}`).toEqual([outcomes, wait]);
    }
  });

  it('sees nothing of other recordings', async () => {
    const model = await learnRules(tangleWithCauses(1, 300), { chooser: 'additive', restarts: 1 });
    const [one, other] = ['one', 'other'].map((recording, seed) =>
      tangle(seed, 40).map((row) => ({ ...row, recording })),
    );
    const alone = await Promise.all([one, other].map(async (rows) => (await model.predict(rows)).predictions));
    expect((await model.predict([...other, ...one])).predictions).toEqual(alone.flat());
  });
});
