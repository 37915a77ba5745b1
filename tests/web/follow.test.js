import { readFileSync } from 'node:fs';
import { loadModel, read } from 'tempolearn';
import { beforeAll, expect, test } from 'vitest';
import { routesOf } from '../npm/sensing/park-film.js';
import { projectPath, scratchFolder } from '../npm/support/cli.js';
import {
  everythingStored,
  expectAccessible,
  exported,
  part,
  press,
  reload,
  runCopiedCode,
  textOf,
  useApp,
  visit,
} from './support/browser.js';
import { fakeWebcam, writeBarFilm } from './support/webcam.js';

const scratch = scratchFolder();
const open = useApp(fakeWebcam(scratch('passing.y4m')));

// The bar walks in at the left and out at the right, and then the picture is empty for a second.
beforeAll(() =>
  writeBarFilm(
    scratch('passing.y4m'),
    Array.from({ length: 60 }, (_, frame) => 4 * frame - 40),
  ),
);

async function runUntil(page, locator) {
  await press(page, 'Run');
  await locator.first().waitFor({ timeout: 120_000 });
  await press(page, 'Pause');
}

const routes = async (page) => routesOf(await read(await exported(page, 'visits.csv')));

test('the example opens on trails, arrows and countdowns, raises both alerts, and keeps its score', async () => {
  const page = await open('cctv/follow?video.speed=4');
  expect(await textOf(page, 'people')).toMatch(/Person 1 has been in [A-F ]+ Next: [A-F] in \d+ s \(\d+%\) Why\?/);
  expect(await page.locator('.person-tag').first().innerText()).toMatch(/^1 → [A-F] in \d+ s$/);
  expect((await page.locator('.people .trail').first().getAttribute('points')).split(' ').length).toBeGreaterThan(20);
  expect(await page.locator('.people .arrow').count()).toBeGreaterThan(0);
  const [first, second] = await Promise.all([0, 1].map((at) => page.locator('.person-tag').nth(at).boundingBox()));
  expect(Math.abs(first.y - second.y)).toBeGreaterThan(first.height);
  expect(routesOf(await read(await exported(page, 'stream.csv')))).toHaveLength(300);
  await expectAccessible(page);

  await runUntil(page, part(page, 'alerts').getByText(/"E" came straight after "C"/));
  expect(await textOf(page, 'alerts')).toMatch(/"B" has gone on for/);
  const score = await textOf(page, 'running-score');
  expect(Number.parseInt(score, 10)).toBeGreaterThanOrEqual(75);
  // Two who meet on the path are now and then exchanged, so not every route is a true one.
  const walked = await routes(page);
  const real = walked.filter((route) => /^(ABCD|ABEF|DCBA|FEBA|DCEF)$/.test(route));
  expect(real.length, walked.join(' ')).toBeGreaterThan(0.8 * walked.length);
  const model = await loadModel(String(await exported(page, 'rules.json')));
  expect((await runCopiedCode(page)).trim().split('\n')).toEqual(model.rules.map(({ text }) => text));

  await visit(page, 'CCTV', 'Cameras');
  await visit(page, 'CCTV', 'Follow');
  await reload(page);
  expect(await textOf(page, 'running-score')).toBe(score);
  expect(await textOf(page, 'alerts')).toMatch(/"B" has gone on for/);
}, 240_000);

test('before the webcam it learns from those who have left, finds zones, and stores no picture', async () => {
  const page = await open('cctv/follow?video.source=webcam');
  await press(page, 'Turn the webcam on');
  await press(page, 'Find zones');
  await page.getByText('Let a few more people cross first').waitFor();
  await runUntil(page, page.getByText(/Next: A in \d+ s/));
  // Mirrored.
  expect((await routes(page)).at(-1)).toBe('CBA');
  await reload(page);
  expect(String(await everythingStored(page)).length).toBeLessThan(5000);
  expect(await textOf(page, 'people')).toMatch(/Learnt from \d+ people/);

  await press(page, 'Turn the webcam on');
  await runUntil(page, page.getByText(/right of [4-9] predictions/));
  await press(page, 'Find zones');
  await expect.poll(() => page.getByRole('button', { name: /^Zone/ }).count()).toBe(2);
}, 240_000);

test('a video is followed, even where it loads only when told to play', async () => {
  const page = await open('cctv/follow?video.source=file');
  // As on iOS: no frame is announced before play().
  await page.evaluate(() => {
    const { play, addEventListener } = HTMLMediaElement.prototype;
    const played = Promise.withResolvers();
    HTMLMediaElement.prototype.play = function () {
      played.resolve();
      return play.call(this);
    };
    HTMLMediaElement.prototype.addEventListener = function (type, listener, options) {
      const held = type === 'loadeddata' ? (event) => played.promise.then(() => listener(event)) : listener;
      addEventListener.call(this, type, held, options);
    };
  });
  const buffer = readFileSync(projectPath('tests/web/fixtures/crossing.webm'));
  await page.locator('input[type=file]').setInputFiles({ name: 'crossing.webm', mimeType: 'video/webm', buffer });
  await page.locator('.footage[aria-busy=false]').waitFor();
  await runUntil(page, page.getByText(/Person \d+ has been in A B/));
});

test('what a video gave outlasts the webcam, its zones, and another video', async () => {
  const page = await open('cctv/follow?video.source=file&video.speed=2');
  const film = readFileSync(projectPath('tests/web/fixtures/crossing.webm'));
  const choose = async (buffer) => {
    await page.locator('input[type=file]').setInputFiles({ name: 'crossing.webm', mimeType: 'video/webm', buffer });
    await page.locator('.footage[aria-busy=false]').waitFor();
  };
  await choose(film);
  await runUntil(page, page.getByText(/So far: [12]|Learnt from/));
  const seen = await routes(page);

  await page.getByRole('radio', { name: 'Webcam' }).check();
  await press(page, 'Turn the webcam on');
  await page.getByRole('button', { name: /^Zone A/ }).press('ArrowRight');
  await runUntil(page, page.getByText(/So far: [12]/));
  await page.getByRole('radio', { name: 'Video' }).check();
  await page.locator('.footage[aria-busy=false]').waitFor();
  expect(await textOf(page, 'people')).not.toContain('So far: 0');
  expect(await routes(page)).toEqual(seen);

  await choose(Buffer.concat([film, Buffer.alloc(1)]));
  await expect.poll(() => textOf(page, 'people')).toContain('So far: 0');
  await reload(page);
  await choose(film);
  expect(await routes(page)).toEqual(seen);
  await page.getByRole('radio', { name: 'Webcam' }).check();
  expect(await textOf(page, 'people')).not.toContain('So far: 0');
}, 240_000);
