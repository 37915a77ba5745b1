import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import puppeteer from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import gzippedCore from '../../npm/generated/core/wasm-base64.js';
import { projectPath } from '../npm/support/cli.js';
import { appUrl, settled, useApp } from './support/browser.js';

const open = useApp();

test('the file is at most 1.5 MB gzipped, and holds the WebAssembly once', () => {
  const page = readFileSync(new URL(appUrl));
  expect(gzipSync(page).length).toBeLessThanOrEqual(1.5e6);
  const core = readFileSync(projectPath('dist/core.wasm'));
  const copiesOf = (base64) => String(page).split(base64.slice(0, 400)).length - 1;
  expect([copiesOf(gzippedCore), copiesOf(core.toString('base64'))]).toEqual([1, 0]);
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

test('from file://, Firefox shows the same numbers as Chromium', async () => {
  const firefox = await puppeteer.launch({
    browser: 'firefox',
    executablePath: process.env.TEMPOLEARN_FIREFOX,
    extraPrefsFirefox: { 'ui.prefersReducedMotion': 1 },
    timeout: 90_000,
  });
  onTestFinished(() => firefox.close());
  const page = await firefox.newPage();
  const faults = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on('request', (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));

  const inChromium = await readings(await open());
  for (const text of inChromium) expect(text).toMatch(/\d/);
  expect(await readings(page)).toEqual(inChromium);
  expect(faults).toEqual([]);
});
