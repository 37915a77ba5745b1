import { readFileSync } from 'node:fs';
import { dice } from '../../npm/rules/games.js';
import { chanceBins } from '../chance-calibration.js';
import { api, report, sharedPath, timed } from '../harness.js';
import { faultTrials, markovAlerts, recordingsOf, shareFound } from '../simulated-faults.js';

const [HOUR, DAY] = [3600, 86400];
const TRIALS = 300;
const OPEN_CASES = 100_000;
/** A bin with fewer questions has a sampling error above 0.03. */
const FEWEST_IN_BIN = 300;
const DATA_SETS = {
  'logs/helpdesk': [HOUR, DAY, 7 * DAY],
  'logs/sepsis': [HOUR, DAY, 7 * DAY],
  'logs/bpi12w': [HOUR, DAY, 7 * DAY],
  'streams/kasteren': [60, 600, HOUR, 4 * HOUR],
  'streams/fox': [5, 30, 300],
};
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

async function compareOnFaults(name, model, training, test) {
  const falseAlarms = (await model.alerts(test)).length;
  const share = falseAlarms / test.intervals.length;
  report({ job: `${name}, alerts in ordinary data`, target: 'under 2%', met: share < 0.02, note: percent(share) });

  // The peer gets as many false alarms on the test file as we had, and the order that finds most.
  const peers = [1, 2, 3].map((order) => {
    const candidates = markovAlerts(training, order);
    const scores = candidates(test).map(({ score }) => score);
    const limit = scores.sort((a, b) => b - a)[falseAlarms];
    return (data) => candidates(data).filter(({ score }) => score > limit || score === Infinity);
  });
  const faults = faultTrials(training, test, TRIALS, dice(1).uniform);
  const sharesFoundBy = (alertsIn) =>
    Promise.all(
      faults.map(async ({ trials }) =>
        shareFound(trials, await alertsIn({ intervals: trials.flatMap(({ rows }) => rows) })),
      ),
    );
  const ours = await sharesFoundBy((data) => model.alerts(data));
  const peer = (await Promise.all(peers.map(sharesFoundBy))).reduce((best, each) =>
    mean(each) > mean(best) ? each : best,
  );
  report({
    job: `${name}, simulated faults found`,
    target: `more than Markov surprise with the longest duration and gap (${percent(mean(peer))})`,
    met: mean(ours) > mean(peer),
    note: `${percent(mean(ours))}: ${faults.map(({ kind }, at) => `${kind} ${percent(ours[at])} to ${percent(peer[at])}`).join(', ')}`,
  });
}

function checkChances(name, model, test, spans) {
  const actions = [...new Set(test.intervals.map(({ action }) => action))].filter((action) =>
    model.expects.actions.some(([known]) => known === action),
  );
  const intervals = recordingsOf(test).flat().slice(0, 2000);
  const bins = chanceBins(model, { intervals }, { actions, spans }).filter(({ count }) => count >= FEWEST_IN_BIN);
  const worst = Math.max(...bins.map(({ said, happened }) => Math.abs(said - happened)));
  const note = `${worst.toFixed(3)} in the worst of ${bins.length} bins`;
  report({ job: `${name}, chance against the observed share`, target: 'within 0.05', met: worst <= 0.05, note });
}

async function timeLive(job, model, intervals) {
  const live = model.live();
  const { seconds } = await timed(() => {
    for (const { action, start, end, recording } of intervals) {
      live.add({ action, start, end, recording });
      live.predict(undefined, { recording });
      live.alerts(start);
    }
  });
  const each = seconds / intervals.length;
  report({
    job: `${job}, an event with its prediction and alerts`,
    ours: each,
    target: 'under 0.2 ms',
    met: each < 2e-4,
  });
}

for (const [path, spans] of Object.entries(DATA_SETS)) {
  const name = path.split('/')[1];
  const [training, test] = await Promise.all(
    ['train', 'test'].map((part) => api.read(readFileSync(sharedPath(`data/${path}-${part}.csv`)))),
  );
  const model = await api.learnRules(training);
  await timeLive(
    name,
    model,
    test.intervals.toSorted((a, b) => a.start - b.start),
  );
  if (name === 'helpdesk') {
    const { start } = test.intervals[0];
    const steps = ['a1', 'a8', 'a9'].flatMap((action, step) =>
      Array.from({ length: OPEN_CASES }, (_, recording) => ({
        action,
        recording,
        start: start + step * OPEN_CASES + recording,
      })),
    );
    await timeLive('100,000 open simulated cases', model, steps);
  }
  await compareOnFaults(name, model, training, test);
  checkChances(name, model, test, spans);
}
