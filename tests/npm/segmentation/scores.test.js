import { readFileSync } from 'node:fs';
import { crossValidateSegmenter, read, scoreSegments, simulate } from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { hmmBaseline } from '../../bench/hmm-baseline.js';
import { describeWithData, sharedPath } from '../support/shared.js';

const rows = (...lists) => lists.map(([label, start, end]) => ({ label, start, end }));

describe('scores of segments', () => {
  it('counts slices and matches as worked out by hand', async () => {
    const truth = rows(['sleep', 0, 60], ['toilet', 21, 29], ['eat', 80, 100], ['eat', 500, 600]);
    const guess = rows(
      ['sleep', 0, 20],
      ['toilet', 20, 30],
      [null, 30, 50],
      ['sleep', 50, 60],
      ['read', 60, 70],
      [null, 70, 80],
      ['eat', 80, 100],
    );
    const { byTime, bySegment } = await scoreSegments(guess, truth, { slice: 10 });
    expect(byTime.labels.map(({ label, count, recall }) => [label, count, recall])).toEqual([
      [null, 2, 0.5],
      ['eat', 2, 1],
      ['sleep', 5, 0.6],
      ['toilet', 1, 1],
      ['read', 0, 0],
    ]);
    expect(byTime.accuracy).toBe(0.7);
    expect(byTime.classAccuracy).toBeCloseTo(3.1 / 4, 12);
    expect(bySegment).toMatchObject({ actual: 4, predicted: 5, matched: 3, precision: 0.6, recall: 0.75 });
  });

  it('scores segments that know nothing', async () => {
    const { byTime, bySegment } = await scoreSegments(rows([null, 0, 40]), rows(['eat', 10, 20], ['eat', 30, 40]), {
      slice: 10,
    });
    expect([byTime.accuracy, bySegment.f1]).toEqual([0.5, 0]);
  });
});

describe('cross-validation of a segmenter', () => {
  it('cannot learn labels that have nothing to do with the stream', async () => {
    const stream = Array.from({ length: 400 }, (_, at) => ({
      action: `s${(at * at * 7 + (at >> 3)) % 11}`,
      start: 10 * at,
    }));
    const coin = (at) => (Math.sin(at * at * 12.9898) > 0 ? 'heads' : 'tails');
    const activities = Array.from({ length: 200 }, (_, at) => ({ label: coin(at), start: 20 * at, end: 20 * at + 20 }));
    const { folds, batch } = await crossValidateSegmenter(stream, activities, { folds: 4, slice: 10, ridge: 0.001 });
    expect(folds).toBe(4);
    expect(batch.byTime.accuracy).toBeLessThan(0.6);
  });

  it('keeps days and people whole', async () => {
    const home = await simulate('home', { days: 3 });
    expect((await crossValidateSegmenter(home, home.activities)).folds).toBe(4);
    const twice = ({ intervals }) =>
      ['ann', 'bo'].flatMap((group) => intervals.map((row) => ({ ...row, recording: group, group })));
    expect((await crossValidateSegmenter({ intervals: twice(home), dates: true }, twice(home.activities))).folds).toBe(
      2,
    );
  });
});

describeWithData('the Kasteren streams', () => {
  it('are labelled better than by the best HMM, leaving one day out', async () => {
    const [sensors, activities] = await Promise.all(
      ['sensors', 'activities'].map((name) => read(readFileSync(sharedPath(`data/streams/kasteren-${name}.csv`)))),
    );
    const { folds, batch } = await crossValidateSegmenter(sensors, activities, { slice: 60, folds: 28 });
    const hmm = hmmBaseline(sensors.intervals, activities.intervals, ['change', 'last', 'hour']);
    expect(folds).toBe(28);
    expect(batch.byTime.labels.map(({ count }) => count)).toEqual(hmm.counts);
    expect(batch.byTime.accuracy).toBeGreaterThan(hmm.accuracy + 0.03);
    expect(batch.byTime.classAccuracy).toBeGreaterThan(hmm.classAccuracy + 0.03);
  });
});
