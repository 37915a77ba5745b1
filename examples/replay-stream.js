// Feeds a recorded stream to `activity-service.js --replay`, and prints each alert and each change of activity.
//
//   node replay-stream.js STREAM URL
import { readFile } from 'node:fs/promises';
import { dateText, read } from 'tempolearn';

const [path, service] = process.argv.slice(2);
const { intervals, dates } = await read(await readFile(path));
const events = intervals
  .flatMap(({ action, start, end }, id) => [
    { action, type: 'start', time: start, id },
    { action, type: 'end', time: end, id },
  ])
  .sort((a, b) => a.time - b.time);
const say = (time, text) => console.log(`${dates ? dateText(Math.floor(time)) : time}  ${text}`);

let shown;
for (const event of events) {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(event) };
  const { current, alerts = [], error } = await (await fetch(new URL('/events', service), request)).json();
  if (error) throw new Error(error);
  for (const { time, text } of alerts) say(time, text);
  if (!current || current.label === shown) continue;
  shown = current.label;
  say(event.time, `${shown ?? '(nothing known)'}  ${Math.round(100 * current.confidence)}%`);
}
