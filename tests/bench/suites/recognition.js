import { isDeepStrictEqual } from 'node:util';
import { api, report, timed } from '../harness.js';
import { accuracyOf, PUBLIC_SETS, readPublicSet, readSignalSet, SIGNAL_SETS } from '../labelled.js';
import { runPeer } from '../peers/run.js';

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const total = { ours: 0, peer: 0 };
const alone = {};

for (const name of PUBLIC_SETS) {
  const data = await readPublicSet(name);
  alone[name] = await timed(() => api.crossValidate(data));
  const { seconds, result } = alone[name];
  const peer = await runPeer('mini_rocket.py', { intervals: data.intervals, predictions: result.predictions });
  const note = `accuracy ${percent(result.accuracy)} beside ${percent(peer.accuracy)}`;
  report({ job: `evaluate ${name}, beside MiniRocket + ridge`, ours: seconds, peer: peer.seconds, note });
  total.ours += seconds;
  total.peer += peer.seconds;
}
report({ job: 'evaluate all six', ...total, target: '5x', met: total.peer >= 5 * total.ours });

const signalTotal = { ours: 0, peer: 0 };
for (const name of SIGNAL_SETS) {
  const [training, test] = await readSignalSet(name);
  const { seconds, result } = await timed(async () => (await api.trainRecognizer(training)).recognize(test), 5);
  const plain = ({ series }) =>
    series.map(({ recording, label, values }) => ({ recording, label, values: [...values] }));
  const peer = await runPeer('mini_rocket_signals.py', { training: plain(training), test: plain(test) });
  report({
    job: `train and test on ${name}, beside MiniRocket + ridge`,
    ours: seconds,
    peer: peer.seconds,
    target: '1x',
    met: peer.seconds >= seconds,
    note: `accuracy ${percent(accuracyOf(result, test))} beside ${percent(peer.accuracy)}`,
  });
  signalTotal.ours += seconds;
  signalTotal.peer += peer.seconds;
}
report({
  job: 'all four sets of signals',
  ...signalTotal,
  target: '2x',
  met: signalTotal.peer >= 2 * signalTotal.ours,
});

for (const name of ['context', 'hepatitis', 'skating']) {
  const data = await readPublicSet(name);
  const recognizer = await api.trainRecognizer(data);
  const recordings = [...new Set(data.intervals.map(({ recording }) => recording))]
    .slice(0, 101)
    .map((wanted) => data.intervals.filter(({ recording }) => recording === wanted));
  const { seconds } = await timed((at) => recognizer.recognize(recordings[at]), recordings.length);
  report({ job: `recognise one recording of ${name}`, ours: seconds, target: 'under 5 ms', met: seconds < 0.005 });
}

for (const name of ['hepatitis', 'skating']) {
  const data = await readPublicSet(name);
  const two = await timed(() => api.crossValidate(data, { workers: 2 }));
  report({
    job: `evaluate ${name}, two workers beside one`,
    ours: two.seconds,
    peer: alone[name].seconds,
    target: '1.6x, same result',
    met: alone[name].seconds >= 1.6 * two.seconds && isDeepStrictEqual(alone[name].result, two.result),
  });
}
