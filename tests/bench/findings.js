// How often the tests of significance report a finding, in simulated data with nothing in it and with a planted effect.
// Usage: node tests/bench/findings.js [sets] [part of a row's name]
import { contrastPatterns, responses, surprisingPatterns } from 'tempolearn';
import { alike, draws, planted, plantedOrder, ratesOnly, unrelated } from '../npm/findings/simulated.js';

const [sets = 300, only = ''] = process.argv.slice(2);

const isOfAAndB = (actions) => actions.includes('a') && actions.includes('b');
const findings = (result) => result.patterns.slice(0, result.significant);

async function table(title, kinds, tests) {
  console.log(`\n${title}, in % of ${sets} sets\n${''.padEnd(44)}${Object.keys(tests).join('  ')}`);
  for (const [name, make] of Object.entries(kinds).filter(([name]) => `${title} ${name}`.match(only))) {
    let line = name.padEnd(42);
    for (const [heading, test] of Object.entries(tests)) {
      let hits = 0;
      for (let seed = 1; seed <= sets; seed++) hits += Boolean(await test(make(draws(seed), seed), seed));
      line += ((100 * hits) / sets).toFixed(1).padStart(heading.length + 2);
    }
    console.log(line);
  }
}

await table('False findings', unrelated, {
  surprise: async (rows, seed) => (await surprisingPatterns(rows, { seed })).significant,
  'responses within 3': async (rows, seed) => (await responses(rows, { seed, window: 3, copies: 99 })).significant,
  'next event': async (rows, seed) => (await responses(rows, { seed, copies: 99 })).significant,
});
await table('False differences', alike, {
  contrast: async (rows, seed) => (await contrastPatterns(rows, { seed, shuffles: 199 })).significant,
  responses: async (rows, seed) => (await responses(rows, { seed, window: 3, copies: 19 })).differing,
});
await table('False arrangements', ratesOnly, {
  contrast: async (rows, seed) => (await contrastPatterns(rows, { seed, window: 10, shuffles: 199 })).arranged,
  responses: async (rows, seed) => (await responses(rows, { seed, window: 3, copies: 19 })).differing,
});
await table('Planted effects found', planted, {
  surprise: async (rows, seed) =>
    findings(await surprisingPatterns(rows, { seed })).some(({ actions }) => isOfAAndB(actions)),
  'responses within 2': async (rows, seed) =>
    (await responses(rows, { seed, window: 2, copies: 99 })).pairs.some(
      ({ given, target, p }) => given + target === 'ab' && p <= 0.05,
    ),
});
await table(
  'Planted differences found',
  { 'an order': plantedOrder },
  {
    arrangement: async (rows, seed) =>
      findings(await contrastPatterns(rows, { seed, shuffles: 199 })).some(
        ({ actions, arrangementP }) => isOfAAndB(actions) && arrangementP <= 0.05,
      ),
    responses: async (rows, seed) => (await responses(rows, { seed, window: 2, copies: 19 })).differing,
  },
);
