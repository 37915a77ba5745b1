const { learnRules, read, simulate } = require('tempolearn');
const { timeline } = require('tempolearn/charts');
const { loadModel } = require('tempolearn/predict');

test('each entry works', async () => {
  const data = await read('action,start,end\nwalk,0,2\nsit,2,5\n');
  expect(timeline(data.intervals)).toMatch(/^<svg.*walk/s);
  const snap = await simulate('snap');
  const model = await loadModel(JSON.stringify(await learnRules(snap, { target: 'speech', workers: 2 })));
  expect((await model.predict(snap)).hitRate).toBe(1);
});
