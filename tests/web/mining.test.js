import { mine, read, simulate } from 'tempolearn';
import { expect, test } from 'vitest';
import { exported, part, press, runCopiedCode, slide, textOf, useApp, useFile } from './support/browser.js';

const open = useApp();
const kitchen = await simulate('kitchen', { seed: 1 });
const countsAt = async (minSupport) => (await mine(kitchen, { maxSize: 3, minSupport, minRecordings: 12 })).countBySize;

test('a chosen pattern lights up its instances, in a timeline that zooms', async () => {
  const page = await open('mining/patterns');
  const [, , triples] = await countsAt(0.05);
  expect(await textOf(page, 'list')).toContain(`${triples} frequent patterns`);

  const tile = part(page, 'list').getByRole('button').nth(2);
  await tile.click();
  const instances = await textOf(page, 'instances');
  expect(instances).toContain(await tile.getAttribute('title'));
  const lit = await part(page, 'instances').locator('[data-row][stroke="currentColor"]').count();
  expect(lit).toBeGreaterThanOrEqual(3);
  expect(lit).toBeLessThanOrEqual(3 * Number(instances.match(/(\d+) instance/)[1]));

  const bars = async () => (await textOf(page, 'instances')) && part(page, 'instances').locator('[data-row]').count();
  const whole = await bars();
  await press(page, 'Zoom in');
  expect(await bars()).toBeLessThan(whole);
  await press(page, 'Show all');
  expect(await bars()).toBe(whole);
});

test.each(['separation', 'support'])('sorted by %s, the copied code finds the same patterns', async (sort) => {
  const page = await open(`mining/patterns?mining.sort=${sort}&mining.size=2&kitchen.seed=7&kitchen.noise=0.1`);
  const [total, best] = (await runCopiedCode(page)).split('\n');
  expect(await textOf(page, 'list')).toContain(`${total} frequent patterns`);
  expect(await part(page, 'list').getByRole('button').first().getAttribute('title')).toBe(best);
  expect(
    String(await exported(page, 'patterns.csv'))
      .trim()
      .split('\n'),
  ).toHaveLength(Number(total) + 1);
});

test('a window of the whole recording finds what the API finds with an infinite one', async () => {
  const page = await open('mining/patterns?mining.size=2');
  await slide(page, 'Window', 5);
  const { countBySize } = await mine(kitchen, { maxSize: 2, window: Number.POSITIVE_INFINITY, minRecordings: 12 });
  expect(await textOf(page, 'list')).toContain(`${countBySize[1]} frequent patterns`);
  expect(await textOf(page, 'instances')).toContain('support 1.000');
  expect(await runCopiedCode(page)).toContain(`${countBySize[1]}\n`);
});

test('charts and data are exported', async () => {
  const page = await open('mining/patterns', { colorScheme: 'dark' });
  const svg = String(await exported(page, 'mean-support.svg'));
  expect(svg).toMatch(/^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  expect(svg).toContain('coffee time');
  expect(svg).toContain('background: rgb(28, 32, 44)');
  const png = await exported(page, 'mean-support.png');
  expect(String(png.subarray(1, 4))).toBe('PNG');
  expect(png.readUInt32BE(16)).toBe(2 * Number(svg.match(/ width="(\d+)"/)[1]));
  expect((await read(await exported(page, 'intervals.csv'))).intervals).toEqual(kitchen.intervals);
});

test('the levels show what is kept and pruned as a threshold moves', async () => {
  const page = await open('mining/levels');
  const kept = async () =>
    [...(await textOf(page, 'funnel')).matchAll(/Kept ([\d,?]+)/g)].map(([, count]) => count.replace(',', ''));
  const counts = (await countsAt(0.05)).map(String);
  expect(await kept()).toEqual([counts[0], counts[1], '?']);
  await press(page, 'Step back');
  expect(await kept()).toEqual([counts[0], '?', '?']);
  await press(page, 'Step');
  await press(page, 'Step');
  expect(await kept()).toEqual(counts);
  expect(await textOf(page, 'pruned')).toContain('not counted');
  await slide(page, 'Least support', -1);
  const lower = await countsAt(0.02);
  expect(await kept()).toEqual(lower.map(String));
  expect(await runCopiedCode(page)).toContain(`3 ${lower[2]} {`);
  expect(String(await exported(page, 'levels.csv'))).toContain(`3,${lower[2]},`);
  expect(String(await exported(page, 'candidates-level-by-level.svg'))).toContain(`3 actions, Kept: ${lower[2]}`);
});

test('brief events that lie far apart get thresholds that suit them, until one is moved', async () => {
  const rows = Array.from(
    { length: 300 },
    (_, at) => `${'abcde'[(at * at + (at >> 2)) % 5]},${20 * at},${20 * at + 1}`,
  );
  const page = await open('mining/patterns');
  await useFile(page, 'sparse.csv', ['action,start,end', ...rows].join('\n'));
  expect(await part(page, 'list').getByRole('button').count()).toBe(24);
  expect(await textOf(page, 'mining.window')).toBe('Window 100 × Times the mean length of an action.');
  expect(await textOf(page, 'list')).not.toContain('recording');
  await slide(page, 'Window', -3);
  expect(await textOf(page, 'mining.minSupport')).toBe('Least support 0.01');
  expect(await textOf(page, 'list')).toContain('None has 3 actions');
});
