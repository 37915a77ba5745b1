import { loadModel, scoreSegments, TempolearnError, trainSegmenter } from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { building } from './building.js';
import { home, later, segmenter } from './home.js';

const { segments } = await segmenter.segment(later);

/** Rounds of 100: "up" is a then b, "down" is b then a, and nothing follows either. */
function orderedStream(rounds, recording) {
  const stream = [];
  const activities = [];
  for (const [round, label] of rounds.entries()) {
    const start = 100 * round;
    const [first, second] = label === 'up' ? 'ab' : 'ba';
    stream.push(
      { recording, action: first, start, end: start + 18 },
      { recording, action: second, start: start + 22, end: start + 39 },
    );
    activities.push({ recording, label, start, end: start + 40 });
  }
  return { stream, activities };
}
const rounds = Array.from({ length: 24 }, (_, at) => ((at * at + (at >> 2)) % 3 === 0 ? 'up' : 'down'));

describe('segmenter', () => {
  it('covers a new stream with segments that match its activities', async () => {
    expect(segments[0].start).toBe(later.intervals[0].start);
    expect(segments.at(-1).end).toBe(Math.max(...later.intervals.map(({ end }) => end)));
    expect(segments.slice(1).map(({ start }) => start)).toEqual(segments.slice(0, -1).map(({ end }) => end));
    expect(segments.every(({ label }, at) => label !== segments[at - 1]?.label)).toBe(true);
    const { byTime, bySegment } = await scoreSegments(segments, later.activities);
    expect(byTime.accuracy).toBeGreaterThan(0.93);
    expect(byTime.classAccuracy).toBeGreaterThan(0.85);
    expect(bySegment.recall).toBeGreaterThan(0.8);
  });

  it('takes its own segments as a table of activities', async () => {
    expect((await scoreSegments(segments, segments)).byTime.accuracy).toBe(1);
  });

  it('is less confident where it is wrong', () => {
    const isRight = ({ label, start, end }) =>
      label ===
      (later.activities.intervals.find((row) => row.start <= (start + end) / 2 && (start + end) / 2 < row.end)
        ?.action ?? null);
    const meanConfidence = (some) => some.reduce((sum, { confidence }) => sum + confidence, 0) / some.length;
    expect(meanConfidence(segments.filter(isRight))).toBeGreaterThan(
      meanConfidence(segments.filter((one) => !isRight(one))) + 0.2,
    );
  });

  it('tells activities apart by order alone, in each recording and at any scale of time', async () => {
    const [first, second] = [orderedStream(rounds, 'first'), orderedStream(rounds.toReversed(), 'second')];
    for (const scale of [1, 0.001]) {
      const scaled = (rows) => rows.map((row) => ({ ...row, start: row.start * scale, end: row.end * scale }));
      const model = await trainSegmenter(scaled(first.stream), scaled(first.activities));
      const found = (await model.segment(scaled([...second.stream, ...first.stream]))).segments;
      const labelsOf = (name) =>
        found.filter(({ recording, label }) => recording === name && label).map(({ label }) => label);
      expect(model.slice).toBe(5 * scale);
      expect(labelsOf('second')).toEqual(rounds.toReversed());
    }
  });

  it('does not learn "nothing known" from time that nobody labelled', async () => {
    const { stream, activities } = orderedStream([...rounds, ...rounds, ...rounds, ...rounds]);
    const partly = await trainSegmenter(stream, activities.slice(0, 20));
    expect((await scoreSegments((await partly.segment(stream)).segments, activities)).bySegment.recall).toBeGreaterThan(
      0.95,
    );

    const day = ({ start }) => Math.floor(start / 86400);
    const someDays = home.activities.intervals.filter(
      (row) => day(row) % 4 === 0 && day({ start: row.end }) === day(row),
    );
    const { byTime } = await scoreSegments(
      (await (await trainSegmenter(home, someDays)).segment(later)).segments,
      later.activities,
    );
    expect(byTime.labels.find(({ label }) => label === 'away').recall).toBeGreaterThan(0.9);
  });

  it('learns rare activities from a long stream with more cues than it can keep', async () => {
    const [seen, unseen] = [1, 2].map((seed) =>
      building({ events: 30_000 / seed, sensors: 1000, activityCount: 12, seed }),
    );
    const found = await (await trainSegmenter(seen.stream, seen.activities)).segment(unseen.stream);
    const { byTime } = await scoreSegments(found.segments, unseen.activities);
    expect(Math.min(...byTime.labels.slice(1).map(({ recall }) => recall))).toBeGreaterThan(0.85);
  });

  it('gives the same model for any order of rows', async () => {
    const reversed = (data) => ({ ...data, intervals: data.intervals.toReversed() });
    expect((await trainSegmenter(reversed(home), reversed(home.activities))).toJSON()).toEqual(segmenter.toJSON());
  });

  it('explains each segment by the facts behind it, also after loading', async () => {
    const explained = await segmenter.segment(later, { explain: true });
    const { evidence } = explained.segments.find(({ label, start, end }) => label === 'away' && end - start > 3600);
    expect(evidence[0].text).toMatch(/front door/);
    expect(evidence).toEqual(evidence.toSorted((a, b) => b.contribution - a.contribution));
    const live = await segmenter.segment(later, { explain: true, live: true });
    expect(live.segments.flatMap((segment) => segment.evidence).some(({ ahead }) => ahead)).toBe(false);
    const loaded = await loadModel(JSON.stringify(segmenter));
    expect(await loaded.segment(later, { explain: true })).toEqual(explained);
  });

  it('names the actions that it never saw, and is not swayed by them', async () => {
    const extra = { action: '__proto__', start: later.intervals[9].start, end: later.intervals[30].start };
    expect(await segmenter.segment({ ...later, intervals: [...later.intervals, extra] })).toEqual({
      segments,
      unknownActions: ['__proto__'],
      warnings: [expect.stringContaining('"__proto__"')],
    });
  });

  it('stops when asked', async () => {
    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: () => stop.abort(new Error('enough')) };
    await expect(trainSegmenter(home, home.activities, options)).rejects.toThrow('enough');
  });

  const { stream, activities } = orderedStream(rounds);
  it.each([
    ['activities at other times', () => trainSegmenter(home, activities), /one clock/],
    ['no activities', () => trainSegmenter(stream, []), /In the activities: The data is empty/],
    ['instants as activities', () => trainSegmenter(stream, [{ label: 'up', start: 5 }]), /No activity has a length/],
    ['one label only', () => trainSegmenter(stream, [{ label: 'up', start: 0, end: 9000 }]), /has one label/],
    [
      'a strange recording',
      () => trainSegmenter([...stream, { ...stream[0], recording: 'b' }], [{ ...activities[0], recording: 'c' }]),
      /"c"/,
    ],
    ['a tiny slice', () => trainSegmenter(stream, activities, { slice: 1e-7 }), /longer slice/],
    ['a misspelt option', () => trainSegmenter(stream, activities, { slices: 5 }), /slices/],
    ['a misspelt option of labelling', () => segmenter.segment(later, { lives: true }), /lives/],
    ['other actions', () => segmenter.segment(stream), /knows none of the data's actions/],
    ['times that are not dates', () => segmenter.segment([{ action: 'fridge', start: 5 }]), /not a date/],
    ['milliseconds', () => segmenter.segment([{ action: 'fridge', start: 1.7e12 }]), /not milliseconds/],
  ])('refuses %s', async (_, call, message) => {
    await expect(call()).rejects.toThrow(message);
  });

  it('refuses a damaged model, or else still works', async () => {
    const saved = JSON.stringify(await trainSegmenter(stream, activities));
    const pathsOf = (value) =>
      typeof value === 'object'
        ? Object.keys(value)
            .slice(0, Array.isArray(value) ? 2 : 99)
            .flatMap((key) => [[key], ...pathsOf(value[key]).map((path) => [key, ...path])])
        : [];
    let refused = 0;
    for (const path of pathsOf(JSON.parse(saved).model)) {
      for (const damage of [null, -1, 0, 2e9, 1e-300, 'NaN', 'zz', [], true]) {
        const damaged = JSON.parse(saved);
        path.slice(0, -1).reduce((part, key) => part[key], damaged.model)[path.at(-1)] = damage;
        const outcome = await loadModel(damaged)
          .then((model) => model.segment(stream))
          .catch((error) => error);
        if (outcome instanceof TempolearnError && outcome.code !== 'internal') refused++;
        else
          expect(
            outcome.segments.every(({ confidence }) => confidence >= 0 && confidence <= 1),
            `${path}`,
          ).toBe(true);
      }
    }
    expect(refused).toBeGreaterThan(250);
  });
});
