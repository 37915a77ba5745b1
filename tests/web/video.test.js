// In the video and before the webcam, a white bar crosses a grey picture from left to right every three seconds.
import { readFileSync } from 'node:fs';
import { read } from 'tempolearn';
import { beforeAll, expect, test } from 'vitest';
import { projectPath, scratchFolder } from '../npm/support/cli.js';
import {
  expectAccessible,
  exported,
  part,
  press,
  reload,
  runCopiedCode,
  settled,
  textOf,
  useApp,
} from './support/browser.js';
import { shownRules } from './support/rules.js';
import { fakeWebcam, writeBarFilm } from './support/webcam.js';

const scratch = scratchFolder();
const webcamFile = scratch('crossing.y4m');
const open = useApp(fakeWebcam(webcamFile));

beforeAll(() =>
  writeBarFilm(
    webcamFile,
    Array.from({ length: 45 }, (_, frame) => Math.floor((frame / 45) * 148)),
  ),
);

const sightings = async (page) =>
  (await read(await exported(page, 'stream.csv'))).intervals.map(({ action }) => action).join('');

const yellowPixels = (page) =>
  page.locator('canvas.mask').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((byte, at) => at % 4 === 3 && byte > 0).length;
  });

async function runUntil(page, text) {
  await press(page, 'Run');
  await page.getByText(text).waitFor();
  await press(page, 'Pause');
}

test('the example is sensed through detectors that can be drawn, and not at all past a high threshold', async () => {
  const page = await open('cctv/video?video.speed=4');
  const { x, y, width, height } = await page.locator('.detectors').boundingBox();
  await page.mouse.move(x + 0.86 * width, y + 0.05 * height);
  await page.mouse.down();
  await page.mouse.move(x + 0.95 * width, y + 0.25 * height, { steps: 3 });
  await page.mouse.up();
  await page.getByRole('button', { name: 'Corner 3 of detector E' }).press('ArrowDown');
  await page.getByRole('button', { name: 'Detector A.' }).focus();
  await press(page, 'Remove A');
  await runUntil(page, /From \d+ sightings/);
  expect(await sightings(page)).toMatch(/^BCE(BCE|ECB|BD|DB)+/);
  expect((await runCopiedCode(page)).trim().split('\n')).toEqual(await shownRules(page));
  await expectAccessible(page);

  await page.getByRole('slider', { name: 'Least change' }).press('End');
  await runUntil(page, '120');
  expect(await textOf(page, 'rules')).toContain('It has 0 of the 6');
});

test('a dropped video is watched to its end and learnt from, and its motion survives a reload', async () => {
  const page = await open('cctv/video?video.source=file&video.speed=2');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'notes.mp4', mimeType: 'video/mp4', buffer: Buffer.from('text') });
  expect(await page.getByRole('alert').innerText()).toContain('cannot play');

  await press(page, 'Intervals');
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], 'crossing.webm', { type: 'video/webm' }));
      return transfer;
    },
    [...readFileSync(projectPath('tests/web/fixtures/crossing.webm'))],
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await page.locator('canvas.mask').waitFor();
  await settled(page);
  await press(page, 'Run');
  await expect.poll(() => yellowPixels(page), { timeout: 30_000 }).toBeGreaterThan(100);
  await page.getByRole('button', { name: 'Run' }).waitFor();
  expect(await sightings(page)).toMatch(/^(ABC){4}AB/);
  expect(await part(page, 'score').getByRole('img').last().getAttribute('aria-label')).toBe('right');
  const rules = await shownRules(page);
  for (const name of 'ABC') expect(rules.join(' ')).toMatch(new RegExp(`expect "?${name}`));
  await reload(page);
  expect(await shownRules(page)).toEqual(rules);

  await page.getByRole('radio', { name: 'Webcam' }).check();
  await press(page, 'Turn the webcam on');
  await runUntil(page, /It has [1-5] of the 6/);
  await page.getByRole('radio', { name: 'Video' }).check();
  expect(await shownRules(page)).toEqual(rules);
});

test('the webcam comes on only when asked, is learnt from, and goes off on leaving', async () => {
  const page = await open('cctv/video?video.source=webcam');
  await page.evaluate(() => {
    const { mediaDevices } = navigator;
    const ask = mediaDevices.getUserMedia.bind(mediaDevices);
    mediaDevices.getUserMedia = async (wanted) => (globalThis.webcam = await ask(wanted));
  });
  expect(await page.locator('canvas').count()).toBe(0);
  await expectAccessible(page);
  await press(page, 'Turn the webcam on');
  await page.locator('canvas.mask').waitFor();
  await runUntil(page, /From \d+ sightings/);
  // Mirrored.
  expect(await sightings(page)).toContain('CBA');
  expect(await page.evaluate(() => globalThis.webcam.active)).toBe(true);
  await press(page, 'Predict');
  await expect.poll(() => page.evaluate(() => globalThis.webcam.active)).toBe(false);
});
