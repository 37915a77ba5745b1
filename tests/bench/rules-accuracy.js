// The figures of docs/rules.md and its reference. Arguments pick parts: node tests/bench/rules-accuracy.js games walkers
import { readFileSync } from 'node:fs';
import { GAMES, LATER_GAMES, play } from '../npm/rules/games.js';
import { api, sharedPath } from './harness.js';

const { learnRules, simulate } = api;
const open = (path) => api.read(readFileSync(sharedPath(`data/${path}.csv`)));
const part = (data, from, to) => ({ ...data, intervals: data.intervals.slice(from, to) });
const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);
const mean = (values) => (values.reduce((sum, value) => sum + value) / values.length).toFixed(3);

/** Prints a row for some runs, each given as [training data, test data, options]. */
async function row(name, runs) {
  const [hits, markov, sizes] = [[], [], []];
  for (const [train, test, options] of runs) {
    const model = await learnRules(train, options);
    const { hitRate, baselines } = await model.predict(test);
    hits.push(hitRate);
    markov.push(baselines.markov.hitRate);
    sizes.push(model.rules.length);
  }
  const count = (holds) => hits.filter(holds).length;
  console.log(
    `${name}: ${runs.length} runs, ${count((hit) => hit === 1)} exact, ${count((hit) => hit >= 0.99)} reach 0.99, ` +
      `${count((hit, at) => hit < markov[at])} below Markov; lowest ${Math.min(...hits).toFixed(3)}, ` +
      `mean ${mean(hits)}, Markov ${mean(markov)}; at most ${Math.max(...sizes)} rules`,
  );
}

async function cards(seeds, options) {
  for (const name of ['snap-N-train', 'snap-N-train-noisy', 'uno-N-train', 'uno-N-train-noisy']) {
    const runs = [];
    for (const file of upTo(5)) {
      const path = `cards/${name.replace('N', file)}`;
      const [train, test] = await Promise.all([path, path.replace(/train.*/, 'test')].map(open));
      runs.push(...upTo(seeds).map((seed) => [train, test, { target: 'speech', seed, ...options }]));
    }
    await row(name, runs);
  }
}

async function games(deals, training) {
  for (const [name, deal] of Object.entries(deals)) {
    const test = play(deal, { rounds: 300, seed: 0 });
    await row(
      name,
      upTo(10).map((seed) => [play(deal, { ...training, seed: 100 + seed }), test, { target: 'call' }]),
    );
  }
}

const PARTS = {
  cards: () => cards(4),
  paper: () => cards(1, { preset: 'paper' }),
  games: () => games(GAMES, { rounds: 100, noise: 0.1 }),
  later: () => games(LATER_GAMES, { rounds: 100, noise: 0.1 }),
  teaching: () => games(GAMES, { rounds: 15 }),
  async walkers() {
    const alone = await simulate('cctv', { seed: 100, walkers: 1000 });
    const crowd = await simulate('cctv', { seed: 101, walkers: 500, traffic: 2 });
    console.log(`best possible alone: ${alone.scene.bestHitRate.toFixed(3)}`);
    for (const noise of [0, 0.1]) {
      const trains = await Promise.all(upTo(5).map((seed) => simulate('cctv', { seed, noise })));
      await row(
        `noise ${noise}, alone`,
        trains.map((train) => [train, alone]),
      );
      await row(
        `noise ${noise}, overlapping`,
        trains.map((train) => [train, crowd]),
      );
    }
  },
  async short() {
    const [home, fox, test] = await Promise.all(
      ['kasteren-sensors', 'fox-train', 'fox-test'].map((name) => open(`streams/${name}`)),
    );
    await row(
      'home, 50, 70 and 80% to the rest',
      [660, 923, 1055].map((cut) => [part(home, 0, cut), part(home, cut)]),
    );
    await row(
      'fox, its first 200 to 500 events',
      [200, 300, 400, 500].map((size) => [part(fox, 0, size), test]),
    );
    await row(
      'fox, ten stretches of 300',
      upTo(10).map((at) => [part(fox, 2500 * at, 2500 * at + 300), test]),
    );
  },
  async real() {
    for (const name of ['logs/helpdesk', 'logs/sepsis', 'logs/bpi12w', 'streams/kasteren', 'streams/fox']) {
      const [train, test] = await Promise.all([`${name}-train`, `${name}-test`].map(open));
      const runs = [];
      for (const seed of upTo(10)) {
        const model = await learnRules(train, { seed });
        runs.push({ ...(await model.predict(test)), rules: model.rules.length });
      }
      const means = ['rules', 'hitRate', 'logLoss', 'waitError'].map(
        (key) => `${key} ${mean(runs.map((run) => run[key]))}`,
      );
      console.log(`${name}: ${means.join(', ')}`);
    }
  },
  async population() {
    for (const options of [{}, { population: 8 }, { tournament: 1 }, { generations: 3 }]) {
      const runs = Object.values(LATER_GAMES).flatMap((deal) =>
        upTo(3).map((seed) => [
          play(deal, { rounds: 100, noise: 0.1, seed: 100 + seed }),
          play(deal, { rounds: 300, seed: 0 }),
          { target: 'call', chooser: 'ordered', ...options },
        ]),
      );
      await row(JSON.stringify(options), runs);
    }
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  console.log(`\n${name}`);
  await PARTS[name]();
}
