import { readFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import { contrastPatterns, crossValidate, learnRules, mine, read, responses, surprisingPatterns } from 'tempolearn';
import * as reports from 'tempolearn/report';
import { expect, test } from 'vitest';
import { cli, cliJson, projectPath, scratchFolder } from '../support/cli.js';
import { draws, plantedOrder } from './simulated.js';

const HOSTILE = { a: '<img src=x onerror=alert(1)>', b: '"></svg><script>100% #1</script>', x: '__proto__' };
const rows = plantedOrder(draws(1)).map((row) => ({
  ...row,
  action: HOSTILE[row.action] ?? row.action,
  label: HOSTILE[row.label] ?? row.label,
}));
const few = rows.filter(({ recording }) => recording % 3 === 0);
const options = { maxSize: 2, seed: 77 };

test.each([
  ['mine', async () => reports.miningReport(await mine(rows, { maxSize: 2 }), rows), 'The commonest arrangements'],
  [
    'contrast',
    async () => reports.contrastReport(await contrastPatterns(rows, options), rows),
    'arranged differently, beyond',
  ],
  [
    'surprise',
    async () => reports.surpriseReport(await surprisingPatterns(rows, options), rows),
    'is commoner than chance',
  ],
  [
    'responses',
    async () => reports.responsesReport(await responses(rows, { window: 2, seed: 77 }), rows),
    'differs between the labels',
  ],
  [
    'evaluate',
    async () => reports.evaluationReport(await crossValidate(few, { folds: 2, ...options }), { settings: options }),
    'would score 50.0%',
  ],
  [
    'learn',
    async () => reports.rulesReport(await learnRules(few, { seed: 77 }), few, { settings: { seed: 77 } }),
    'they run high',
  ],
])(
  'the report of %s has words, figures that save and methods, and keeps names as text',
  async (command, write, words) => {
    const page = await write();
    const { document } = parseHTML(page);
    expect(document.body.textContent).toContain(words);
    expect(document.body.textContent).toContain(command === 'evaluate' ? HOSTILE.x : HOSTILE.a);
    expect(document.querySelectorAll('script, img, link, iframe, [src], [onerror]')).toHaveLength(0);
    expect(page).not.toMatch(/NaN|undefined|\[object/);
    expect([...document.querySelectorAll('dd')].some(({ textContent }) => textContent === '77')).toBe(
      command !== 'mine',
    );

    const links = [...document.querySelectorAll('[href]:not([href^="#"])')];
    expect(links.length).toBeGreaterThan(1);
    expect(links).toHaveLength(document.querySelectorAll('svg').length);
    for (const link of links) {
      const file = await (await fetch(link.getAttribute('href'))).text();
      expect(file).toMatch(/^<svg .*<\/svg>$/s);
      const label = (holder) => holder.querySelector('svg').getAttribute('aria-label');
      expect(label(parseHTML(`<body>${file}`).document)).toBe(label(link.closest('figure')));
    }
  },
);

test('data with nothing to find still gets its reports', async () => {
  const lone = ['x', 'y'].map((label) => ({ recording: label, label, action: 'a', start: 0 }));
  const pages = [
    await reports.miningReport(await mine(lone), lone),
    await reports.contrastReport(await contrastPatterns(lone), lone),
    await reports.surpriseReport(await surprisingPatterns(lone), lone),
    await reports.responsesReport(await responses(lone), lone),
  ];
  for (const page of pages) expect(page).not.toMatch(/NaN|undefined/);
  expect(pages[1]).toContain('No finding');
});

const hens = projectPath('demo-data/hens-boris.csv');
const scratch = scratchFolder();

test('responses prints what the API gives, and saves its pairs and its report', async () => {
  const flags = ['responses', hens, '--label', 'Pen', '--window', '2', '--copies', '19'];
  const result = await responses(await read(readFileSync(hens), { label: 'Pen' }), { window: 2, copies: 19 });
  expect(await cliJson(...flags, '--out', scratch('pairs.csv'), '--report', scratch('pairs.html'))).toEqual(result);
  expect(readFileSync(scratch('pairs.csv'), 'utf8')).toMatch(/given,target,.*latency median,.*quiet probability,/);
  expect(readFileSync(scratch('pairs.html'), 'utf8')).toContain('<h1>hens-boris.csv</h1>');
  expect(await cli('responses', hens, '--report', scratch('none/pairs.html'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cannot be written'),
  });
});

test('states meet across the millisecond that BORIS leaves, and other files get a hint', async () => {
  const data = await read(readFileSync(hens));
  const texts = ({ patterns }) => patterns.slice().map(({ text }) => text);
  const options = { maxSize: 2, withoutActions: ['chick: peep', 'hen: cluck'] };
  expect(texts(await mine(data, options))).toContain('hen: scratch meets hen: peck');
  const states = data.intervals.filter(({ start, end }) => end > start);
  const gapped = await mine(
    states.map((row) => ({ ...row, end: row.end - 0.001 })),
    { maxSize: 2 },
  );
  expect(texts(gapped).join()).not.toContain('meets');
  expect(gapped.warnings).toEqual([expect.stringContaining('tolerance to 0.001')]);
});
