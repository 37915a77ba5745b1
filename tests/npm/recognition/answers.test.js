import { trainRecognizer } from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { accuracyOn, orderedRecordings } from './support.js';

const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
const rows = (seed) =>
  orderedRecordings({ ab: 20, ba: 20 }, { seed }).filter(({ label, action }) => label === 'ab' || action !== 'c');
const recognizer = await trainRecognizer(rows(1));

describe('reasons', () => {
  it('add up from the typical recording, and say how usual they are', async () => {
    const why = await recognizer.explain(rows(2), { recording: 'ba-0', top: Number.POSITIVE_INFINITY });
    const all = [...why.reasons, ...why.objections];
    expect(all.reduce((sum, { contribution }) => sum + contribution, why.baseline)).toBeCloseTo(why.margin, 10);
    expect(Math.abs(why.baseline)).toBeLessThan(0.05);
    expect(why.reasons.find(({ pattern }) => pattern?.text === 'b is before a')).toMatchObject({
      present: true,
      text: expect.stringMatching(/as in 20 of 20 ba, and 0 of 20 ab$/),
    });
  });

  it('keep a label that is a number apart from the counts', async () => {
    const numbered = rows(1).map((row) => ({ ...row, label: row.label === 'ab' ? 1 : 2 }));
    const { reasons } = await (await trainRecognizer(numbered)).explain(numbered, { recording: 'ba-0' });
    expect(reasons[0].text).toMatch(/of 20 in class 2, and \d+ of 20 in class 1$/);
  });

  it('can be an absence', async () => {
    const { reasons } = await recognizer.explain(rows(2), { recording: 'ba-0', top: 10 });
    expect(reasons.find(({ pattern }) => pattern?.text === 'c')).toMatchObject({
      present: false,
      what: expect.stringMatching(/no "c"/),
    });
  });
});

describe('what else a recogniser measures', () => {
  /** Two classes with the same patterns, which differ by one change to the second. */
  const differing = (change, seed) =>
    orderedRecordings({ ab: 60 }, { seed }).map((row) => {
      const isSecond = Number(row.recording.slice(3)) % 2 === 1;
      return { ...row, label: isSecond ? 'second' : 'first', ...change(row, isSecond) };
    });
  const atHour = (hour, { start, end }) => ({
    start: new Date(Date.UTC(2024, 0, 1, hour) + 1000 * start),
    end: new Date(Date.UTC(2024, 0, 1, hour) + 1000 * end),
  });

  it.each([
    ['the time of day', (row, isSecond) => atHour(isSecond ? 19 : 7, row), /^it starts at or after 13:00/],
    [
      'how often room is hall',
      (_, isSecond) => ({ room: isSecond ? 'hall' : 'yard' }),
      /^room is (hall at least once|yard at no time)/,
    ],
    [
      'the mean of force',
      (row, isSecond) => ({ force: row.start / 100 + (isSecond ? 9 : 1) }),
      /^the mean of force is at least 5/,
    ],
  ])('includes %s, where that tells the classes apart', async (name, change, reason) => {
    const trained = await trainRecognizer(differing(change, 1));
    expect(trained.summary.statistics).toContain(name);
    expect(await accuracyOn(trained, differing(change, 2))).toBe(1);
    expect((await trained.explain(differing(change, 2), { recording: 'ab-1' })).reasons[0].what).toMatch(reason);
  });

  it('is nothing, and few patterns, where those suffice', () => {
    expect(recognizer.summary.statistics).toEqual([]);
    expect(recognizer.summary.patterns).toBeLessThanOrEqual(10);
  });
});

describe('unfinished recordings', () => {
  // A long routine, whose end tells the classes apart far more loudly than its beginning.
  const routines = (seed, until = 99) =>
    orderedRecordings({ ab: 20, ba: 20, both: 20 }, { seed })
      .flatMap((row) => [
        row,
        { ...row, action: `${row.label} ${row.action}`, start: row.start + 30, end: row.end + 34 },
      ])
      .filter(({ start }) => start < until);

  it('are recognised with partial, and otherwise get no more confidence than they earn', async () => {
    const beginnings = routines(2, 12);
    expect(await accuracyOn(await trainRecognizer(routines(1), { partial: true }), beginnings)).toBeGreaterThan(0.9);
    const plain = await trainRecognizer(routines(1));
    const confidence = mean((await plain.recognize(beginnings)).map(({ probability }) => probability));
    expect(confidence).toBeLessThan((await accuracyOn(plain, beginnings)) + 0.15);
  });

  it('get the batch answer live, each recording by itself and with events in any order', async () => {
    const live = recognizer.live();
    for (const { action, start, end, recording } of rows(2).toReversed()) {
      live.start({ action, recording, time: start });
      live.end({ action, recording, time: end });
    }
    for (const answer of await recognizer.recognize(rows(2))) expect(live.recognize(answer)).toEqual(answer);
    const early = rows(2).flatMap((row) =>
      row.recording === 'ab-0' && row.start < 8 ? { ...row, end: Math.min(row.end, 8) } : [],
    );
    expect(live.recognize(8, { recording: 'ab-0' })).toEqual((await recognizer.recognize(early))[0]);
  });
});

it("gives a recording in which nothing is known the classes' shares", async () => {
  const trained = await trainRecognizer(orderedRecordings({ ab: 5, ba: 15 }));
  const [answer] = await trained.recognize([{ action: 'z', start: 0, end: 1 }]);
  expect(answer).toMatchObject({ label: 'ba', familiar: false, probabilities: { ab: 0.25, ba: 0.75 } });
});
