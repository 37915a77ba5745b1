import { writeFileSync } from 'node:fs';
import { read } from 'tempolearn';
import { expect, test } from 'vitest';
import { scratchFolder } from '../npm/support/cli.js';
import {
  drop,
  expectAccessible,
  exported,
  part,
  press,
  reload,
  runCopiedCode,
  slide,
  textOf,
  useApp,
  useFile,
} from './support/browser.js';
import { expectCodeToAgree, hitRates, shownRules } from './support/rules.js';

const open = useApp();
const scratch = scratchFolder();

const camera = (page, name) => page.getByRole('button', { name: `Camera ${name},` });

test('cameras move by mouse and keyboard, and the link keeps them', async () => {
  const page = await open('cctv/cameras');
  expect(await textOf(page, 'routes')).toContain('A B C D 49%');
  await camera(page, 'B').dragTo(page.getByRole('img', { name: 'A path forks' }), {
    targetPosition: { x: 150, y: 60 },
    force: true,
  });
  expect(await textOf(page, 'routes')).toContain('A C D 49%');
  for (let presses = 0; presses < 2; presses++) await camera(page, 'C').press('Shift+ArrowUp');
  await reload(page);
  const pupil = await open(page.url());
  expect(await textOf(pupil, 'routes')).toContain('A D 49%');
  const csv = await exported(pupil, 'stream.csv');
  expect(new Set((await read(csv)).intervals.map(({ action }) => action))).toEqual(new Set('ADEF'));
  expect(await runCopiedCode(pupil)).toBe(String(csv));
  expect(String(await exported(pupil, 'the-park.svg'))).toContain('>F</text>');
});

test('cameras that see nobody, or are hidden, leave a page that works', async () => {
  const cameras = JSON.stringify([0, 1, 2, 3, 4, 5].map((at) => [3 * at, 0]));
  const page = await open(`cctv/predict?cctv.cameras=${cameras}&page.hidden=["cctv.cameras"]`);
  expect(await textOf(page, 'next')).toContain('Put a camera on a path');
  expect(await camera(page, 'A').count()).toBe(0);
  await press(page, 'Train');
  expect(await page.getByRole('alert').innerText()).toContain('empty');
});

test('training needs enough walkers', async () => {
  const page = await open('cctv/train');
  expect((await hitRates(page)).rules).toBeGreaterThanOrEqual(83);
  await expectCodeToAgree(page);
  await slide(page, 'Walkers to learn from', -4);
  expect((await hitRates(page)).rules).toBeLessThan(70);
});

test('a rule that joins without helping is said to be on trial, and the bars stand beside the best rules', async () => {
  const page = await open('cctv/train');
  expect(await textOf(page, 'population')).toMatch(/the best gets a trial.*the best rules: 0\.69/);
  const fitter = page.getByRole('button', { name: 'A fitter candidate' });
  while ((await fitter.getAttribute('aria-disabled')) !== 'true') await fitter.click();
  expect(await textOf(page, 'family')).toContain('costs more than it saves, but gets a trial');
});

test('it predicts the junction’s odds, keeps a score, and suffers in a crowd', async () => {
  const page = await open('cctv/predict?cctv.speed=50');
  const [, upper, lower] = (await textOf(page, 'next')).match(/C (\d+)% E (\d+)%/).map(Number);
  expect(Math.abs(upper - 67)).toBeLessThanOrEqual(5);
  expect(upper + lower).toBeGreaterThanOrEqual(95);
  expect(String(await exported(page, 'what-comes-next.svg'))).toMatch(/C: [67]\d/);
  const alone = await hitRates(page);
  expect(alone.best).toBe(86);
  expect(alone.rules).toBeGreaterThanOrEqual(83);
  expect(Math.round(100 * Number.parseFloat(await runCopiedCode(page)))).toBe(alone.rules);

  await press(page, 'Run');
  await page.getByText(/right of 1\d predictions/).waitFor();
  await press(page, 'Pause');
  const [, right, all] = (await textOf(page, 'running-score')).match(/(\d+) right of (\d+)/).map(Number);
  expect(await part(page, 'score').getByRole('img', { name: 'right' }).count()).toBe(right);
  expect(right / all).toBeGreaterThan(0.6);

  await slide(page, 'Traffic', 3);
  const crowded = await hitRates(page);
  expect(crowded.rules).toBeLessThan(50);
  expect(crowded.rules).toBeGreaterThan(crowded.markov);
});

test('a dropped stream is replayed, learnt and predicted', async () => {
  const rooms = ['hall', '<img src=x onerror=alert(1)>', '__proto__'];
  const walk = Array.from({ length: 80 }, (_, at) => `${rooms[at % 3]},${10 * at},${10 * at + 4}`);
  const csv = [
    'recording,action,start,end',
    ...['Monday', 'Tuesday'].flatMap((day) => walk.map((row) => `${day},${row}`)),
  ].join('\n');
  const page = await open('cctv/predict');
  await drop(page, 'rooms.csv', csv);
  await press(page, 'Use this data');
  // Tuesday is held out whole.
  expect((await hitRates(page)).rules).toBeGreaterThanOrEqual(85);
  expect(await page.locator('.lamps li:has(.lit) span').innerText()).toBe('hall');
  expect(await page.locator('.lamps .likeliest span').innerText()).toBe(rooms[1]);
  for (let steps = 0; steps < 2; steps++) await press(page, 'Step');
  expect(await page.locator('.lamps .likeliest span').innerText()).toBe(rooms[2]);
  await expectAccessible(page);
  await slide(page, 'Speed', 3);
  await press(page, 'Run');
  await page.getByText('right of 80 predictions').waitFor();
  expect(await textOf(page, 'running-score')).toMatch(new RegExp(`^${(await hitRates(page)).rules}%`));

  await press(page, 'Train');
  writeFileSync(scratch('rooms.csv'), csv);
  await expectCodeToAgree(page, scratch());
  await press(page, 'Cameras');
  expect(await textOf(page, 'scene')).toContain(rooms[1]);
  expect(await page.locator('img').count()).toBe(0);
});

test('its reason names the camera that it predicts, and it says how long the wait is', async () => {
  for (const method of ['ordered', 'additive']) {
    const page = await open(`cctv/predict?cctv.method=${method}`);
    expect(await textOf(page, 'wait')).toMatch(/In about [\d.]+ s \(usually [\d.]+ s to [\d.]+ s\)/);
    for (let steps = 0; steps < 20; steps++) {
      const camera = await part(page, 'next').locator('dt').first().innerText();
      expect(await textOf(page, 'reason')).toMatch(new RegExp(`\\b${camera}\\b|No one rule`));
      await press(page, 'Step');
    }
    expect(await textOf(page, 'reason')).not.toContain('Otherwise');
  }
});

test('whole recordings are held out, and one action can be the target', async () => {
  const steps = ['open', 'read', 'write', 'close'];
  const rows = Array.from(
    { length: 80 },
    (_, at) => `s${at >> 2},${steps[at % 4]},${2 * (at % 4)},${2 * (at % 4) + 1}`,
  );
  const page = await open('cctv/predict');
  await useFile(page, 'regular.csv', ['recording,action,start,end', ...rows].join('\n'));
  expect((await hitRates(page)).rules).toBe(100);
  await page.getByRole('combobox', { name: 'What to predict' }).selectOption('write');
  const { rules, guessing } = await hitRates(page);
  // It is asked at each start and end, and once more for the end of the recording. At seven of the nine, nothing comes.
  expect([rules, guessing]).toEqual([100, 78]);
  await press(page, 'Train');
  expect((await shownRules(page)).join(' ')).toMatch(/read.*write/);
});
