import { readFileSync, writeFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import { intervalsToCsv, study, version } from 'tempolearn';
import { studyReport } from 'tempolearn/report';
import { expect, test } from 'vitest';
import { cli, cliJson, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const HOSTILE = ['<img src=x onerror=alert(1)>', '"></svg><script>alert(1)</script>', '__proto__'];

const rowsFor = (labels) =>
  Array.from({ length: 4 * labels.length }, (_, recording) => {
    const label = labels[recording % labels.length];
    return { recording: `r${recording}`, label, action: label, start: 0, end: 1 + recording };
  });

const texts = (document, selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);

test('the report shows the numbers of the study, keeps names as text and loads nothing', async () => {
  const result = await study(rowsFor(HOSTILE), { folds: 2, seed: 77 });
  result.models.find(({ name, features }) => name === 'svm' && features === '{1}-patterns').accuracy = 0.123;
  const page = studyReport(result, { title: HOSTILE[1] });
  const { document } = parseHTML(page);
  expect(texts(document, 'header p').join()).toContain('commonest label would score 33.3%');
  expect(texts(document, 'h1')).toEqual([HOSTILE[1]]);
  expect(
    document.querySelectorAll('script, img, link, iframe, [src], [onerror], [href]:not([href^="#"])'),
  ).toHaveLength(0);
  expect(texts(document, 'svg title').join()).toContain(HOSTILE[0]);
  expect(document.querySelectorAll('svg')).toHaveLength(10);
  expect(texts(document, 'dd')).toEqual(expect.arrayContaining([`tempolearn ${version}`, '77']));
  const row = [...document.querySelectorAll('tr')].find((each) => each.textContent.includes('12.3%'));
  expect(row.children[0].textContent).toBe('{1}-patterns');
  expect(row.children[5].textContent).toMatch(/^12\.3%/);
  expect(page).not.toMatch(/NaN|undefined|url\((?!#)|@import/);
});

test('the report leaves out what was not run, and draws only so many labels', async () => {
  const labels = Array.from({ length: 35 }, (_, index) => `label ${index}`);
  const result = await study(rowsFor(labels), { folds: 2, maxSize: 1, sweeps: false, actionErrors: false });
  const { document } = parseHTML(studyReport(result));
  expect(document.querySelectorAll('svg')).toHaveLength(4);
  expect(document.body.textContent).toContain('30 commonest of the 35 labels');
});

test('the command prints the study and writes its report', async () => {
  const [input, out] = [scratch('data.csv'), scratch('report.html')];
  const csv = intervalsToCsv(rowsFor(['a', 'b']));
  writeFileSync(input, csv);
  const printed = await cliJson('study', input, '--out', out, '--folds', '2', '--no-sweeps');
  expect(printed).toEqual(await study(rowsFor(['a', 'b']), { folds: 2, sweeps: false }));
  expect(readFileSync(out, 'utf8')).toContain('<h1>data.csv</h1>');
  expect((await cli('study', input, '--max-size', '1')).stdout).toMatch(/\{1\}-patterns +100\.0%/);

  expect((await cli('study', input, '--out', input)).status).not.toBe(0);
  expect(readFileSync(input, 'utf8')).toBe(csv);
});

test('the published figures stand beside ours, marked as from other data unless they are from the same', async () => {
  const tableFor = async (rows) => {
    const { document } = parseHTML(studyReport(await study(rows, { folds: 2, maxSize: 2, sweeps: false })));
    const section = [...document.querySelectorAll('section')].find((each) => each.textContent.includes('Published'));
    return [...section.querySelectorAll('tr')].map((row) => texts(row, 'th, td').slice(1).join(' | '));
  };
  const other = await tableFor(rowsFor(['a', 'b']));
  expect([other[0], ...other.slice(-2)]).toEqual([
    'Here | Published, from other data',
    '100.0% | 98.0%',
    'not run | 99.2%',
  ]);
  const activities = rowsFor(['Relaxing', 'Coffee time', 'Early morning', 'Cleanup', 'Sandwich time']);
  const [head] = await tableFor(activities.map((row) => ({ ...row, action: `Left arm: ${row.action}` })));
  expect(head).toBe('Here | Published');
});
