import { crossValidate, fitMultiTask, learnRules, loadModel, mine, read, simulate, trainRecognizer } from 'tempolearn';
import { expect, test } from 'vitest';
import { loadCore } from '../../../npm/runtime/core.js';
import { release } from '../../../npm/runtime/handles.js';
import { answersOf, kinds } from '../models/kinds.js';

const core = await loadCore();
const kitchen = await simulate('kitchen', { runs: 1 });
const expected = (await mine(kitchen)).countBySize;
const row = (recording, label, start = 0, end = 1) => ({ recording, label, action: 'stir', start, end });
const twoClasses = [row('a', 'tea'), row('b', 'soup')];

const mistakes = [
  [/row 2|interval 2/i, () => mine([row('a', 'tea'), row('a', 'tea', Number.NaN)])],
  [/row 1|interval 1/i, () => mine([row('a', 'tea', 2, 1)])],
  [/label|class/, () => trainRecognizer([row('a', 'tea'), row('b', 'tea')])],
  [/folds/, () => crossValidate(twoClasses, { folds: 3 })],
  [/minSupport/, () => mine(twoClasses, { minSupport: 2 })],
  [/lambda/, () => fitMultiTask([[1]], [[1]], { lambda: -1 })],
  [/target/, () => learnRules(twoClasses, { target: 'absent' })],
  [/maxSise/, () => mine(twoClasses, { maxSise: 2 })],
  [/damaged/, () => loadModel({ format: 'tempolearn', version: 1, kind: 'recognizer', model: { classes: ['a'] } })],
  [/empty/, () => read('')],
];

test('after 50,000 errors the module works and has not grown', async () => {
  for (const [message, make] of mistakes) await expect(make()).rejects.toThrow(message);
  const before = core.bytesInUse();
  let errors = 0;
  for (let round = 0; round < 5000; round++) for (const [, make] of mistakes) await make().catch(() => errors++);
  expect(errors).toBe(50_000);
  expect(core.bytesInUse()).toBeLessThanOrEqual(before);
  expect((await mine(kitchen)).countBySize).toEqual(expected);
});

test.each(kinds.filter(({ name }) => /amtl|ordered|segmenter/.test(name)))(
  'opening a $name again and again without yielding takes no more memory, and the first still works',
  async ({ train, data }) => {
    const saved = JSON.parse(JSON.stringify(await train()));
    const first = await loadModel(saved);
    const answers = await answersOf(first, data);
    const bytesAfter = async (count) => {
      for (let opened = 0; opened < count; opened++) await loadModel(saved);
      return core.bytesInUse();
    };
    const settled = await bytesAfter(100);
    expect(await bytesAfter(200)).toBeLessThan(settled * 1.01);
    expect(await answersOf(first, data)).toEqual(answers);
  },
);

test('running out of memory is an ordinary error, and the next call works', async () => {
  function fillMemory() {
    const held = [];
    const hoard = () => {
      while (held.length < 1000) held.push(core.createMotionSensor({ width: 4096, height: 4096, detectors: [] }, {}));
    };
    expect(hoard).toThrow(expect.objectContaining({ code: 'too-large', message: expect.stringContaining('memory') }));
    held.forEach(release);
    return { fitted: held.length, leftInUse: core.bytesInUse() };
  }
  const first = fillMemory();
  expect(first.fitted).toBeGreaterThan(10);
  expect(fillMemory()).toEqual(first);
  expect((await mine(kitchen)).countBySize).toEqual(expected);
});
