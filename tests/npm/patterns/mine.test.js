import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { mine, read, simulate, startMining } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import { describeWithData, sharedPath } from '../support/shared.js';
import {
  allPatterns,
  frequentIn,
  frequentPatterns,
  holds,
  keyOf,
  randomRows,
  randomWindow,
  total,
} from './brute-force.js';

const everything = { minSupport: 0, minRecordings: 1 };
const rowsOf = (...intervals) => intervals.map(([action, start, end]) => ({ action, start, end }));
const textsOf = async (...parameters) => Array.from((await mine(...parameters)).patterns, ({ text }) => text);

function expectSamePatterns(found, expected) {
  const actual = new Map(Array.from(found, (pattern) => [keyOf(pattern), pattern.support]));
  expect([...actual.keys()].sort()).toEqual(expected.map(keyOf).sort());
  expect(found.length).toBe(expected.length);
  const wrong = expected.filter((pattern) => {
    const support = actual.get(keyOf(pattern));
    const recordings = Object.keys({ ...support, ...pattern.support });
    return !recordings.every((name) => Math.abs(support[name] - pattern.support[name]) < 1e-12);
  });
  expect(wrong).toEqual([]);
}

const randomOptions = fc
  .tuple(
    randomWindow,
    fc.record({
      maxSize: fc.integer({ min: 1, max: 6 }),
      minSupport: fc.constantFrom(0, 0.1, 0.25, 0.5),
      minRecordings: fc.constantFrom(1, 1, 2, 3),
    }),
  )
  .map(([window, rest]) => ({ ...window, ...rest }));

describe('against brute force', () => {
  test('patterns, supports and counts are those of the definitions', () =>
    holds(150, randomRows, randomOptions, async (rows, options) => {
      const { patterns, countBySize, thresholds } = await mine(rows, options);
      const expected = frequentPatterns(rows, options);
      expectSamePatterns(patterns, expected);
      expect(thresholds).toEqual({
        minSupport: options.minSupport,
        minRecordings: options.minRecordings,
        raised: false,
      });
      expect(countBySize).toEqual(countBySize.map((_, at) => patterns.ofSize(at + 1).length));
      expect(total(countBySize)).toBe(expected.length);
      const recordings = new Set(rows.map((row) => row.recording)).size;
      for (const pattern of patterns.sortedBy('support').top(10)) {
        expect(pattern.recordings).toBe(frequentIn(pattern, options.minSupport - 1e-12).length);
        expect(pattern.presentIn).toBe(Object.keys(pattern.support).length);
        expect(pattern.meanSupport).toBeCloseTo(total(Object.values(pattern.support)) / recordings, 12);
      }
    }));

  test('so are they with required and forbidden actions, no repeats, or closed patterns only', () => {
    const filters = fc.record({
      withActions: fc.subarray(['a', 'b']),
      withoutActions: fc.subarray(['c']),
      repeats: fc.boolean(),
      closed: fc.boolean(),
    });
    return holds(150, randomRows, randomOptions, filters, async (rows, options, filter) => {
      const all = { ...options, ...filter, maxSize: Math.max(2, options.maxSize) };
      expectSamePatterns((await mine(rows, all)).patterns, frequentPatterns(rows, all));
    });
  });

  test('the budget picks the lowest thresholds that fit, and the result is exact for them', () =>
    holds(80, randomRows, randomWindow, fc.integer({ min: 1, max: 120 }), async (unlabelled, window, maxPatterns) => {
      const rows = unlabelled.map((row) => ({ ...row, label: row.recording < 'r2' ? 'two' : 'rest' }));
      const smallestClass = rows.some((row) => row.recording === 'r3') ? 2 : 1;
      const ladder = [{ minSupport: 0.01, minRecordings: 1 }];
      for (let step = 1; step <= (window.window === Infinity ? 1 : 100); step++) {
        ladder.push({ minSupport: step / 100, minRecordings: smallestClass });
      }
      const all = [...allPatterns(rows, { ...window, maxSize: 3 }).values()];
      const keptAt = (rung) => all.filter((each) => frequentIn(each, rung.minSupport).length >= rung.minRecordings);
      const rung = ladder.find((each) => keptAt(each).length <= maxPatterns) ?? ladder.at(-1);
      const { patterns, thresholds } = await mine(rows, { ...window, maxPatterns });
      expect(thresholds).toEqual({ ...rung, raised: rung.minSupport > 0.01 || rung.minRecordings > 1 });
      expectSamePatterns(patterns, keptAt(rung));
    }));

  test('new recordings get their supports of the mined patterns, whatever other actions they hold', () =>
    holds(60, randomRows, randomRows, randomOptions, async (training, later, options) => {
      const patterns = (await mine(training, options)).patterns.sortedBy('recordings').top(40);
      const rows = later.map((row) => ({ ...row, action: row.action === 'b' ? 'Unknown' : row.action }));
      const expected = allPatterns(rows, options);
      for (const { recording, indices, values } of await patterns.features(rows)) {
        const wanted = patterns.slice().map((pattern) => expected.get(keyOf(pattern))?.support[recording]);
        expect([...indices]).toEqual(wanted.flatMap((support, place) => (support ? [place] : [])));
        expect(values.filter((value, at) => Math.abs(value - wanted[indices[at]]) > 1e-12)).toHaveLength(0);
      }
    }));

  test.each([
    ['tenths', (ticks) => ticks * 0.1, 0],
    ['milliseconds of a date', (ticks) => ticks / 1000, 1_700_000_000],
    ['frames', (ticks) => ticks / 30, 7],
  ])('times in %s behave as whole numbers do', (_, scaled, offset) =>
    holds(40, randomRows, randomOptions, async (rows, options) => {
      const moved = rows.map((row) => ({ ...row, start: offset + scaled(row.start), end: offset + scaled(row.end) }));
      const { patterns } = await mine(moved, { ...options, window: options.window && scaled(options.window) });
      expectSamePatterns(patterns, frequentPatterns(rows, options));
    }),
  );
});

describe('times', () => {
  test('0.1 + 0.2 meets 0.3', async () => {
    expect(await textsOf(rowsOf(['a', 0, 0.1 + 0.2], ['b', 0.3, 1]))).toContain('a meets b');
  });

  test('a tolerance moves nearly equal times together, but not along a chain', async () => {
    const rows = rowsOf(['b', 0, 5], ['a', 0.1, 4.9], ['c', 5.1, 9], ['d', 5.2, 9]);
    expect(await textsOf(rows, { maxSize: 2, tolerance: 0.2 })).toEqual(
      expect.arrayContaining(['a equals b', 'a meets c', 'a is before d', 'c is finished by d']),
    );
    expect(await textsOf(rows, { maxSize: 2 })).toContain('b contains a');
  });

  test('the observed span replaces the length', async () => {
    const intervals = [{ recording: 'r', action: 'a', start: 10, end: 20 }];
    const recordings = [{ recording: 'r', observed: { start: 0, end: 95 } }, { recording: 'empty' }];
    const { patterns } = await mine({ intervals, recordings }, { window: 5 });
    expect(patterns.at(0)).toMatchObject({ support: { r: 0.15 }, meanSupport: 0.075 });
  });

  test('instants take their window from the median gap in the mined data, even in new recordings', async () => {
    const { patterns } = await mine(rowsOf(['a', 0], ['b', 3], ['a', 6], ['c', 94]), { maxSize: 1 });
    expect(patterns.at(-1).support).toEqual({ '': 6 / 100 });
    const [{ values }] = await patterns.features(rowsOf(['c', 0], ['x', 54]));
    expect([...values]).toEqual([6 / 60]);
    expect((await mine(rowsOf(['a', 5]))).patterns.at(0).support).toEqual({ '': 1 });
  });
});

describe('running', async () => {
  const kitchen = await simulate('kitchen');
  const digest = ({ patterns, settings, ...summary }) => [
    summary,
    Array.from(patterns, (each) => [each.text, each.meanSupport]).join(),
  ];

  test.each([
    { windowFactor: 30, minRecordings: 8, minSupport: 0.01 },
    { windowFactor: 30, maxPatterns: 3000 },
  ])('workers, stepping and the order of rows change nothing with %o', async (options) => {
    const expected = digest(await mine(kitchen, options));
    expect(digest(await mine(kitchen.intervals.toReversed(), { ...options, workers: 3 }))).toEqual(expected);
    const job = await startMining(kitchen, options);
    const fractions = [];
    while (!job.step()) fractions.push(job.progress.fraction);
    expect(fractions.length).toBeGreaterThan(1);
    expect(fractions.filter((fraction, at) => fraction < fractions[at - 1] - 1e-9)).toEqual([]);
    expect(digest(job.result())).toEqual(expected);
  });

  const crowd = Array.from({ length: 3000 }, (_, at) => ({ action: 'a', start: at, end: at + 5000 }));

  test('an abort ends work that would take minutes', async () => {
    const controller = new AbortController();
    let calls = 0;
    const onProgress = () => ++calls === 3 && controller.abort();
    await expect(mine(crowd, { onProgress, signal: controller.signal })).rejects.toMatchObject({ name: 'AbortError' });
  });

  test('past the memory limit it refuses, and names the options to change', async () => {
    await expect(mine(kitchen, { ...everything, maxSize: 9, maxMemory: 1 })).rejects.toMatchObject({
      code: 'too-large',
      message: expect.stringMatching(/minRecordings.*maxSize/),
    });
    await expect(mine(crowd, { maxSize: 4, maxMemory: 8 })).rejects.toThrow(/instances.*maxSize/);
  });

  test('work that would take hours is refused at once', async () => {
    const stream = Array.from({ length: 400_000 }, (_, start) => ({ action: 'a', start }));
    await expect(mine(stream, { window: Infinity, maxSize: 2 })).rejects.toThrow(/billion instances.*window/);
    expect((await mine(stream, { window: 2, maxSize: 2 })).countBySize).toEqual([1, 1]);
  });

  test('the budget still finds its thresholds when the first patterns would not fit', async () => {
    const options = { windowFactor: 8, maxSize: 30, maxPatterns: 3000 };
    expect(digest(await mine(kitchen, { ...options, maxMemory: 1 }))).toEqual(digest(await mine(kitchen, options)));
  });

  test.each([
    [{ window: 0 }, /Option window is 0/],
    [{ minSupport: 2 }, /Option minSupport is 2/],
    [{ maxSize: 2.5 }, /maxSize/],
    [{ withActions: ['typo'] }, /withActions names "typo"/],
    [{ withActions: 'sit', withoutActions: 'sit' }, /both name "sit"/],
    [{ withActions: ['sit', 'walk'], maxSize: 1 }, /Raise option maxSize/],
  ])('%o is refused', (options, message) => expect(mine(kitchen, options)).rejects.toThrow(message));

  test('names stay text', async () => {
    const { patterns } = await mine([{ recording: '__proto__', action: '__proto__', start: 0, end: 1 }]);
    expect(JSON.stringify(patterns)).toContain('"support":{"__proto__":1}');
  });
});

describeWithData('the expected values', () => {
  const cases = (name) => JSON.parse(readFileSync(sharedPath(`expected/${name}.json`), 'utf8'));

  test('supports', async () => {
    for (const { intervals, window, maxSize, patterns } of cases('window-support')) {
      expectSamePatterns((await mine(intervals, { window, maxSize, ...everything })).patterns, patterns);
    }
  });

  test('counts and sums of supports', { timeout: 120_000 }, async () => {
    for (const { file, window, minRecordings, minSupport, maxSize, bySize, supportSum } of cases('pattern-counts')) {
      const data = await read(readFileSync(sharedPath(`data/labelled/${file}`)));
      const width = window === '2x' ? { windowFactor: 2 } : { window: window === 'inf' ? Infinity : Number(window) };
      const { countBySize, patterns } = await mine(data, { ...width, minRecordings, minSupport, maxSize });
      expect(countBySize, file).toEqual(bySize);
      const sum = total(Array.from(patterns, (each) => each.meanSupport)) * data.summary.recordings;
      expect(sum / supportSum, file).toBeCloseTo(1, 9);
    }
  });
});
