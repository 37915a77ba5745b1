import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { trainRecognizer } from 'tempolearn';
import { expect, test } from 'vitest';
import { seriesOf } from '../../web/labs/gestures/capture.js';
import { examplesOf, optionsFor } from '../../web/labs/gestures/examples.js';
import { drawn, SHAPES } from '../../web/labs/gestures/shapes.js';
import { scratchFolder } from '../npm/support/cli.js';
import { exported, PHONE, part, press, reload, textOf, useApp } from './support/browser.js';

const open = useApp();
const scratch = scratchFolder();

test.each([1000, 2000, 3000])('five sloppy examples of each shape are enough (seeds from %i)', async (first) => {
  const drawings = (shapes, count, from) =>
    shapes.flatMap((shape, index) =>
      Array.from({ length: count }, (_, at) =>
        seriesOf(drawn(shape, from + index * count + at), `${shape} ${at}`, shape),
      ),
    );
  const examples = (shape, index) => [0, 1, 2, 3, 4].map((at) => drawn(shape, first + 5 * index + at));
  const lesson = {
    source: 'drawing',
    gestures: SHAPES.map((name, index) => ({ name, examples: examples(name, index) })),
  };
  const recognizer = await trainRecognizer(examplesOf(lesson), optionsFor(lesson));
  const answers = await recognizer.recognize(drawings(SHAPES, 50, first + 100).flat());
  const right = answers.filter(({ recording, label, familiar }) => familiar && recording.startsWith(label));
  expect(right.length / answers.length).toBeGreaterThanOrEqual(0.95);
  const scribbles = await recognizer.recognize(drawings(['scribble'], 50, first + 500).flat());
  expect(scribbles.filter(({ familiar }) => !familiar).length).toBeGreaterThan(25);
});

async function draw(page, pad, shape, seed) {
  const { x, y, width, height } = await pad.boundingBox();
  const unit = Math.min(width, height) / 100;
  const points = drawn(shape, seed).filter((_, at) => at % 2 === 0);
  for (const [at, [across, down]] of points.entries()) {
    await page.mouse.move(x + width / 2 + unit * (across - 50), y + height / 2 + unit * (down - 50));
    if (at === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

test('a pupil teaches two gestures, sees why, keeps them, and takes home a page that knows them', async () => {
  const page = await open('gestures/teach');
  const pad = part(page, 'drawing');
  const verdict = () => textOf(page, 'verdict');
  expect(await verdict()).toMatch(/^circle/);
  const place = await pad.boundingBox();
  await press(page, 'Scribble for me');
  await expect.poll(verdict).toMatch(/^None of these/);
  expect(await pad.boundingBox()).toEqual(place);

  const examples = () => page.getByRole('button', { name: /^Remove example/ }).count();
  await press(page, 'Remove example 1 of tick');
  await press(page, 'Start afresh');
  expect(await textOf(page, 'gestures')).toContain('it needs 3 more');
  await reload(page);
  await press(page, 'Undo');
  await draw(page, pad, 'zigzag', 30);
  await expect.poll(verdict).toMatch(/^zigzag/);
  expect(await examples()).toBe(14);
  await press(page, 'Undo');
  expect(await examples()).toBe(15);

  await press(page, 'Start afresh');
  await page.getByLabel('Name of gesture 1').fill('</script>yes');
  for (let seed = 0; seed < 5; seed++) await draw(page, pad, 'tick', seed);
  await press(page, 'Teach gesture 2');
  for (let seed = 5; seed < 10; seed++) await draw(page, pad, 'circle', seed);
  await press(page, 'Try it');
  await draw(page, pad, 'tick', 20);
  await expect.poll(verdict).toMatch(/^<\/script>yes/);
  expect(await textOf(page, 'intervals')).toContain('y falling');
  expect(await textOf(page, 'reasons')).toMatch(/\d of 15/);

  await reload(page);
  expect(await examples()).toBe(10);
  writeFileSync(scratch('gestures.html'), await exported(page, 'gestures.html'));
  const own = await page.context().newPage();
  await own.goto(pathToFileURL(scratch('gestures.html')).href);
  await own.locator('body[aria-busy=false]').waitFor();
  await draw(own, own.locator('svg'), 'tick', 21);
  await expect.poll(() => own.locator('h1').innerText()).toBe('</script>yes');
});

test('a second finger on the pad does not spoil a drawing', async () => {
  const page = await open('gestures/teach', PHONE);
  const { x, y, width, height } = await part(page, 'drawing').boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const fingers = drawn('zigzag', 40)
    .filter((_, at) => at % 2 === 0)
    .map(([across, down]) => ({ id: 0, x: x + (across * height) / 100, y: y + (down * height) / 100 }));
  await touch('touchStart', fingers[0]);
  for (const [at, finger] of fingers.entries()) {
    const palm = at > 10 ? [{ id: 1, x: x + width - 10 - at, y: y + height / 2 }] : [];
    await touch(at === 11 ? 'touchStart' : 'touchMove', finger, ...palm);
  }
  await touch('touchEnd');
  const points = await part(page, 'drawing').locator('polyline').getAttribute('points');
  expect(Math.max(...points.split(' ').map(Number.parseFloat))).toBeLessThan(90);
  await expect.poll(() => textOf(page, 'verdict')).toMatch(/^zigzag/);
});

test('moving a phone teaches it too, and a device that cannot says so', async () => {
  const page = await open('gestures/teach?gestures.source=moving');
  async function move(axis, strength, count = 30) {
    await part(page, 'drawing').hover();
    await page.mouse.down();
    await page.evaluate(
      ([axis, strength, count]) => {
        for (let at = 0; at < count; at++) {
          const acceleration = { x: 0, y: 0, z: 0, [axis]: strength * Math.sin(at / 2) };
          dispatchEvent(new DeviceMotionEvent('devicemotion', { acceleration }));
        }
      },
      [axis, strength, count],
    );
    await page.mouse.up();
  }
  await move('x', 0, 0);
  expect(await textOf(page, 'pad')).toContain('No movement came in');
  for (const strength of [6, 8, 10, 12]) await move('x', strength);
  await press(page, 'Teach gesture 2');
  for (const strength of [6, 8, 10, 12]) await move('z', strength);
  await press(page, 'Try it');
  await move('z', 9);
  await expect.poll(() => textOf(page, 'verdict')).toMatch(/^gesture 2/);
});
