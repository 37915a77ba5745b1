// The classroom app in Chromium on a slow computer: how soon each screen shows its example, and its longest freeze.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';
import { browserSettings } from '../../../scripts/browsers.js';
import { appUrl, launchChromium } from '../../web/support/page.js';
import { api, report } from '../harness.js';

const AT_REST = '.workbench[aria-busy="false"]:not(:has([aria-busy="true"]))';
const WATCH_MILLISECONDS = 1500;

/** Each screen, and what shows that its example is there, if it goes on working after that. */
const SCREENS = {
  start: '.welcome',
  'intervals/relations': AT_REST,
  'intervals/support': AT_REST,
  'mining/patterns': '[data-name="instances"] [data-row]',
  'mining/levels': '[data-name="kept"] svg',
  'gestures/teach': '[data-name="reasons"] svg',
  'mining/findings': '[data-name="evidence"] svg',
  'training/fit': '[data-name="omega"] [data-row]',
  'training/test': '[data-name="confusion"] [data-row]',
  'training/why': '[data-name="recording"] [data-row]',
  'cards/watch': AT_REST,
  'cards/evolve': '[data-name="fitness"] [data-figure] svg',
  'cards/play': AT_REST,
  'cards/teach': AT_REST,
  'cctv/cameras': AT_REST,
  'cctv/train': '[data-name="fitness"] [data-figure] svg',
  'cctv/predict': AT_REST,
  'cctv/video': AT_REST,
  'cctv/follow': AT_REST,
};

// The throttling of Chromium's developer tools spares workers, where all our computing is. So instead the whole
// browser is suspended for three quarters of the time.
const THROTTLE = `
  const clock = new Int32Array(new SharedArrayBuffer(4));
  const { group, running } = require('node:worker_threads').workerData;
  while (Atomics.load(running, 0)) {
    process.kill(-group, 'SIGSTOP');
    Atomics.wait(clock, 0, 0, 6);
    process.kill(-group, 'SIGCONT');
    Atomics.wait(clock, 0, 0, 2);
  }`;

Object.assign(process.env, await browserSettings());
const browser = await launchChromium();
const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
const group = processInfo.find(({ type }) => type === 'browser').id;

async function slowed(work) {
  const running = new Int32Array(new SharedArrayBuffer(4)).fill(1);
  const throttle = new Worker(THROTTLE, { eval: true, workerData: { group, running } });
  await new Promise((resolve) => throttle.once('online', resolve));
  try {
    return await work();
  } finally {
    Atomics.store(running, 0, 0);
    await new Promise((resolve) => throttle.once('exit', resolve));
  }
}

async function newPage() {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  page.setDefaultTimeout(180_000);
  await page.addInitScript(() => {
    globalThis.freezes = [];
    new PerformanceObserver((list) => globalThis.freezes.push(...list.getEntries())).observe({ type: 'longtask' });
  });
  return page;
}

/** The page's clock, in milliseconds, when `selector` first matches. */
const timeOf = async (page, selector) =>
  (await page.waitForFunction((wanted) => document.querySelector(wanted) && performance.now(), selector)).jsonValue();

/** Loading the file is no computing, so freezes count from the moment that the page has been drawn. */
async function measure(page, job, example, { began, drawn, limit }) {
  const seconds = ((await timeOf(page, example)) - began) / 1000;
  await sleep(WATCH_MILLISECONDS);
  const freeze = await page.evaluate(
    (since) =>
      Math.max(0, ...globalThis.freezes.filter(({ startTime }) => startTime > since).map((task) => task.duration)),
    drawn,
  );
  report({
    job,
    ours: seconds,
    target: `${limit ? `under ${limit} s, ` : ''}no freeze of 200 ms`,
    met: freeze < 200 && !(seconds >= limit),
    note: `longest freeze ${freeze ? Math.round(freeze) : 'under 50'} ms`,
  });
}

const megabytes = gzipSync(readFileSync(new URL(appUrl))).length / 1e6;
report({
  job: 'the file, gzipped',
  target: 'at most 1.5 MB',
  met: megabytes <= 1.5,
  note: `${megabytes.toFixed(2)} MB`,
});

// For comparison with other sites, once the usual way.
const usual = await newPage();
await (await usual.context().newCDPSession(usual)).send('Emulation.setCPUThrottlingRate', { rate: 4 });
await usual.goto(appUrl, { waitUntil: 'commit' });
await measure(usual, 'opening, 4x slower by the developer tools', SCREENS.start, {
  began: 0,
  drawn: await timeOf(usual, SCREENS.start),
  limit: 1,
});
await usual.close();

for (const [place, [address, example]] of Object.entries(SCREENS).entries()) {
  const page = await newPage();
  await slowed(async () => {
    await page.goto(`${appUrl}#${address}`, { waitUntil: 'commit' });
    const drawn = await timeOf(page, 'main');
    const limit = place === 0 ? 1 : undefined;
    await measure(page, `opening on ${address}, 4x slower`, example, { began: 0, drawn, limit });
  });
  await page.close();
}

const { intervals } = await api.simulate('kitchen', { people: 3, runs: 100 });
const inOneRecording = intervals.map(({ action, start, end }, row) => {
  const shift = 100 * Math.floor(row / 30);
  return { action, start: start + shift, end: end + shift };
});
const LARGE = [
  ['1,800 recordings', intervals, /^(mining|training)/],
  [`one recording of ${intervals.length.toLocaleString('en')} intervals`, inOneRecording, /^mining/],
  ['a stream of 5,000 rounds', (await api.simulate('uno', { rounds: 5000 })).intervals, /^cards\/evolve/],
];

for (const [name, rows, screens] of LARGE) {
  const page = await newPage();
  await page.goto(`${appUrl}#intervals/support`);
  await page.getByRole('button', { name: 'Your data' }).click();
  const buffer = Buffer.from(api.intervalsToCsv(rows));
  await page.locator('dialog [type="file"]').setInputFiles({ name: 'large.csv', mimeType: 'text/csv', buffer });
  await page.getByRole('button', { name: 'Use this data' }).click();
  for (const [address, example] of Object.entries(SCREENS).filter(([address]) => screens.test(address))) {
    await slowed(async () => {
      // An address with the page's state counts as the page's own, and so keeps the data in use.
      const began = await page.evaluate((hash) => {
        history.replaceState(history.state, '', hash);
        dispatchEvent(new PopStateEvent('popstate'));
        return performance.now();
      }, `#${address}`);
      await measure(page, `${address} on ${name}, 4x slower`, example, { began, drawn: began });
    });
  }
  await page.close();
}
await browser.close();
