// From the film of a fixed camera to a prediction for each person: where they go next, when, and why. Needs ffmpeg.
//
//   node video-rules.js VIDEO [ZONES.json]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { holdOut, learnRules, trackPeople } from 'tempolearn';

const [video, zoneFile] = process.argv.slice(2);
const zones = zoneFile ? JSON.parse(await readFile(zoneFile, 'utf8')) : undefined;
const [width, height, frameRate] = [640, 480, 10];

// The fps filter evens out the frame rate, so counting frames gives their times.
const conversion = ['-vf', `fps=${frameRate},scale=${width}:${height}`, '-pix_fmt', 'gray', '-f', 'rawvideo', '-'];
const ffmpeg = spawn('ffmpeg', ['-v', 'error', '-i', video, ...conversion], { stdio: ['ignore', 'pipe', 'inherit'] });
const [visits, [status]] = await Promise.all([
  // Those who are still in view at the end have not left, so they are no examples of leaving.
  trackPeople(ffmpeg.stdout, { width, height, frameRate, zones, finished: true }),
  once(ffmpeg, 'close'),
]);
if (status !== 0) throw new Error(`ffmpeg could not read all of ${video}.`);
console.log(`${visits.people} people, and the zones ${visits.zones.map(({ name }) => name).join(', ')}`);

// Rules are learnt from three quarters of the people, and tried on the others.
const { training, test } = holdOut(visits);
const model = await learnRules(training, { ends: true });

// The same calls serve a live camera: see createTracker and feedVisits.
const live = model.live();
for (const { recording, action, start, end } of test.intervals) {
  live.start({ recording, action, time: start });
  const { outcomes, wait, because } = live.predict({ recording });
  const [{ text, probability, intervals }] = outcomes;
  const when = wait && intervals.length > 0 ? ` in about ${wait.median.toFixed(0)} s` : '';
  console.log(
    `${start.toFixed(1)} s: ${recording} is at ${action}. Next: ${text}${when} (${Math.round(100 * probability)}%)`,
  );
  if (because.length > 0) console.log(`  ${because[0].rule.text}`);
  live.end({ recording, action, time: end });
}
for (const { recording, text } of await model.alerts(test)) console.log(`Alert for ${recording}: ${text}`);

const { points, hitRate, baselines } = await model.predict(test);
const [rules, markov, guessing] = [hitRate, baselines.markov.hitRate, baselines.guessing.hitRate].map((rate) =>
  Math.round(rate * points),
);
console.log(`Of ${points} steps the rules foresaw ${rules}, a Markov model ${markov}, guessing ${guessing}.`);
