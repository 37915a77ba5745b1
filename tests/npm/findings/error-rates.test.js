// The quick version of tests/bench/findings.js.
import { contrastPatterns, responses, surprisingPatterns } from 'tempolearn';
import { expect, test } from 'vitest';
import { alike, draws, planted, ratesOnly, unrelated } from './simulated.js';

const SETS = 20;
/** At 5%, more than 4 of 20 has a chance of 0.3%. */
const MOST_FALSE = 4;

async function setsWithFindings(make, analyse) {
  let count = 0;
  for (let seed = 1; seed <= SETS; seed++) count += Boolean(await analyse(make(draws(seed), seed), seed));
  return count;
}

test.each(Object.keys(unrelated))('unrelated actions rarely surprise or respond: %s', async (kind) => {
  const surprise = async (rows, seed) => (await surprisingPatterns(rows, { seed, copies: 19 })).significant;
  const respond = async (rows, seed) => (await responses(rows, { seed, window: 3, copies: 19 })).significant;
  expect(await setsWithFindings(unrelated[kind], surprise)).toBeLessThanOrEqual(MOST_FALSE);
  expect(await setsWithFindings(unrelated[kind], respond)).toBeLessThanOrEqual(MOST_FALSE);
});

test.each(Object.keys(alike))('labels that are alike rarely differ: %s', async (kind) => {
  const differ = async (rows, seed) => (await contrastPatterns(rows, { seed, maxSize: 2, shuffles: 99 })).significant;
  expect(await setsWithFindings(alike[kind], differ)).toBeLessThanOrEqual(MOST_FALSE);
});

test.each(Object.keys(ratesOnly))('rates rarely pass for arrangements: %s', async (kind) => {
  const arrange = async (rows, seed) =>
    (await contrastPatterns(rows, { seed, window: 10, maxSize: 2, shuffles: 99 })).arranged;
  expect(await setsWithFindings(ratesOnly[kind], arrange)).toBeLessThanOrEqual(MOST_FALSE);
});

test.each(Object.keys(planted))('a planted effect is found: %s', async (kind) => {
  const find = async (rows, seed) => {
    const { patterns, significant } = await surprisingPatterns(rows, { seed });
    return patterns.slice(0, significant).some(({ actions }) => actions.toSorted().join() === 'a,b');
  };
  expect(await setsWithFindings(planted[kind], find)).toBeGreaterThanOrEqual(0.8 * SETS);
});
