import { describeResponse, responses } from 'tempolearn';
import { expect, test } from 'vitest';
import { noise } from './noise.js';
import { draws, planted, plantedOrder, unrelated } from './simulated.js';

const pairOf = ({ pairs }, given, target) => pairs.find((pair) => pair.given === given && pair.target === target);

/** The latencies of one pair, straight from the definition. */
function bruteForce(rows, given, target, { window = Infinity, next = window === Infinity, from = 'end' }) {
  const follows = (later, row) =>
    later.recording === row.recording && later.start >= row[from] && later.start > row.start;
  const answered = new Map();
  for (const row of rows.filter(({ action }) => action === given)) {
    const later = rows.filter((other) => follows(other, row));
    const first = (some) => Math.min(...some.map(({ start }) => start));
    const time = first(later.filter(({ action }) => action === target));
    if (time === Infinity || time - row[from] > window || (next && time > first(later))) continue;
    const key = `${row.recording} ${time}`;
    answered.set(key, Math.min(time - row[from], answered.get(key) ?? Infinity));
  }
  return [...answered.values()].sort((a, b) => a - b);
}

test.each([{ window: 5 }, {}, { window: 2, next: true }, { window: 5, from: 'start' }, { from: 'start' }])(
  'counts and latencies are those of brute force: %o',
  async (options) => {
    for (let seed = 1; seed <= 10; seed++) {
      const rows = noise({ seed, recordings: 3, actions: 3, duration: 2, pause: 5 });
      const result = await responses(rows, { ...options, copies: 19 });
      for (const given of ['a0', 'a1', 'a2']) {
        for (const target of ['a0', 'a1', 'a2']) {
          const latencies = bruteForce(rows, given, target, options);
          const pair = pairOf(result, given, target);
          expect(pair?.latencies ?? []).toEqual(latencies);
          if (latencies.length === 0) continue;
          const median = (latencies[(latencies.length - 1) >> 1] + latencies[latencies.length >> 1]) / 2;
          expect(pair).toMatchObject({
            count: latencies.length,
            latency: { median, low: latencies[0], high: latencies.at(-1) },
          });
        }
      }
    }
  },
);

// A couple's talk (Gottman and Roy, 1990), and the results for it in appendix B of O'Connor (1999), Behavior Research
// Methods, Instruments, and Computers 31, 718-726. Rows are given codes 1 to 6, and columns are targets.
const COUPLE =
  '2524252424225242534341441252154251442366226555636336325352622252445252554255525252522525225522252525' +
  '2522525352552252252625425244212525255535255255252524242542252555252552525521251515542223636363636336' +
  '6651252552455255252525154225252541442442423542252614145554524552522252252242226243333236353353222263' +
  '636261633335352533631415156336363636363363632525252522235161666166161625166622666262625555556';
const PUBLISHED = {
  count: [
    [0, 4, 0, 6, 6, 7],
    [3, 28, 5, 14, 63, 10],
    [1, 4, 12, 2, 9, 20],
    [5, 19, 2, 6, 5, 0],
    [8, 57, 8, 9, 27, 3],
    [6, 10, 21, 0, 2, 10],
  ],
  expected: [
    [1.35, 7.16, 2.82, 2.17, 6.57, 2.93],
    [7.22, 38.28, 15.06, 11.61, 35.14, 15.69],
    [2.82, 14.94, 5.88, 4.53, 13.71, 6.12],
    [2.17, 11.52, 4.53, 3.49, 10.57, 4.72],
    [6.57, 34.86, 13.71, 10.57, 32, 14.29],
    [2.88, 15.25, 6, 4.63, 14, 6.25],
  ],
  q: [
    [-1, -0.381, -1, 0.587, -0.066, 0.537],
    [-0.525, -0.291, -0.636, 0.157, 0.65, -0.327],
    [-0.525, -0.703, 0.481, -0.445, -0.299, 0.764],
    [0.49, 0.442, -0.445, 0.338, -0.468, -1],
    [0.152, 0.548, -0.368, -0.12, -0.157, -0.76],
    [0.456, -0.308, 0.795, -1, -0.835, 0.32],
  ],
};

test('a sequence of events gets the published counts, expected counts and Yule’s Q', async () => {
  const result = await responses(
    [...COUPLE].map((action, start) => ({ action, start })),
    { copies: 9999 },
  );
  expect(result.pairs).toHaveLength(36);
  for (const { given, target, count, expected, q } of result.pairs) {
    const published = (table) => PUBLISHED[table][given - 1][target - 1];
    expect(count).toBe(published('count'));
    expect(q).toBeCloseTo(published('q'), 3);
    // The published formula lets an event follow its very self, which adds up to a third.
    expect(expected).toBeCloseTo(published('expected'), 0);
  }
  // The four pairs whose published adjusted residuals are above 5.
  expect(
    result.pairs
      .slice(0, 4)
      .map(({ given, target }) => given + target)
      .sort(),
  ).toEqual(['25', '36', '52', '63']);
});

test('where no behaviour can follow itself, the expected counts are those of iterative proportional fitting', async () => {
  const rows = planted['a transition'](draws(1));
  const result = await responses(rows);
  const actions = [...'abcd'];
  const observed = actions.map((given) => actions.map((target) => pairOf(result, given, target)?.count ?? 0));
  const sum = (values) => values.reduce((all, value) => all + value);
  const transposed = (table) => table.map((_, column) => table.map((row) => row[column]));
  const fitRows = (table, to) => table.map((row, at) => row.map((cell) => (cell * sum(to[at])) / sum(row)));
  let fitted = actions.map((given) => actions.map((target) => Number(given !== target)));
  for (let round = 0; round < 100; round++)
    fitted = transposed(fitRows(transposed(fitRows(fitted, observed)), transposed(observed)));
  expect(result.pairs).toHaveLength(12);
  for (const { given, target, expected } of result.pairs) {
    expect(Math.abs(expected - fitted[actions.indexOf(given)][actions.indexOf(target)])).toBeLessThan(1);
  }
});

test('it finds a reply and its latency, and takes the actions that are named', async () => {
  const rows = planted['a reply after 1 s'](draws(1));
  const result = await responses({ intervals: rows, unit: 'seconds' }, { window: 2 });
  expect(result.pairs[0]).toMatchObject({ given: 'a', target: 'b', p: 0.001, latency: { median: 1 } });
  expect(result.pairs[0].qInterval.low).toBeGreaterThan(0.5);
  expect(describeResponse(result.pairs[0], result)).toMatch(
    /^“b” follows “a” within 2 s more often than by chance: .* median latency is 1 s/,
  );
  expect(structuredClone(result)).toEqual(JSON.parse(JSON.stringify(result)));
  expect(
    (await responses(rows, { window: 2, given: ['a'], target: ['b', 'c'] })).pairs.map(({ target }) => target),
  ).toEqual(['b', 'c']);
  await expect(responses(rows, { given: ['z'] })).rejects.toThrow(/given names "z"/);
});

test('a reply is found where the two actions only ever take turns', async () => {
  const random = draws(1);
  let time = 0;
  const rows = Array.from({ length: 40 }, () => {
    time += random.between(10, 40);
    return [
      { action: 'call', start: time },
      { action: 'reply', start: time + random.between(0.8, 1.2) },
    ];
  }).flat();
  expect(pairOf(await responses(rows, { window: 2 }), 'call', 'reply')).toMatchObject({
    count: 40,
    p: expect.closeTo(0, 1),
  });
});

test('labels get their own counts, and a test of the difference', async () => {
  const result = await responses(plantedOrder(draws(1)), { window: 2 });
  const { byLabel, count, differenceP } = pairOf(result, 'a', 'b');
  expect(byLabel.x.count + byLabel.y.count).toBe(count);
  expect(byLabel.x.probability).toBeGreaterThan(3 * byLabel.y.probability);
  expect(differenceP).toBeLessThan(0.01);
  expect(result.differing).toBe(2);
  expect(await responses(unrelated['independent actions'](draws(1)))).not.toHaveProperty('differing');
});

test('one interval, or one action, gives no finding', async () => {
  expect(await responses([{ action: 'a', start: 0 }])).toMatchObject({ significant: 0, pairs: [] });
  expect((await responses([0, 1, 2].map((start) => ({ action: 'a', start })))).pairs).toMatchObject([
    { count: 2, expected: 2, p: 1 },
  ]);
});
