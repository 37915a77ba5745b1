// Every command and its API call, on a small simulated input and on one ten times as large, each in a new process.
// Times are processor times. An argument picks rows: node tests/bench/suites/scaling.js 'contrast.*labels'
// A command that applies a model needs the row that trains it.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { api, duration, onProcessor, report } from '../harness.js';
import { simulated } from '../labelled.js';

const TIME_LIMIT_SECONDS = 60;
const FRAME = { width: 320, height: 192, frameRate: 10 };
const VIDEO = 'film.gray --width 320 --height 192 --frame-rate 10';
const ZONES = [{ name: 'top', polygon: [0, 1, 2].map((at) => ({ x: at / 2, y: at % 2 })) }];

const table = (shape) => ({ 'data.csv': api.toCsv(simulated({ ...shape, seed: 77 })) });

/** The files of each input, at a scale of 1 or 10. */
const INPUTS = {
  recordings: (scale) => table({ recordings: 500 * scale, length: 10 }),
  rows: (scale) => table({ recordings: 10_000 * scale, length: 10 }),
  length: (scale) => table({ recordings: 20, length: 250 * scale, labels: 2 }),
  actions: (scale) => table({ recordings: 60 * scale, actions: 30 * scale }),
  labels: (scale) => table({ recordings: 60 * scale, length: 10, labels: 5 * scale, actions: 40 }),
  async days(scale) {
    const home = await api.simulate('home', { days: 100 * scale, noise: 0.05, seed: 77 });
    return { 'data.csv': api.intervalsToCsv(home), 'activities.csv': api.intervalsToCsv(home.activities) };
  },
  samples(scale) {
    const rowAt = (_, at) => `${at / 50},${Math.sin(at / 50).toFixed(3)},${Math.sin(at * at).toFixed(3)}\n`;
    return { 'data.csv': `time,x,y\n${Array.from({ length: 30_000 * scale }, rowAt).join('')}` };
  },
  async frames(scale) {
    const { scene } = await api.simulate('cctv', { walkers: 60, traffic: 3, seed: 77 });
    const film = api.filmScene(scene, FRAME);
    const frames = Array.from({ length: 300 * scale }, () => film.next().value.slice());
    return { 'film.gray': Buffer.concat(frames), 'zones.json': JSON.stringify(ZONES) };
  },
  size: () => ({}),
};
const TABLES = ['recordings', 'length', 'actions', 'labels'];
const STREAMS = ['days', 'actions'];

const LOADERS = {
  bytes: () => readFileSync('data.csv'),
  data: () => api.read(readFileSync('data.csv')),
  activities: () => api.read(readFileSync('activities.csv')),
  series: () => api.readSeries(readFileSync('data.csv')),
  model: () => api.loadModel(readFileSync('model.json')),
  film: () => readFileSync('film.gray'),
  scale: () => Number(scale),
};

/** For each command: its inputs, the rest of its command line, what its call takes, and the call. */
const JOBS = {
  inspect: [['rows'], 'data.csv', ['bytes'], api.inspect],
  convert: [['rows'], 'data.csv', ['bytes'], async (bytes) => api.intervalsToCsv(await api.read(bytes))],
  mine: [['rows', ...TABLES], 'data.csv --workers 1', ['data'], api.mine],
  contrast: [TABLES, 'data.csv', ['data'], api.contrastPatterns],
  surprise: [TABLES, 'data.csv', ['data'], api.surprisingPatterns],
  responses: [TABLES, 'data.csv', ['data'], api.responses],
  train: [TABLES, 'data.csv --out model.json', ['data'], api.trainRecognizer],
  recognize: [TABLES, 'model.json data.csv', ['model', 'data'], (model, data) => model.recognize(data)],
  'evaluate --folds 2': [TABLES, 'data.csv --workers 1', ['data'], (data) => api.crossValidate(data, { folds: 2 })],
  'study --folds 2': [TABLES, 'data.csv --workers 1', ['data'], (data) => api.study(data, { folds: 2 })],
  learn: [STREAMS, 'data.csv --out model.json --workers 1', ['data'], api.learnRules],
  predict: [STREAMS, 'model.json data.csv', ['model', 'data'], (model, data) => model.predict(data)],
  alerts: [STREAMS, 'model.json data.csv', ['model', 'data'], (model, data) => model.alerts(data)],
  'segment train': [
    ['days'],
    'data.csv --activities activities.csv --out model.json',
    ['data', 'activities'],
    api.trainSegmenter,
  ],
  'segment label': [['days'], 'model.json data.csv', ['model', 'data'], (model, data) => model.segment(data)],
  'segment evaluate': [
    ['days'],
    'data.csv --activities activities.csv --workers 1',
    ['data', 'activities'],
    api.crossValidateSegmenter,
  ],
  signals: [['samples'], 'data.csv', ['series'], async (series) => (await api.learnSignals(series)).encode(series)],
  motion: [
    ['frames'],
    `${VIDEO} --detectors zones.json`,
    ['film'],
    (film) => api.detectMotion(film, { ...FRAME, detectors: ZONES }),
  ],
  track: [['frames'], VIDEO, ['film'], (film) => api.trackPeople(film, FRAME)],
  'reproduce --runs 1 --generations 10': [
    ['size'],
    '--population SCALE00 --workers 1',
    ['scale'],
    (scale) => api.reproduce({ runs: 1, generations: 10, population: 100 * scale }),
  ],
  'simulate home': [['size'], '--days SCALE00', ['scale'], (scale) => api.simulate('home', { days: 100 * scale })],
};

/** In the folder of an input: makes one call, and saves any model for the jobs that follow. */
async function measureCall(command) {
  const [, , takes, call] = JOBS[command];
  const values = await Promise.all(takes.map((name) => LOADERS[name]()));
  const { result, ...cost } = await onProcessor(() => call(...values));
  if (result.kind) writeFileSync('model.json', JSON.stringify(result));
  console.error(JSON.stringify({ ...cost, megabytes: process.resourceUsage().maxRSS / 1024 }));
}

const TELL_TIME = `data:text/javascript,process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  console.error(JSON.stringify({ seconds: (user + system) / 1e6 }));
})`;

/** What a process says last of its own cost. One that fails or takes too long costs Infinity. */
function costOf(cwd, parameters) {
  const options = { cwd, encoding: 'utf8', stdio: ['ignore', 'ignore', 'pipe'], timeout: 1000 * TIME_LIMIT_SECONDS };
  const { status, stderr, signal } = spawnSync(process.execPath, parameters, options);
  if (status !== 0)
    return { seconds: Infinity, failure: signal ? 'too slow' : (stderr.match(/rror: (.*)/)?.[1] ?? 'failed') };
  return JSON.parse(stderr.trim().split('\n').at(-1));
}

function measureRow(root, command, input) {
  const [inputs, commandLine] = JOBS[command];
  const [calls, commands] = [[], []];
  for (const scale of [1, 10]) {
    const folder = join(root, `${input}-${scale}`);
    // In another process, because a child's peak memory starts at its parent's.
    if (mkdirSync(folder, { recursive: true }))
      execFileSync(process.execPath, [import.meta.filename, '--write', input, scale], { cwd: folder });
    calls.push(costOf(folder, [import.meta.filename, '--call', command, scale]));
    if (input !== inputs[0]) continue;
    const words = `${command} ${commandLine.replace('SCALE', scale)}`.split(' ');
    commands.push(costOf(folder, ['--import', TELL_TIME, join(import.meta.dirname, '../../../dist/cli.js'), ...words]));
  }
  const [small, large] = calls;
  const failure = [...calls, ...commands].find((cost) => cost.failure)?.failure;
  const whole = commands.map(({ seconds }) => duration(seconds)).join(' and ');
  report({
    job: `${command}, ten times the ${input}`,
    ours: large.seconds,
    peer: small.seconds,
    ratio: large.seconds / small.seconds,
    target: 'at most 12x, no pause over 150 ms',
    met: !failure && large.seconds <= 12 * small.seconds && large.pause <= 0.15,
    megabytes: large.megabytes,
    note: failure ?? `longest pause ${duration(large.pause)}${whole && `; the whole command ${whole}`}`,
  });
}

const [, , mode, name, scale] = process.argv;
if (mode === '--write') {
  for (const [file, content] of Object.entries(await INPUTS[name](Number(scale)))) writeFileSync(file, content);
} else if (mode === '--call') {
  await measureCall(name);
} else {
  const root = mkdtempSync(join(tmpdir(), 'tempolearn-'));
  try {
    for (const [command, [inputs]] of Object.entries(JOBS)) {
      for (const input of inputs.filter((each) => `${command} ${each}`.match(mode))) {
        measureRow(root, command, input);
      }
    }
  } finally {
    rmSync(root, { recursive: true });
  }
}
