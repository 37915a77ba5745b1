import { readFileSync } from 'node:fs';
import { contrastPatterns, read, responses, simulate } from 'tempolearn';
import { expect, test } from 'vitest';
import { projectPath } from '../npm/support/cli.js';
import {
  exported,
  linkOf,
  part,
  press,
  runCopiedCode,
  savedBy,
  slide,
  textOf,
  useApp,
  useFile,
} from './support/browser.js';

const open = useApp();
const figure = async (page, name) => Number.parseInt((await textOf(page, name)).replace(',', ''), 10);
const choose = (page, question) => part(page, 'findings.question').getByText(question, { exact: true }).click();
const reportOn = async (page) => String(await savedBy(page, () => press(page, 'Save the report')));

test('with shuffled labels, what looks real comes and goes, and is no finding', async () => {
  const page = await open('mining/findings');
  const { significant, patterns } = await contrastPatterns(await simulate('kitchen', { seed: 1 }), { maxSize: 2 });
  expect(await figure(page, 'significant')).toBe(significant);
  expect(
    String(await exported(page, 'contrast.csv'))
      .trim()
      .split('\n'),
  ).toHaveLength(patterns.length + 1);
  const report = await reportOn(page);
  expect(report).toContain('An instance, in');
  expect(report).toContain(patterns.at(0).text);

  const luckiest = new Set();
  for (let shuffle = 1; shuffle <= 3; shuffle++) {
    await press(page, 'Shuffle the labels');
    await page.getByRole('heading', { name: `Shuffle ${shuffle}:` }).waitFor();
    expect(await figure(page, 'uncorrected')).toBeGreaterThan(10);
    expect(await figure(page, 'significant')).toBe(0);
    luckiest.add(await part(page, 'evidence').getByRole('heading').innerText());
  }
  expect(luckiest.size).toBe(3);
  expect(await reportOn(page)).toContain('with shuffled labels');
  await press(page, 'True labels');
  expect(await figure(page, 'significant')).toBe(significant);
});

test('a file without labels is told so, and gets the other two tests with their reports', async () => {
  const file = readFileSync(projectPath('demo-data/hens-boris.csv'), 'utf8');
  const page = await open('mining/findings');
  await useFile(page, 'hens-boris.csv', file);
  expect(await textOf(page, 'tally')).toContain('Contrast needs labels');

  await press(page, 'Which actions are related?');
  expect(await textOf(page, 'results')).toContain('hen: cluck is before chick: peep commoner than chance');
  expect(await reportOn(page)).toContain('Surprise: hens-boris.csv');

  await choose(page, 'Responses');
  await slide(page, 'Response within', 3);
  await page.getByRole('combobox', { name: 'First action' }).selectOption({ label: 'hen: cluck' });
  const { pairs } = await responses(await read(file), { window: 2, given: 'hen: cluck' });
  const evidence = await textOf(page, 'evidence');
  expect(await figure(page, 'tested')).toBe(pairs.length);
  expect(evidence).toContain(`${pairs[0].count} of ${pairs[0].opportunities} times`);
  expect(evidence).toContain((await runCopiedCode(page, projectPath('demo-data'))).split('\n')[1]);
  expect(await reportOn(page)).toContain('“chick: peep” follows “hen: cluck” within 2 s');
  expect(await linkOf(page)).not.toContain('cluck');
});
