import { crossValidate, loadModel, trainRecognizer } from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { SHAPES, strokes } from '../../../demo-data/gestures.js';
import { accuracyOn, expectRefusal, orderedRecordings, randomNumbers } from './support.js';

const unseen = strokes(SHAPES, 20, 2);
const recognizer = await trainRecognizer(strokes(SHAPES, 5, 1), { standardize: true });
const familiarShare = async (signals) => {
  const answers = await recognizer.recognize(signals);
  return answers.filter(({ familiar }) => familiar).length / answers.length;
};

describe('a recogniser of signals', () => {
  it('learns three gestures from five examples of each', async () => {
    expect(await accuracyOn(recognizer, unseen)).toBeGreaterThanOrEqual(0.95);
    expect(await familiarShare(unseen)).toBeGreaterThanOrEqual(0.9);
  });

  it('finds scribbles and noise unfamiliar, and is not sure of them', async () => {
    const random = randomNumbers(1);
    const noise = unseen.map((series) => ({ ...series, values: series.values.map(random) }));
    expect(await familiarShare(strokes(['scribble'], 40, 3))).toBeLessThanOrEqual(0.1);
    expect(await familiarShare(noise)).toBe(0);
    for (const { probability } of await recognizer.recognize(noise)) expect(probability).toBeLessThan(0.4);
  });

  it('saves its thresholds', async () => {
    const opened = await loadModel(JSON.stringify(recognizer));
    expect(await opened.recognize(unseen)).toEqual(await recognizer.recognize(unseen));
    expect(JSON.stringify(opened)).toBe(JSON.stringify(recognizer));
  });

  it('learns the thresholds of each fold from its training recordings alone', async () => {
    const all = strokes(SHAPES, 4, 4);
    const tested = (await crossValidate(all, { folds: 2 })).predictions.filter(({ fold }) => fold === 0);
    const isTested = (series) => tested.some(({ recording }) => recording === series.recording);
    const alone = await trainRecognizer(all.filter((series) => !isTested(series)));
    const answers = await alone.recognize(all.filter(isTested));
    expect(answers.map(({ probability }) => probability)).toEqual(tested.map(({ probability }) => probability));
  });

  it('says so if the times are in another unit, or the data of another kind', async () => {
    const inSeconds = unseen.map((series) => ({ ...series, times: series.times.map((time) => time / 1000) }));
    expect((await recognizer.recognize(inSeconds)).warnings.join()).toMatch(/0.016 apart, and were 16 apart/);
    const ofIntervals = await trainRecognizer(orderedRecordings({ ab: 2, ba: 2 }));
    await expectRefusal(ofIntervals.recognize(unseen), 'invalid-data', /trained on intervals/);
  });

  it('answers live as it does in batch, for the stroke so far or for a window', async () => {
    const [first, second] = [unseen.slice(0, 2), unseen.slice(-2)];
    const feed = (live, [x, y], delay = 0) => {
      for (const [at, time] of x.times.entries())
        live.sample({ time: time + delay, values: { x: x.values[at], y: y.values[at] } });
    };
    const scoresOf = async (stroke) => (await recognizer.recognize(stroke))[0].scores;
    const live = recognizer.live();
    expect(live.recognize()).toMatchObject({ familiar: false, probability: 1 / 3 });
    feed(live, first);
    expect(recognizer.live(JSON.parse(JSON.stringify(live))).recognize().scores).toEqual(await scoresOf(first));
    const sliding = recognizer.live({ window: second[0].times.at(-1) });
    for (let stroke = 0; stroke < 10; stroke++) feed(sliding, stroke < 9 ? first : second, 2000 * stroke);
    expect(sliding.recognize().scores).toEqual(await scoresOf(second));
    expect(() => live.sample({ time: 1, x: 1 })).toThrow(/values for x, y/);
  });

  it('says live why samples in another unit, or with a signal missing, are unfamiliar', async () => {
    const [x, y] = unseen;
    const fed = (sampleAt) => {
      const live = recognizer.live();
      for (const [at, time] of x.times.entries()) live.sample(sampleAt(time, { x: x.values[at], y: y.values[at] }));
      return live;
    };
    expect(fed((time, values) => ({ time, values })).recognize()).not.toHaveProperty('warnings');
    expect(fed((time, values) => ({ time: time * 1000, values })).recognize().warnings).toEqual([
      expect.stringMatching(/apart in training.*same unit/),
    ]);
    expect((await fed((time, { x }) => ({ time, values: { x } })).explain()).warnings).toEqual([
      'The model uses the signal "y", which the samples lack.',
    ]);
  });
});
