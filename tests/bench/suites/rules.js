// Learning rules and predicting with them.
import { readFileSync } from 'node:fs';
import { api, report, sharedPath, timed } from '../harness.js';
import { runPeer } from '../peers/run.js';

const open = (path) => api.read(readFileSync(sharedPath(`data/${path}.csv`)));
const speech = { target: 'speech' };

// One run of each, in CPU time. LightGBM's table of features is made beforehand, and ours is not.
const totals = { ours: 0, peer: 0 };
await api.learnRules(await open('logs/helpdesk-test'));
for (const name of ['logs/helpdesk', 'logs/sepsis', 'logs/bpi12w', 'streams/kasteren', 'streams/fox']) {
  const [training, test] = await Promise.all(['train', 'test'].map((part) => open(`${name}-${part}`)));
  const job = { training: training.intervals, test: test.intervals };
  const boosted = await runPeer('light_gbm.py', job, ['lightgbm-1', ['python=3.12', 'lightgbm=4', 'numpy']]);
  const began = process.cpuUsage();
  const model = await api.learnRules(training, { workers: 1 });
  const { user, system } = process.cpuUsage(began);
  const [ours, peer] = [(user + system) / 1e6, boosted.seconds];
  const scores = ({ hitRate, waitError }) => `${hitRate.toFixed(3)} and ${waitError.toFixed(2)}`;
  const note = `hit rate and wait error ${scores(await model.predict(test))}, LightGBM's ${scores(boosted)}`;
  report({
    job: `learn what and when, ${name}, beside LightGBM`,
    ours,
    peer,
    target: '2x',
    met: peer >= 2 * ours,
    note,
  });
  totals.ours += ours;
  totals.peer += peer;
}
report({ job: 'all five, beside LightGBM', ...totals, target: '4x', met: totals.peer >= 4 * totals.ours });

// CPU seconds that Aleph took on these files, with a bias written for the games. It is not run here.
const ALEPH = { snap: { train: 1.3, 'train-noisy': 2.4 }, uno: { train: 2.1, 'train-noisy': 3.9 } };

for (const [game, figures] of Object.entries(ALEPH)) {
  for (const [training, peer] of Object.entries(figures)) {
    const times = [];
    let exact = 0;
    for (let file = 1; file <= 5; file++) {
      const [train, test] = await Promise.all([training, 'test'].map((name) => open(`cards/${game}-${file}-${name}`)));
      for (let seed = 1; seed <= 4; seed++) {
        const { seconds, result } = await timed(() => api.learnRules(train, { ...speech, seed }));
        times.push(seconds);
        exact += (await result.predict(test)).hitRate === 1;
      }
    }
    const ours = times.reduce((sum, time) => sum + time) / times.length;
    const met = peer / ours >= 10 && exact >= (training === 'train' ? 20 : 18);
    const note = `mean of 20 runs, ${exact} exact; Aleph's time is a recorded figure`;
    report({ job: `learn ${game}, ${training}, beside Aleph`, ours, peer, target: '10x, exact', met, note });
  }
}

const uno = await open('cards/uno-1-train');
const paper = await timed(() => api.learnRules(uno, { ...speech, preset: 'paper' }), 3);
report({ job: "the paper's budget, 6,000 x 65", ours: paper.seconds, target: '3 s', met: paper.seconds <= 3 });

async function reportLive(name, model, intervals) {
  const live = model.live();
  const follow = (part) => {
    for (const interval of part) {
      live.add(interval);
      live.predict();
    }
  };
  follow(intervals.slice(0, 2000));
  const ours = (await timed(() => follow(intervals.slice(2000, 4000)))).seconds / 2000;
  const job = `one live event and prediction, ${name}`;
  report({ job, ours, target: '1 ms', met: ours < 1e-3, note: `${model.rules.length} rules` });
}

const [fox, foxTest] = await Promise.all(['train', 'test'].map((part) => open(`streams/fox-${part}`)));
const [alone, shared] = [
  await timed(() => api.learnRules(fox)),
  await timed(() => api.learnRules(fox, { workers: 2 })),
];
report({ job: 'learn fox, 26,619 events', ours: alone.seconds, target: '30 s', met: alone.seconds < 30 });
const met = JSON.stringify(alone.result) === JSON.stringify(shared.result);
report({
  job: 'the same on two workers, beside one',
  ours: shared.seconds,
  peer: alone.seconds,
  target: 'same model',
  met,
});
await reportLive('fox', alone.result, foxTest.intervals);

for (const rounds of [20000, 200000]) {
  const data = await api.simulate('uno', { rounds, noise: 0.1 });
  const learning = await timed(() => api.learnRules(data, speech));
  const size = `simulated uno, ${data.intervals.length.toLocaleString('en')} events`;
  report({ job: `learn ${size}`, ours: learning.seconds });
  report({ job: `predict ${size}`, ours: (await timed(() => learning.result.predict(data))).seconds });
  if (rounds === 20000) await reportLive('uno', learning.result, data.intervals);
}
