// Mining beside the plain native miner, and on inputs of every shape. The large inputs are simulated.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compiler } from '../../../scripts/toolchain.js';
import { noise } from '../../npm/findings/noise.js';
import { total } from '../../npm/patterns/brute-force.js';
import { api, report, sharedPath, timed } from '../harness.js';

const labelled = (file) => sharedPath(`data/labelled/${file}`);
const load = (file) => api.read(readFileSync(labelled(file)));
const found = ({ countBySize }) => `${total(countBySize)} patterns`;

async function besidePlainMiner(program) {
  execFileSync(await compiler(), [
    '-O3',
    '-march=native',
    '-std=c++20',
    sharedPath('baseline/plain_miner.cpp'),
    '-o',
    program,
  ]);
  const cases = JSON.parse(readFileSync(sharedPath('expected/pattern-counts.json'), 'utf8'));
  const ratios = [];
  for (const { file, window, minRecordings, minSupport, maxSize } of cases) {
    if (!/pioneer|skating|context|hepatitis/.test(file)) continue;
    const data = await load(file);
    const width = window === '2x' ? { windowFactor: 2 } : { window: window === 'inf' ? Infinity : Number(window) };
    // Ours starts from rows of objects, and includes the copies into and out of WebAssembly. Both measure every
    // pattern's support in every recording, and keep the sum.
    const ours = await timed(() => api.mine(data, { ...width, minRecordings, minSupport, maxSize }), 3);
    const parameters = [labelled(file), window, minRecordings, minSupport, maxSize].map(String);
    const runs = Array.from({ length: 3 }, () => JSON.parse(execFileSync(program, parameters)));
    const peer = runs.sort((a, b) => a.seconds - b.seconds)[1];
    if (String(peer.bySize) !== String(ours.result.countBySize)) throw new Error(`The counts differ on ${file}.`);
    ratios.push(peer.seconds / ours.seconds);
    const job = `mine ${file}, window ${window}, beside the plain native miner`;
    report({
      job,
      ours: ours.seconds,
      peer: peer.seconds,
      target: '3x',
      met: ratios.at(-1) >= 3,
      note: found(ours.result),
    });
  }
  const ratio = Math.exp(total(ratios.map(Math.log)) / ratios.length);
  report({ job: 'geometric mean of those', ratio, target: '6x', met: ratio >= 6 });
}

async function time(job, work, note = found) {
  const { seconds, result } = await timed(work);
  report({ job, ours: seconds, note: note(result) });
  return result;
}

async function onRealData() {
  const hepatitis = await load('hepatitis.csv');
  const options = { minRecordings: 24, minSupport: 0.01, maxSize: 3 };
  const one = await timed(() => api.mine(hepatitis, options), 3);
  const two = await timed(() => api.mine(hepatitis, { ...options, workers: 2 }), 3);
  report({ job: 'mine hepatitis.csv on two workers, beside one', ours: two.seconds, peer: one.seconds });
  const { patterns } = await time('mine hepatitis.csv to the default budget', () => api.mine(hepatitis));
  await time(
    '... list them all with their sentences',
    () => patterns.slice(),
    ({ length }) => `${length} patterns`,
  );
  const values = (rows) => `${total(rows.map((row) => row.values.length))} values`;
  await time('... their features', () => patterns.features(), values);

  const skating = await load('skating.csv');
  const significant = (result) => `${result.significant} of ${found(result)}`;
  await time('contrastPatterns, skating.csv', () => api.contrastPatterns(skating), significant);
  await time('surprisingPatterns, skating.csv', () => api.surprisingPatterns(skating), significant);
}

async function onEveryShape() {
  const dense = Array.from({ length: 1000 }, (_, at) => ({
    action: `a${at % 20}`,
    start: at,
    end: 1000 + ((at * 37) % 999),
  }));
  await time('mine 1,000 intervals that all overlap', () => api.mine(dense));
  const wide = noise({ recordings: 100, length: 1000, actions: 1000, pause: 1000 });
  await time(`mine 1,000 actions (${wide.length} intervals)`, () => api.mine(wide));
  const short = noise({ recordings: 100_000, length: 20, actions: 8 });
  await time(`mine 100,000 recordings (${short.length} intervals)`, () => api.mine(short));
  for (const row of short) row.label = row.recording % 100;
  await time('... contrastPatterns, 100 labels', () => api.contrastPatterns(short));
  const long = noise({ recordings: 1, length: 2_000_000, actions: 10 });
  const { patterns } = await time(`mine one recording of ${long.length} intervals`, () => api.mine(long));
  await time('... only single actions: checking, sorting and copying the rows', () => api.mine(long, { maxSize: 1 }));
  await time(
    '... findPattern',
    () => api.findPattern(long, patterns.at(-1)),
    (each) => `${each.instanceCount} instances`,
  );
}

const folder = mkdtempSync(join(tmpdir(), 'tempolearn-'));
try {
  await besidePlainMiner(join(folder, 'plain-miner'));
} finally {
  rmSync(folder, { recursive: true });
}
await onRealData();
await onEveryShape();
