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
const { intervals: manyRounds } = await api.simulate('uno', { rounds: 5000 });

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const ask = (question) => (page) => page.getByRole('radio', { name: question }).check();
const saveReport = (page) => Promise.all([page.waitForEvent('download'), press(page, 'Save the report')]);

// An address with the page's state counts as the page's own, and so keeps the data in use.
const goTo = (page, address) =>
  page.evaluate((hash) => {
    history.replaceState(history.state, '', hash);
    dispatchEvent(new PopStateEvent('popstate'));
  }, `#${address}`);

/** A step is its name, what the user does, and what shows that it is done. */
const visits = (screens) =>
  Object.entries(SCREENS)
    .filter(([address]) => screens.test(address))
    .map(([address, example]) => [address, (page) => goTo(page, address), example]);

const tests = (...questions) =>
  questions.flatMap((question) => [
    [question, ask(question), AT_REST],
    [`the report of ${question}`, saveReport, AT_REST],
  ]);

const FINDINGS = ['mining/findings', (page) => goTo(page, 'mining/findings'), AT_REST];

async function drawZigzag(page) {
  const { x, y, width, height } = await page.locator('.gesture-pad').boundingBox();
  await page.mouse.move(x + 0.2 * width, y + 0.8 * height);
  await page.mouse.down();
  for (const turn of [1, 2, 3, 4]) {
    await page.mouse.move(x + (0.2 + 0.15 * turn) * width, y + (turn % 2 ? 0.2 : 0.8) * height, { steps: 15 });
  }
  await page.mouse.up();
}

const SESSIONS = [
  [
    'the examples',
    undefined,
    [...visits(/^gestures/), ['drawing a gesture', drawZigzag, AT_REST], FINDINGS, ...tests('Contrast')],
  ],
  [
    '1,800 recordings',
    intervals,
    [...visits(/^training/), ...visits(/^mining/), ...tests('Contrast', 'Surprise', 'Responses')],
  ],
  [
    `one recording of ${intervals.length.toLocaleString('en')} intervals`,
    inOneRecording,
    [...visits(/^mining\/(patterns|levels)/), FINDINGS, ...tests('Surprise', 'Responses')],
  ],
  ['a stream of 5,000 rounds', manyRounds, visits(/^cards\/(watch|evolve|play)|^cctv\/(cameras|train|predict)/)],
];

async function load(page, buffer) {
  await press(page, 'Your data');
  await page.locator('dialog [type="file"]').setInputFiles({ name: 'large.csv', mimeType: 'text/csv', buffer });
  await page.locator('[data-name="counts"]').waitFor();
}

for (const [name, rows, steps] of SESSIONS) {
  const page = await newPage();
  await page.goto(`${appUrl}#cards/teach`);
  await timeOf(page, AT_REST);
  if (rows) {
    await load(page, Buffer.from(api.intervalsToCsv(rows)));
    await press(page, 'Use this data');
  }
  for (const [step, act, done] of steps) {
    const job = `${step} on ${name}, 4x slower`;
    await slowed(async () => {
      const began = await page.evaluate(() => performance.now());
      await act(page);
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await measure(page, job, done, { began, drawn: began });
    });
  }
  await page.close();
}
await browser.close();
