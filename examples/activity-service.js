// Watches one home or machine through the sensor events that are sent to it. With a segmenter it tells what is going
// on; with a rule model it tells what comes next and when, and raises alerts. Give it either model, or both.
//
//   node activity-service.js MODEL [MODEL] [--state FILE] [--log FILE] [--port 8080] [--replay]
//
//   POST /events    [{ "action": "fridge", "type": "start" | "end", "time": seconds since 1970, "id": any }]
//   GET  /activity  the current segment, and the latest finished ones
//   GET  /next      the likeliest next actions, and the wait
//   GET  /alerts    the latest alerts, which it also prints as they are raised
//
// The service follows this machine's clock, and an event's time defaults to now. With --replay it follows the times of
// the events instead. With --state it saves all that it knows before each answer, and carries on from there when it is
// started again. An event with an id may be sent twice. With --log it keeps the events, for training on later.
import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { dateText, loadModel, wallClock } from 'tempolearn';

const MOST_BYTES = 1e6;
const SEGMENTS_KEPT = 20;
const ALERTS_KEPT = 100;
const CHECK_EVERY_MILLISECONDS = 10_000;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    port: { type: 'string', default: '8080' },
    state: { type: 'string' },
    log: { type: 'string' },
    replay: { type: 'boolean' },
  },
});
const saved = flags.state && existsSync(flags.state) ? JSON.parse(readFileSync(flags.state, 'utf8')) : {};

/** The live models, by kind. */
const live = {};
for (const path of positionals) {
  const model = await loadModel(readFileSync(path));
  if (['segmenter', 'rules'].includes(model.kind)) live[model.kind] = model.live(saved.live?.[model.kind]);
}
if (positionals.length === 0 || Object.keys(live).length < positionals.length) {
  throw new Error('Name a model from `tempolearn segment train`, a model from `tempolearn learn`, or one of each.');
}
let { clock, activity = { current: null, finished: [] }, alerts = [] } = saved;

/** Renaming is atomic, so a crash leaves the old state or the new one. */
function save() {
  if (!flags.state) return;
  writeFileSync(`${flags.state}.new`, JSON.stringify({ live, clock, activity, alerts }), { mode: 0o600, flush: true });
  renameSync(`${flags.state}.new`, flags.state);
}

/** Lets time pass, and returns the alerts that this raises. */
function advance(time) {
  if (live.segmenter) {
    const { current, finished } = live.segmenter.advance(time);
    activity = { current, finished: [...activity.finished, ...finished].slice(-SEGMENTS_KEPT) };
  }
  const raised = live.rules?.alerts(time) ?? [];
  for (const { text } of raised) console.log(text);
  alerts = [...alerts, ...raised].slice(-ALERTS_KEPT);
  clock = Math.max(clock ?? time, time);
  save();
  return raised;
}

function next() {
  // A prediction uses what happened before its time, so this one is for a moment later.
  const { outcomes, wait } = live.rules.predict(clock === undefined ? undefined : clock + 0.001);
  return { outcomes: outcomes.map(({ text, probability }) => ({ text, probability })), wait };
}

function take(body) {
  const events = [body].flat().map((event) => ({ time: flags.replay ? undefined : Date.now() / 1000, ...event }));
  const isValid = ({ action, type, time }) =>
    typeof action === 'string' && ['start', 'end'].includes(type) && Number.isFinite(time);
  if (events.length === 0 || !events.every(isValid)) {
    throw new Error('Send one or more events, each with an action, the type "start" or "end", and a time in seconds.');
  }
  const unknown = new Set();
  for (const { type, action, id, time: sent } of events) {
    const time = flags.replay ? sent : wallClock(new Date(1000 * sent));
    for (const model of Object.values(live)) if (!model[type]({ action, time, id })) unknown.add(action);
    if (flags.log) {
      appendFileSync(flags.log, `${JSON.stringify({ time: dateText(time), action, state: type })}\n`, { mode: 0o600 });
    }
  }
  const raised = advance(
    flags.replay ? events.reduce((last, { time }) => Math.max(last, time), -Infinity) : wallClock(),
  );
  return {
    current: activity.current,
    unknownActions: [...unknown],
    ...(live.rules && { next: next(), alerts: raised }),
  };
}

const questions = new Map([
  ['GET /activity', live.segmenter && (() => activity)],
  ['GET /next', live.rules && next],
  ['GET /alerts', live.rules && (() => ({ alerts }))],
]);

async function answer(request) {
  // Another site could point a name of its own at this machine, and so read who is at home.
  if (!/^(127\.0\.0\.1|localhost):/.test(request.headers.host)) return [403, { error: 'Ask for localhost.' }];
  const route = `${request.method} ${request.url}`;
  if (questions.get(route)) {
    if (!flags.replay) advance(wallClock());
    return [200, questions.get(route)()];
  }
  if (route !== 'POST /events') {
    return [404, { error: 'Use POST /events, GET /activity with a segmenter, or GET /next or /alerts with rules.' }];
  }
  // A page on another site cannot send this type, so it cannot feed the service.
  const { 'content-type': type = '', 'content-length': length } = request.headers;
  if (!type.startsWith('application/json') || !(length <= MOST_BYTES)) {
    return [400, { error: `Send application/json of at most ${MOST_BYTES} bytes.` }];
  }
  return [200, take(await json(request))];
}

// A rule model that cannot raise alerts says so now, and not at the first event.
live.rules?.alerts(undefined, { recording: 'none' });
// A silence or a stuck sensor sends no event, so the clock has to look.
if (!flags.replay) setInterval(() => clock !== undefined && advance(wallClock()), CHECK_EVERY_MILLISECONDS);

const server = createServer(async (request, response) => {
  const [status, body] = await answer(request).catch((error) => [400, { error: error.message }]);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
});
server.listen(Number(flags.port), '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
