// A model says when data does not suit it, and is silent when it does.
import { learnRules, loadModel, mine, read, trainRecognizer, trainSegmenter } from 'tempolearn';
import { beforeAll, describe, expect, test } from 'vitest';

const times = (count, rowsAt) => Array.from({ length: count }, (_, at) => rowsAt(at)).flat();
const changed = (rows, change) => rows.map((row) => ({ ...row, ...change(row) }));
const scaled = (rows, factor) => changed(rows, ({ start, end }) => ({ start: start * factor, end: end * factor }));
const renamed = (rows, from, to) => changed(rows, ({ action }) => ({ action: action === from ? to : action }));
const saved = (model) => loadModel(JSON.stringify(model));

/** A card is shown, and then its colour is said. */
const game = times(60, (at) => {
  const colour = ['red', 'green', 'blue'][(at * at + (at >> 2)) % 3];
  return [
    { action: 'card', start: at * 9, end: at * 9 + 1, attributes: { colour } },
    { action: 'say', start: at * 9 + 2, end: at * 9 + 3, attributes: { word: `${colour}!` } },
  ];
});

describe('rules', () => {
  let model;
  beforeAll(async () => {
    model = await saved(await learnRules(game, { target: 'say', seed: 1 }));
  });
  const warningsFor = async (rows) => (await model.predict(rows)).warnings.join('\n');

  test('suitable data gets no warning, however short, and in any letter case', async () => {
    for (const rows of [game, game.slice(0, 2), scaled(game, 2), renamed(game, 'card', 'Card')]) {
      expect(await model.predict(rows)).toMatchObject({ warnings: [], hitRate: 1 });
    }
  });

  test('a missing action or attribute is named, beside what may stand for it', async () => {
    expect(await warningsFor(renamed(game, 'card', 'tile'))).toMatch(/action "card".*60 of 120 .*"tile"/s);
    const respelt = changed(game, ({ attributes: { colour, word } }) => ({ attributes: { color: colour, word } }));
    expect(await warningsFor(respelt)).toMatch(/attribute "colour".*"color"/);
  });

  test('times on another scale are reported', async () => {
    expect(await warningsFor(scaled(game, 1000))).toMatch(/about 1000 times longer/);
    expect(await warningsFor(scaled(game, 1 / 60))).toMatch(/about 60 times shorter/);
  });

  test('data with nothing that it needs is an error', async () => {
    await expect(model.predict([{ action: 'tile', start: 0 }])).rejects.toMatchObject({
      code: 'invalid-data',
      message: expect.stringMatching(/"tile".*"card"/),
    });
  });

  test('damaged expectations are refused', async () => {
    const envelope = JSON.parse(JSON.stringify(model));
    envelope.expects.gaps = 'none';
    await expect(loadModel(envelope)).rejects.toMatchObject({ code: 'invalid-model' });
  });
});

test('a later file follows the reading of times that training had', async () => {
  const clock = (time) => `${Math.floor(time / 60)}:${String(time % 60).padStart(2, '0')}`;
  const text = (rows) =>
    `action,start,end\n${rows.map(({ action, start, end }) => [action, clock(start), clock(end)]).join('\n')}`;
  const model = await saved(await learnRules(await read(text(game), { timeUnit: 's' }), { target: 'say', seed: 1 }));
  const later = text(game.slice(0, 4));
  for (const options of [{}, { reading: model.expects.reading }]) {
    const { predictions } = await model.predict(await read(later, options));
    expect(predictions.filter(({ actual }) => actual.intervals.length > 0).map(({ time }) => time)).toEqual([2, 11]);
  }
});

test('a recognizer misses an action only if so many recordings should have it', async () => {
  const rows = times(24, (at) =>
    ['sit', at % 2 ? 'pour' : 'chop'].map((action, step) => ({
      recording: `r${at}`,
      label: at % 2 ? 'tea' : 'soup',
      action,
      start: step * 5,
      end: step * 5 + 4 + at / 100,
    })),
  );
  const model = await saved(await trainRecognizer(rows));
  const tea = rows.filter(({ label }) => label === 'tea');
  expect((await model.recognize(tea.slice(0, 2))).warnings).toEqual([]);
  expect((await model.recognize(tea)).warnings).toEqual([expect.stringMatching(/"chop", which the data lacks/)]);
  expect((await model.recognize([{ action: 'swim', start: 0 }])).warnings.join()).toMatch(/does not know: "swim"/);
});

test('a segmenter reports another scale, and refuses a stream that it knows nothing of', async () => {
  const stream = times(20, (at) => ({ action: at % 2 ? 'stove' : 'tap', start: at * 100, end: at * 100 + 100 }));
  const model = await saved(await trainSegmenter(stream, renamed(renamed(stream, 'stove', 'cook'), 'tap', 'wash')));
  expect((await model.segment(stream)).warnings).toEqual([]);
  expect((await model.segment(scaled(stream, 60))).warnings.join()).toMatch(/another scale/);
  await expect(model.segment([{ action: 'bed', start: 0, end: 9 }])).rejects.toThrow(/knows none/);
});

test('mining suggests the tolerance that the gaps call for', async () => {
  const states = (gap) =>
    times(20, (at) => ({ action: at % 2 ? 'walk' : 'rest', start: at * 7, end: at * 7 + 7 - gap }));
  expect((await mine(states(0.001))).warnings.join()).toMatch(/tolerance to 0.001/);
  expect((await mine(states(0.001), { tolerance: 0.001 })).warnings).toEqual([]);
  expect((await mine(states(3))).warnings).toEqual([]);
});
