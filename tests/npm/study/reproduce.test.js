import { readFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import { learnRules, reproduce, simulate } from 'tempolearn';
import { reproductionReport } from 'tempolearn/report';
import { expect, test } from 'vitest';
import { cli, cliJson, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const quick = await reproduce({ runs: 2, generations: 1, seed: 7 });
const find = (name, noise) => quick.experiments.find((each) => each.name === name && each.noise === noise);
const scoresOf = ({ coverage, accuracy, hitRate, logLoss }) => ({ coverage, accuracy, hitRate, logLoss });

test("has each of the paper's experiments, at its populations and beside its counts", () => {
  expect(
    quick.experiments.map(({ name, noise, paper, published }) => [name, noise, paper.population, published.exact]),
  ).toEqual([
    ['snap', 0, 4000, 5],
    ['snap', 0.1, 4000, 2],
    ['uno', 0, 6000, 1],
    ['uno', 0.1, 6000, 0],
    ['path', 0, 2000, undefined],
    ['path', 0.1, 2000, undefined],
    ['overlap', 0, 2000, undefined],
    ['overlap', 0.1, 2000, undefined],
  ]);
  expect(find('path', 0).paper.runs.map(({ trainingPoints }) => trainingPoints)).toEqual([84, 84]);
  expect([find('uno', 0).paper.exact, find('uno', 0).default.exact]).toEqual([0, 2]);
});

test('a run scores what learnRules and predict give on the same simulated data', async () => {
  const options = { preset: 'paper', target: 'speech', population: 4000, generations: 1, seed: 8 };
  const snap = await learnRules(await simulate('snap', { seed: 8, noise: 0.1 }), options);
  const { runs, accuracy } = find('snap', 0.1).paper;
  expect(runs[1]).toMatchObject(scoresOf(await snap.predict(await simulate('snap', { seed: 1008 }))));
  expect(runs[1].rules).toEqual(snap.rules.map(({ text }) => text));
  expect(accuracy).toBeCloseTo((runs[0].accuracy + runs[1].accuracy) / 2, 12);

  const path = await learnRules(await simulate('cctv', { seed: 7, walkers: 21 }), { seed: 7 });
  const crowd = await simulate('cctv', { seed: 1007, walkers: 250, traffic: 2 });
  expect(find('overlap', 0).default.runs[0]).toMatchObject(scoresOf(await path.predict(crowd)));
});

test('the report shows the scores beside what was published, and loads nothing', () => {
  const result = structuredClone(quick);
  result.experiments[3].paper.coverage = 0.123;
  const page = reproductionReport(result);
  const { document } = parseHTML(page);
  const table = [...document.querySelectorAll('table')].find((each) => each.textContent.includes('12.3%'));
  expect(table.querySelector('caption').textContent).toBe('Uno, noisy');
  expect(table.querySelector('tbody td').textContent).toMatch(/^12\.3%/);
  expect(table.querySelector('tbody tr:last-child').textContent).toBe('Published, on other data0 of 5');
  expect(document.querySelectorAll('script, img, link, [src]')).toHaveLength(0);
  expect(page).not.toMatch(/NaN|undefined|Infinity/);
});

test('the command gives the same on two workers, and writes the report', async () => {
  const flags = ['--runs', '1', '--generations', '1', '--seed', '7', '--workers', '2', '--out', scratch('paper.html')];
  const { experiments } = await cliJson('reproduce', ...flags);
  const firstRuns = (all) => all.map((each) => [each.paper.runs[0], each.default.runs[0]]);
  expect(firstRuns(experiments)).toEqual(firstRuns(quick.experiments));
  expect(readFileSync(scratch('paper.html'), 'utf8')).toContain('Overlapping walkers');
});

test('the command refuses a bad option', async () => {
  const { status, stderr } = await cli('reproduce', '--runs', '0');
  expect(status).not.toBe(0);
  expect(stderr).toMatch(/runs is 0/);
});
