// Predictions while an interval lasts that, in training, was always over before the next start.
import { learnRules, loadModel } from 'tempolearn';
import { beforeAll, expect, test } from 'vitest';

/** Three in ten wash briefly and then drain, and the rest spin. */
function washes(count) {
  return Array.from({ length: count }, (_, index) => {
    const [recording, isBrief] = [`r${index}`, index % 10 < 3];
    return [
      { recording, action: 'wash', start: 0, end: isBrief ? 2 : 9 },
      { recording, action: isBrief ? 'drain' : 'spin', start: 20, end: 21 },
    ];
  }).flat();
}

const chanceOf = ({ outcomes }, action) => outcomes.find(({ text }) => text === action).probability;

let model;
beforeAll(async () => {
  model = await loadModel(JSON.stringify(await learnRules(washes(100))));
});

test('a rule about its length decides only once it has ended', () => {
  const live = model.live();
  live.start({ action: 'wash', time: 0 });
  expect(chanceOf(live.predict(), 'drain')).toBeCloseTo(0.3, 1);
  expect(chanceOf(live.predict(), 'spin')).toBeCloseTo(0.7, 1);
  live.end({ action: 'wash', time: 2 });
  expect(chanceOf(live.predict(), 'drain')).toBeGreaterThan(0.95);
});

test('a batch agrees, and its reasons speak for the outcome that is asked about', async () => {
  const [wash, spin] = [
    { action: 'wash', start: 0, end: 30 },
    { action: 'spin', start: 20, end: 21 },
  ];
  const result = await model.predict([wash, spin]);
  const live = model.live();
  live.start({ action: 'wash', time: 0 });
  expect(chanceOf(result.predictions[1], 'spin')).toBe(chanceOf(live.predict(20), 'spin'));
  for (const action of ['spin', 'drain']) expect(result.explain(1, action).because[0].rule.output).toBe(action);
});

test('an action that was ever still going at a point is left to the rules', async () => {
  const intervals = washes(100);
  intervals[0].end = 20;
  const actionsOf = (learnt) => {
    const { vocabulary, pendingEnds } = JSON.parse(JSON.stringify(learnt)).model;
    return pendingEnds.map(({ action }) => vocabulary.names[action]);
  };
  expect(actionsOf(model)).toEqual(['wash']);
  expect(actionsOf(await learnRules(intervals))).toEqual([]);
});
