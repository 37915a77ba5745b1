import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bestHitRate, trackPark } from '../../npm/sensing/park-film.js';
import { decodeVtest, hasVtest, markedPeople, scaledBoxes, scoreTracks } from '../../npm/sensing/track-scores.js';
import { api, onProcessor, report } from '../harness.js';
import { runPeer } from '../peers/run.js';

const OPENCV = ['opencv-1', ['python=3.11', 'py-opencv=4.*=headless*', 'scipy']];

async function timeOpenCv(film, size) {
  const folder = mkdtempSync(join(tmpdir(), 'tempolearn-'));
  try {
    writeFileSync(join(folder, 'film.gray'), film);
    return await runPeer('opencv_tracking.py', { path: join(folder, 'film.gray'), ...size }, OPENCV);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const FILMS = [
  ['as it is', 'null', 768],
  ['at 320x240', 'scale=320:240', 320],
  ['at 1280x960', 'scale=1280:960', 1280],
  ['at half the frame rate', 'framestep=2', 768, 2],
  ['at 40% of the light', 'lutyuv=y=16+(val-16)*0.4', 768],
  ['with heavy noise', 'noise=alls=25:allf=t', 768],
  ['with the light halved for 25 s', "lutyuv=y=16+(val-16)*0.5:enable='between(t,25,50)'", 768],
];

if (!hasVtest) report({ job: 'vtest.avi', note: "needs ffmpeg, and Debian's opencv-doc" });
for (const [name, filter, width, step = 1] of hasVtest ? FILMS : []) {
  const [film, size] = [decodeVtest(filter), { width, height: 0.75 * width }];
  const { seconds, result } = await onProcessor(() => api.trackPeople(film, { ...size, frameRate: 10 / step }));
  const truth = markedPeople().filter(({ frame }) => frame % step === 0);
  const { mota, idf1, recall } = scoreTracks(truth, scaledBoxes(result.boxes, 768 / width, step));
  const scores = `MOTA ${mota.toFixed(2)}, IDF1 ${idf1.toFixed(2)}, recall ${recall.toFixed(2)}`;
  const row = {
    job: `track vtest.avi ${name}`,
    ours: seconds,
    note: `${Math.round(result.frames / seconds)} frames/s; ${scores}`,
  };
  const peer = filter === 'null' ? (await timeOpenCv(film, size)).seconds : undefined;
  report(peer ? { ...row, peer, target: "2x OpenCV's MOG2", met: peer >= 2 * seconds } : row);
}

const training = await trackPark({ walkers: 100, traffic: 3, seed: 11 });
const test = await trackPark({ walkers: 100, traffic: 3, seed: 12 });
const { hitRate } = await (await api.learnRules(training.tracked, { ends: true })).predict(test.tracked);
const best = bestHitRate(test.scene);
report({
  job: 'next zone from pixels, three simulated walkers in view',
  target: 'within 5 points of the best',
  met: hitRate >= best - 0.05,
  note: `hit rate ${hitRate.toFixed(3)}; knowing the routes ${best.toFixed(3)}`,
});

const { scene } = await api.simulate('cctv', { walkers: 400, traffic: 3 });
const tracker = await api.createTracker({ width: 320, height: 192, frameRate: 10 });
const megabytes = [];
let frames = 0;
for (const frame of api.filmScene(scene)) {
  tracker.push(frame);
  if (++frames % 12_000 === 0) megabytes.push(Math.round(process.memoryUsage().rss / 2 ** 20));
}
report({ job: `${frames} simulated frames, an hour`, note: `MB held after each 20 minutes: ${megabytes.join(', ')}` });
