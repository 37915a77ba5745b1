// Prints our rows of the tables in docs/accuracy.md.
import { api } from './harness.js';
import { accuracyOf, PUBLIC_SETS, readPublicSet, readSignalSet, SIGNAL_SETS } from './labelled.js';

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

const onSignals = [];
for (const name of SIGNAL_SETS) {
  const [training, test] = await readSignalSet(name);
  onSignals.push(100 * accuracyOf(await (await api.trainRecognizer(training)).recognize(test), test));
}
printRow(['', ...SIGNAL_SETS, 'mean']);
printRow(['default', ...[...onSignals, mean(onSignals)].map((value) => value.toFixed(1))]);

printRow(['', ...PUBLIC_SETS, 'mean']);
for (const [preset, seeds] of Object.entries({ default: [1, 2, 3], paper: [1] })) {
  const means = [];
  for (const name of PUBLIC_SETS) {
    const data = await readPublicSet(name);
    const accuracies = [];
    for (const seed of seeds) {
      accuracies.push((await api.crossValidate(data, { preset, seed, workers: 'auto' })).accuracy);
    }
    means.push(100 * mean(accuracies));
  }
  printRow([preset, ...[...means, mean(means)].map((value) => value.toFixed(1))]);
}
