import { existsSync, readFileSync } from 'node:fs';
import { building } from '../../npm/segmentation/building.js';
import { api, report, sharedPath, timed } from '../harness.js';
import { hmmBaseline } from '../hmm-baseline.js';

const LIVE_INTERVALS = 10_000;
const REPRESENTATIONS = [
  'raw',
  'change',
  'last',
  'change last',
  'change last hour',
  'raw change last',
  'raw change last hour',
];
const percents = ({ accuracy, classAccuracy }) =>
  `${(100 * accuracy).toFixed(1)}% of slices, ${(100 * classAccuracy).toFixed(1)}% by class`;

async function compareWithHmm(name, sensors, activities) {
  const { seconds, result } = await timed(() =>
    api.crossValidateSegmenter(sensors, activities, { slice: 60, folds: 28 }),
  );
  report({ job: `${name}, leaving out each of ${result.folds} days, batch and live`, ours: seconds });
  for (const mode of ['batch', 'live']) {
    const ours = result[mode].byTime;
    const hmms = REPRESENTATIONS.map((kinds) => ({
      kinds,
      ...hmmBaseline(sensors.intervals, activities.intervals, kinds.split(' '), { live: mode === 'live' }),
    }));
    // The baseline gets its best features for each score, chosen on the test days.
    const bestFor = (score) => hmms.reduce((best, hmm) => (hmm[score] > best[score] ? hmm : best));
    const best = { accuracy: bestFor('accuracy').accuracy, classAccuracy: bestFor('classAccuracy').classAccuracy };
    report({
      job: `${name}, ${mode}`,
      target: `ahead of the best HMM (${percents(best)})`,
      met: ours.accuracy > best.accuracy && ours.classAccuracy > best.classAccuracy,
      note: `${percents(ours)}, F1 by segment ${(100 * result[mode].bySegment.f1).toFixed(1)}%`,
    });
  }
}

const paths = ['sensors', 'activities'].map((name) => sharedPath(`data/streams/kasteren-${name}.csv`));
if (paths.every(existsSync)) {
  const both = await Promise.all(paths.map((path) => api.read(readFileSync(path))));
  await compareWithHmm('Kasteren', ...both);
  const tenthDay = Date.UTC(2008, 2, 5) / 1000;
  const fromTenthDay = ({ intervals }) => ({
    intervals: intervals
      .filter(({ end }) => end >= tenthDay)
      .map((row) => ({ ...row, start: Math.max(row.start, tenthDay) })),
    dates: true,
  });
  await compareWithHmm('Kasteren without the nine days used in design', ...both.map(fromTenthDay));
  const { seconds } = await timed(() => api.trainSegmenter(...both), 3);
  report({ job: 'Kasteren, train a segmenter', ours: seconds });
} else {
  report({ job: 'Kasteren', note: 'skipped: set TEMPOLEARN_DATA' });
}

async function timeStream(name, stream, activities) {
  const intervals = stream.intervals ?? stream;
  const note = `${intervals.length} simulated intervals`;
  const { seconds, result: segmenter } = await timed(() => api.trainSegmenter(stream, activities));
  report({ job: `${name}, train`, ours: seconds, note });
  report({ job: `${name}, label`, ours: (await timed(() => segmenter.segment(stream))).seconds, note });
  const live = segmenter.live();
  const fed = await timed(() => {
    for (const interval of intervals.slice(0, LIVE_INTERVALS)) {
      live.add(interval);
      live.advance(interval.start);
    }
  });
  const each = fed.seconds / LIVE_INTERVALS;
  report({ job: `${name}, one interval live and its answer`, ours: each, target: 'under 1 ms', met: each < 1e-3 });
}

for (const days of [3500, 35000]) {
  const home = await api.simulate('home', { days });
  await timeStream(`a home for ${days} days`, home, home.activities);
}
for (const events of [1e5, 1e6]) {
  const { stream, activities } = building({ events });
  await timeStream(`1,000 sensors and 100 activities, ${events} events`, stream, activities);
}
