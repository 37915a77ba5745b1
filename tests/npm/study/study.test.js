import { crossValidate, mine, simulate, study } from 'tempolearn';
import { beforeAll, describe, expect, test } from 'vitest';

const QUICK = { maxSize: 1, sweeps: false, actionErrors: false };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const modelOf = (result, entry) =>
  result.models.find(({ name, features }) => name === entry.name && features === entry.features);

/** One interval in each recording, whose action gives its label away. */
const giveaways = (labels) =>
  [...labels].map((label, recording) => ({ recording, label, action: `do ${label}`, start: 0, end: 1 }));

describe('the study of a simulated kitchen', () => {
  let data;
  let result;
  let asInPaper;
  const fractions = [];
  beforeAll(async () => {
    data = await simulate('kitchen', { people: 3 });
    result = await study(data, { onProgress: ({ fraction }) => fractions.push(fraction) });
    asInPaper = await study(data, { ...QUICK, maxSize: 2, preset: 'paper' });
  });

  test('tries every model on every feature set, over the same folds', () => {
    const sets = ['bag-of-actions', '{1}-patterns', '{1,2}-patterns', '{1,2,3}-patterns'];
    expect(result.models.map(({ name, features }) => `${name} ${features}`)).toEqual([
      ...sets.flatMap((set) => ['amtl', 'mtl', 'gl', 'lasso', 'svm', 'knn'].map((name) => `${name} ${set}`)),
      ...['hmm sequence', 'crf sequence', 'itbn sequence'],
    ]);
    expect(result.folds).toEqual({ count: 3, grouped: true });
    for (const { accuracy, interval, foldAccuracy } of result.models) {
      expect(accuracy).toBeGreaterThan(0.45);
      expect(mean(foldAccuracy)).toBeCloseTo(accuracy, 12);
      expect(interval.low).toBeLessThan(accuracy);
      expect(interval.high).toBeGreaterThanOrEqual(accuracy);
    }
  });

  test('finds that larger patterns tell more, as the kitchen was built to show', () => {
    const [, one, two, three] = result.models.filter(({ name }) => name === 'amtl').map(({ accuracy }) => accuracy);
    expect(two).toBeGreaterThan(one + 0.1);
    expect(three).toBeGreaterThan(two + 0.05);
  });

  test('makes each t-test from the two models that it names', () => {
    const lists = [result.featureTests, result.modelTests, result.sequenceTests];
    expect(lists.map((list) => list.length)).toEqual([6, 20, 3]);
    for (const { first, second, difference, p, adjustedP } of lists.flat()) {
      const [ours, theirs] = [first, second].map((entry) => modelOf(result, entry).foldAccuracy);
      const leads = ours.map((accuracy, fold) => accuracy - theirs[fold]);
      expect(difference).toBeCloseTo(mean(leads), 12);
      // With three folds, Student's tail has a closed form.
      const t = Math.abs(difference) / Math.sqrt(mean(leads.map((lead) => (lead - difference) ** 2)) / 2);
      expect(p).toBeCloseTo(Number.isNaN(t) ? 1 : 1 - 1 / Math.sqrt(1 + 2 / t ** 2), 6);
      expect(adjustedP).toBeGreaterThanOrEqual(p);
    }
  });

  test('gives each fold only the patterns of its training recordings', async () => {
    const people = [...new Set(data.intervals.map(({ group }) => group))];
    const alone = await Promise.all(
      people.map((person) =>
        mine(
          data.intervals.filter(({ group }) => group !== person),
          { minSupport: 0 },
        ),
      ),
    );
    expect(result.featureSets[3].counts.toSorted()).toEqual(alone.map(({ patterns }) => patterns.length).toSorted());
  });

  test.each(['amtl', 'svm', 'knn', 'hmm', 'crf', 'itbn'])('scores %s as crossValidate does', async (model) => {
    const { folds } = await crossValidate(data, { preset: 'paper', model, maxSize: 2, optimalityGap: 1e-3 });
    const inStudy = asInPaper.models.find(
      ({ name, features }) => name === model && [result.reference, 'sequence'].includes(features),
    );
    expect(inStudy.foldAccuracy).toEqual(folds.map(({ accuracy }) => accuracy));
  });

  test('relates the labels that are made of the same actions most strongly', () => {
    const row = result.relatedness[result.labels.indexOf('coffee time')];
    const others = row.filter((value) => value < 1);
    expect(Math.abs(row[result.labels.indexOf('sandwich time')])).toBe(Math.max(...others.map(Math.abs)));
  });

  test('sweeps the penalties and the rate of errors around the same model', () => {
    const { accuracy } = modelOf(result, { name: 'amtl', features: result.reference });
    expect(result.confusion.reduce((sum, row, label) => sum + row[label], 0) / 90).toBeCloseTo(accuracy, 12);
    const theta = result.sweeps.filter(({ parameter }) => parameter === 'theta');
    expect(theta.map(({ value }) => value)).toEqual(Array.from({ length: 13 }, (_, step) => 0.001 * 2 ** step));
    expect(theta.at(-1).accuracy).toBeLessThan(accuracy - 0.1);
    const mislabelled = result.actionErrors.filter(({ kind, tolerant }) => kind === 'mislabelled' && !tolerant);
    expect(mislabelled[0]).toMatchObject({ rate: 0, accuracy });
    expect(mislabelled.at(-1).accuracy).toBeLessThan(accuracy - 0.05);
  });

  test('reports progress that never goes back, and is plain data', () => {
    expect(fractions.length).toBeGreaterThan(20);
    expect(fractions.every((fraction, at) => at === 0 || fraction >= fractions[at - 1] - 1e-12)).toBe(true);
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  });

  test('is the same on two workers, from the options that it recorded', async () => {
    expect(await study(data, { ...result.options, workers: 2 })).toEqual(result);
  });

  test('stops when it is aborted', async () => {
    const controller = new AbortController();
    const onProgress = ({ fraction }) => fraction > 0.1 && controller.abort();
    await expect(study(data, { signal: controller.signal, onProgress })).rejects.toMatchObject({ name: 'AbortError' });
  });
});

test('no model beats chance when the labels say nothing', async () => {
  const { intervals } = await simulate('kitchen');
  const names = [...new Set(intervals.map(({ recording }) => recording))];
  // Every run has the same activities, so the run's number is independent of them.
  const rows = intervals.map(({ group, ...row }) => ({
    ...row,
    label: Math.floor(names.indexOf(row.recording) / 6) % 2,
  }));
  const { models } = await study(rows, { ...QUICK, maxSize: 2, folds: 4 });
  for (const { accuracy } of models) expect(accuracy).toBeLessThan(0.65);
});

test('tolerant training copes with shifts that turn one action meeting another into other relations', async () => {
  const rows = Array.from({ length: 200 }, (_, recording) =>
    [...(recording % 2 ? 'xy' : 'yx')].map((action, start) => ({
      recording,
      label: recording % 2,
      action,
      start,
      end: start + 1,
    })),
  );
  const { actionErrors } = await study(rows.flat(), { maxSize: 2, sweeps: false, folds: 2 });
  const [plain, tolerant] = actionErrors.filter(({ kind, rate }) => kind === 'shifted' && rate === 0.4);
  expect([plain.tolerant, tolerant.tolerant]).toEqual([false, true]);
  expect(tolerant.accuracy).toBeGreaterThan(plain.accuracy + 0.15);
});

test('takes larger patterns, and splits groups, on request', async () => {
  const rows = giveaways('aabbaabb').map((row, at) => ({ ...row, group: at % 2 }));
  const { featureSets, folds } = await study(rows, { ...QUICK, maxSize: 4, grouped: false });
  expect(featureSets.at(-1).features).toBe('{1,2,3,4}-patterns');
  expect(folds).toEqual({ count: 8, grouped: false });
});

test('the bag of actions counts repeats', async () => {
  const rows = Array.from({ length: 20 }, (_, recording) =>
    ['y', ...Array(recording % 2 ? 1 : 3).fill('x')].map((action, start) => ({
      recording,
      label: recording % 2,
      action,
      start,
    })),
  );
  const result = await study(rows.flat(), QUICK);
  expect(modelOf(result, { name: 'svm', features: 'bag-of-actions' }).accuracy).toBe(1);
});

test('copes with a label that one fold holds entirely, and leaves out recordings without one', async () => {
  const rows = [...giveaways('abbbbcccc'), { recording: 'unknown', action: 'do b', start: 0, end: 1 }];
  const result = await study(rows);
  expect(result.data).toMatchObject({ recordings: 9, unlabelled: 1 });
  expect(result.confusion.map((row, label) => row[label])).toEqual([0, 4, 4]);
  expect((await study(giveaways('ab'))).models.every(({ accuracy }) => accuracy === 0)).toBe(true);
});

test.each([
  [[{ action: 'x', start: 0 }], {}, /label/],
  [giveaways('aaa'), {}, /only one class/],
  [giveaways('ab'.repeat(10001)), {}, /at most 20000/],
  [giveaways(Array(201).keys()), {}, /201 labels/],
  [giveaways('aabb'), { folds: 5 }, /folds is 5/],
  [giveaways('aabb'), { maxSize: 0 }, /maxSize/],
  [giveaways('aabb'), { sweep: false }, /sweep/],
])('says what is wrong (%#)', async (rows, options, message) => {
  await expect(study(rows, options)).rejects.toThrow(message);
});

test('brief actions are compared by default, and the paper’s preset says why it cannot', async () => {
  // A peck follows a call, or a call a peck, a few times in a long recording.
  const brief = Array.from({ length: 20 }, (_, recording) =>
    [0, 200 + recording, 500, 900].flatMap((start) =>
      (recording % 2 ? ['call', 'peck'] : ['peck', 'call']).map((action, at) => ({
        ...{ recording, label: recording % 2, action },
        ...{ start: start + at, end: start + at + 0.5 },
      })),
    ),
  ).flat();
  const options = { ...QUICK, maxSize: 2 };
  const { models } = await study(brief, options);
  expect(models.filter(({ features }) => features === '{1,2}-patterns').map(({ accuracy }) => accuracy)).toEqual(
    Array(6).fill(1),
  );
  await expect(study(brief, { ...options, preset: 'paper' })).rejects.toThrow(
    /No pattern is frequent at minSupport 0.01/,
  );
});
