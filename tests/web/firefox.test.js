// From file://, in Firefox: the same numbers as in Chromium, touch, and work that is kept and removed.
import { setTimeout } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { appUrl, everythingStored, settled, useApp } from './support/browser.js';

const openInChromium = useApp();
let firefox;
let faults = [];

beforeAll(async () => {
  firefox = await puppeteer.launch({
    browser: 'firefox',
    executablePath: process.env.TEMPOLEARN_FIREFOX,
    extraPrefsFirefox: {
      'ui.prefersReducedMotion': 1,
      'media.navigator.streams.fake': true,
      'media.navigator.permission.disabled': true,
    },
    defaultViewport: { width: 1366, height: 768 },
    timeout: 90_000,
  });
});
afterEach(() => {
  const seen = faults;
  faults = [];
  expect(seen).toEqual([]);
});
afterAll(() => firefox?.close());

async function open(hash = '') {
  const page = await firefox.newPage();
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on('request', (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  await page.goto(`${appUrl}${hash}`);
  await settled(page);
  return page;
}

async function textOf(page, name) {
  await settled(page);
  return page.$eval(`[data-name="${name}"]`, ({ textContent }) => textContent);
}

test('a finger drags a bar, and what it found is kept over a reload until it is removed, in every tab', async () => {
  const page = await open('#intervals/relations');
  const { x, y, width, height } = await (await page.$('[aria-label="Move dance"]')).boundingBox();
  const finger = await page.touchscreen.touchStart(x + width / 2, y + height / 2);
  await finger.move(x + width, y + height / 2);
  await finger.end();
  expect(await textOf(page, 'pair')).toContain('music meets dance');
  await expect.poll(() => everythingStored(page)).toContainEqual(expect.stringContaining('intervals.pair'));
  await page.reload();
  expect(await textOf(page, 'pair')).toContain('music meets dance');
  expect(await textOf(page, 'found')).toContain('1 of 13');

  const other = await open();
  expect(await textOf(other, 'found')).toContain('1 of 13');
  await other.locator('button ::-p-text(Your data)').click();
  await other.locator('button ::-p-text(Remove from this device)').click();
  await expect.poll(async () => String(await everythingStored(other))).not.toContain('intervals.found');
  await other.close();
  expect(await textOf(page, 'found')).toContain('0 of 13');
  await page.close();
});

test('the webcam is followed', async () => {
  const page = await open('#cctv/follow?video.source=webcam');
  await page.locator('button ::-p-text(Turn the webcam on)').click();
  await page.waitForSelector('.footage[aria-busy=false]');
  await page.locator('button ::-p-text(Run)').click();
  // Firefox's test camera shows one colour that keeps changing.
  const colour = () =>
    page.$eval('.footage canvas', (canvas) => String(canvas.getContext('2d').getImageData(9, 9, 1, 1).data));
  const first = await colour();
  await expect.poll(colour, { timeout: 20_000 }).not.toBe(first);
  // It also has a flickering bar code on its top rows, which is nobody however long it is watched.
  for (let look = 0; look < 10; look++) {
    await setTimeout(300);
    expect(await textOf(page, 'people')).toContain('Nobody is in view');
  }
  await page.close();
});

// A part of each lab whose text depends on the seed and on the core's arithmetic, but not on the layout.
const PROBES = [
  ['intervals/support', '[data-name="support"]'],
  ['mining/patterns?kitchen.seed=42&kitchen.noise=0.2', '[data-name="list"] :is(h2, .caption)'],
  ['training/fit?kitchen.seed=42', '.terms b, [data-name="weights"] h2'],
  ['training/why?kitchen.seed=42&training.tuned=true', '[data-name="answer"], [data-name="reasons"] .caption'],
  ['cards/evolve?cards.seed=42&cards.noise=0.2', '.rule-list li'],
  ['cctv/predict?cctv.seed=42&cctv.traffic=1&cctv.walkers=50', '.odds dd'],
];

async function readings(page) {
  const texts = [];
  for (const [address, selector] of PROBES) {
    await page.goto(`${appUrl}#${address}`);
    await page.waitForSelector(selector, { timeout: 60_000 });
    await settled(page);
    texts.push(await page.$$eval(selector, (elements) => elements.map(({ textContent }) => textContent).join(' | ')));
  }
  return texts;
}

test('it shows the same numbers as Chromium', async () => {
  const inChromium = await readings(await openInChromium());
  for (const text of inChromium) expect(text).toMatch(/\d/);
  expect(await readings(await open())).toEqual(inChromium);
}, 300_000);
