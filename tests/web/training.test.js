import { readFileSync, writeFileSync } from 'node:fs';
import { crossValidate, intervalsToCsv, loadModel, read, readSeries, simulate } from 'tempolearn';
import { expect, test } from 'vitest';
import { scratchFolder } from '../npm/support/cli.js';
import { describeWithData, sharedPath } from '../npm/support/shared.js';
import {
  drop,
  exported,
  part,
  press,
  runCopiedCode,
  settled,
  slide,
  textOf,
  useApp,
  useFile,
  visit,
} from './support/browser.js';
import { diary } from './support/work.js';

const open = useApp();
const scratch = scratchFolder();
const kitchen = await simulate('kitchen', { seed: 1 });
const USUAL = { tune: false, maxSize: 3, maxPatterns: 3000, lambda: 0.05, gamma: 0.001, theta: 0.1 };

const percent = (share) => `${Number((share * 100).toFixed(1))}%`;

async function fitOn(page) {
  const [objective, round] = (await textOf(page, 'objective')).match(/[\d.]*\d/g).map(Number);
  const rows = Number((await textOf(page, 'weights')).match(/uses ([\d,]+)/)[1].replace(',', ''));
  return { objective, round, rows };
}

test('the fit steps forward and back, and the copied code reaches the same round', async () => {
  const page = await open('training/fit');
  const last = await fitOn(page);
  await press(page, 'Back to the start');
  const first = await fitOn(page);
  await press(page, 'Step');
  const second = await fitOn(page);
  expect([first.round, second.round]).toEqual([1, 2]);
  for (const figure of ['objective', 'rows']) {
    expect(second[figure]).toBeLessThan(first[figure]);
    expect(last[figure]).toBeLessThan(second[figure]);
  }
  const [round, objective, rows] = (await runCopiedCode(page)).trim().split('\n').at(-1).split(' ').map(Number);
  expect({ round, objective: Number(objective.toFixed(2)), rows }).toEqual(second);
  await press(page, 'Step back');
  expect(await fitOn(page)).toEqual(first);

  await press(page, 'Run');
  await part(page, 'objective')
    .getByText(/Round [3-9]\./)
    .waitFor();
  await press(page, 'Pause');
  await press(page, 'Skip to the end');
  expect(await fitOn(page)).toEqual(last);
  await slide(page, 'θ Drop patterns', 2);
  const sparser = await fitOn(page);
  expect(sparser.rows).toBeLessThan(last.rows);
  expect((await loadModel(String(await exported(page, 'model.json')))).summary.features).toBe(sparser.rows);
});

test('the test agrees with the API, and a mistake opens with the label that it was given', async () => {
  const page = await open('training/test?kitchen.seed=3&training.size=2');
  const data = await simulate('kitchen', { seed: 3 });
  const { accuracy, predictions } = await crossValidate(data, { ...USUAL, maxSize: 2 });
  expect(await textOf(page, 'accuracy')).toContain(`${percent(accuracy)} right`);
  expect(await runCopiedCode(page)).toContain(`${accuracy} [`);
  const svm = await crossValidate(data, { model: 'svm', maxSize: 2, maxPatterns: 3000 });
  const described = await part(page, 'baselines').locator('desc').textContent();
  expect(described).toContain(`SVM: ${percent(svm.accuracy)}`);
  expect(described.match(/%/g)).toHaveLength(9);

  const mistakes = predictions.filter(({ label, predicted }) => label !== predicted);
  const tiles = part(page, 'recordings').getByRole('button');
  expect(await tiles.count()).toBe(mistakes.length);
  const { recording, label, predicted, probability } = mistakes[0];
  await part(page, 'confusion')
    .locator('[data-row]', { hasText: `${label}, ${predicted}:` })
    .click();
  const alike = mistakes.filter((each) => each.label === label && each.predicted === predicted);
  await expect.poll(() => tiles.count()).toBe(alike.length);
  await tiles.filter({ hasText: recording }).click();
  expect(await textOf(page, 'answer')).toBe(`It says ${predicted} but it was ${label}.`);
  expect(await textOf(page, 'probabilities')).toContain(percent(probability));
});

test('the methods that the lesson calls surely worse are those whose intervals lie below that of aMTL', async () => {
  const [, ...rows] = String(await exported(await open('training/test'), 'methods.csv'))
    .trim()
    .split(/\r?\n/);
  const [ours, ...others] = rows.map((row) => row.split(',')).map(([model, , low, high]) => ({ model, low, high }));
  const worse = others.filter(({ high }) => Number(high) < Number(ours.low));
  expect(worse.map(({ model }) => model).sort()).toEqual(['crf', 'hmm', 'itbn', 'knn']);
});

test('progress that arrives after its result does not bring "Working" back', async () => {
  const page = await open('training/fit?training.round=1');
  await page.evaluate(() => {
    const { addEventListener } = MessagePort.prototype;
    globalThis.heldBack = [];
    MessagePort.prototype.addEventListener = function (type, listener) {
      addEventListener.call(this, type, (event) => globalThis.heldBack.push(() => listener(event)));
    };
  });
  await page.getByRole('slider', { name: 'θ Drop patterns' }).press('Home');
  await press(page, 'Skip to the end');
  await settled(page);
  expect(await page.evaluate(() => globalThis.heldBack.map((deliver) => deliver()).length)).toBeGreaterThan(0);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await page.locator('.workbench').getAttribute('aria-busy')).toBe('false');
});

test('moving one bar changes the label, as the tour says, and the edit survives a reload', async () => {
  const page = await open('training/why');
  expect(await textOf(page, 'answer')).toBe('It says early morning and that is right.');
  const { x, y, width, height } = await page.getByRole('slider', { name: 'Move left close' }).nth(1).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 45, y + height / 2, { steps: 4 });
  await page.mouse.up();
  const changed = 'It says cleanup Before your edits it said early morning.';
  expect(await textOf(page, 'answer')).toBe(changed);
  const [, probability] = (await runCopiedCode(page)).match(/^cleanup ([\d.]+)/);
  expect(await textOf(page, 'probabilities')).toContain(percent(probability));
  await page.reload();
  expect(await textOf(page, 'answer')).toBe(changed);
  await press(page, 'Undo edits');
  expect(await textOf(page, 'answer')).toContain('early morning and that is right');

  const lying = page.getByRole('slider', { name: 'Move lie' });
  const before = await textOf(page, 'probabilities');
  await page.getByRole('combobox', { name: 'Action to add' }).selectOption({ label: 'lie' });
  await press(page, 'Add');
  expect(await textOf(page, 'probabilities')).not.toBe(before);
  expect(await lying.count()).toBe(1);
  await press(page, 'Remove lie');
  expect(await textOf(page, 'probabilities')).toBe(before);
  expect(await lying.count()).toBe(0);
});

test('any recording of a large file can be found, edited by keyboard, and exported as edited', async () => {
  const page = await open('training/why?training.ownTuned=false');
  await useFile(page, 'diary.csv', diary('Zelda', 700));
  const list = page.getByRole('combobox', { name: 'Recording' });
  expect(await textOf(page, 'training.recording')).toContain('The first 600 of 700');
  await page.getByRole('searchbox').fill('zelda 699');
  await list.selectOption({ label: 'weekend · Zelda 699' });
  await settled(page);

  await page.getByRole('slider', { name: 'Move flossing' }).press('ArrowDown');
  const remove = page.getByRole('button', { name: 'Remove yodelling' });
  for (let tabs = 0; tabs < 6; tabs++) await page.keyboard.press('Shift+Tab');
  expect(await remove.evaluate((button) => button === document.activeElement)).toBe(true);
  await page.keyboard.press('Enter');
  const { intervals } = await read(await exported(page, 'intervals.csv'));
  expect(intervals).toHaveLength(1399);
  expect(intervals.at(-1)).toMatchObject({ recording: 'Zelda 699', label: 'weekend', action: 'flossing' });
  expect((await loadModel(String(await exported(page, 'model.json')))).classes).toEqual(['school day', 'weekend']);

  await press(page, 'Undo edits');
  await page.getByRole('slider', { name: 'Move yodelling' }).press('Delete');
  await expect.poll(() => page.getByRole('slider', { name: /^Move/ }).count()).toBe(1);
});

test('a table of signals is asked about, tested with the numbers of the API, and explained', async () => {
  const shapes = { rising: (time) => time, bump: (time) => 10 - Math.abs(2 * time - 10) };
  const rows = Object.entries(shapes).flatMap(([label, shape]) =>
    Array.from({ length: 8 * 11 }, (_, at) => {
      const [take, time] = [Math.floor(at / 11), at % 11];
      return `${label} ${take},${label},${time},${(shape(time) + Math.sin(7 * at) / 2).toFixed(2)}`;
    }),
  );
  const csv = ['recording,label,time,height', ...rows].join('\n');
  writeFileSync(scratch('moves.csv'), csv);
  const page = await open('training/fit');
  await drop(page, 'moves.csv', csv);
  await part(page, 'question')
    .getByRole('button', { name: /Signals/ })
    .click();
  const role = page.getByRole('combobox', { name: 'Role of height' });
  expect(await role.evaluate((select) => select.selectedOptions[0].text)).toBe('Signal');
  await press(page, 'Use this data');
  expect(await textOf(page, 'held-out')).toContain('4 of 4 right');
  expect((await runCopiedCode(page, scratch())).trim().split('\n')).toHaveLength((await fitOn(page)).round);

  await press(page, 'Test');
  const { accuracy } = await crossValidate(await readSeries(csv));
  expect(await textOf(page, 'accuracy')).toContain(`${percent(accuracy)} right`);
  await press(page, 'Why');
  expect(await textOf(page, 'answer')).toContain('and that is right');
  expect(await textOf(page, 'reasons')).toMatch(/height .* of \d+ others/);
  expect(await textOf(page, 'probabilities')).toContain(percent((await runCopiedCode(page, scratch())).split(' ')[1]));
  expect((await loadModel(String(await exported(page, 'model.json')))).signals.series[0].name).toBe('height');

  await visit(page, 'Mining', 'Findings');
  await page.getByRole('radio', { name: 'Surprise' }).check();
  expect(await textOf(page, 'evidence')).toContain('cut from one signal');
});

test('a recording with nothing left in it is none of these', async () => {
  const page = await open('training/why');
  await useFile(page, 'diary.csv', diary());
  for (const action of ['flossing', 'yodelling']) {
    await page.getByRole('slider', { name: `Move ${action}` }).press('Delete');
    await settled(page);
  }
  expect(await textOf(page, 'answer')).toMatch(
    /^It says none of these .* Before your edits it said (weekend|school day)/,
  );
});

test('the charts of Fit are exported with their legends', async () => {
  const page = await open('training/fit');
  expect(String(await exported(page, 'the-objective-term-by-term.svg'))).toContain('>shrinking: γ‖W‖²</text>');
  expect(String(await exported(page, 'the-weights-w.svg'))).toContain('>2: coffee time</text>');
  expect(String(await exported(page, 'relatedness-ω.svg'))).toContain('>weights move together</text>');
});

test('Stop ends a long run and its workers, and the page carries on', async () => {
  const page = await open('training/test');
  await drop(page, 'many.csv', intervalsToCsv(await simulate('kitchen', { people: 10, runs: 25 })));
  await press(page, 'Use this data');
  await press(page, 'Stop');
  expect(await page.getByRole('status').innerText()).toContain('Stopped');
  await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(1);
  await press(page, 'Start again');
  await press(page, 'Stop');
  await press(page, 'Intervals');
  expect(await textOf(page, 'pair')).toContain('music overlaps dance');
});

test('data without activities gets advice', async () => {
  const page = await open('training/fit');
  await useFile(page, 'plain.csv', intervalsToCsv(kitchen.intervals.map(({ label, ...row }) => row)));
  await settled(page);
  expect(await page.getByRole('alert').innerText()).toContain('at least two activities');
});

describeWithData('public data', () => {
  test('the page evaluates blocks.csv with the same numbers as Node', async () => {
    const content = readFileSync(sharedPath('data/labelled/blocks.csv'), 'utf8');
    const page = await open('training/fit');
    await useFile(page, 'blocks.csv', content);
    await press(page, 'Test');
    const { accuracy, predictions } = await crossValidate(await read(content));
    await part(page, 'accuracy').getByText(percent(accuracy)).waitFor();
    const [, ...rows] = String(await exported(page, 'predictions.csv'))
      .trim()
      .split(/\r?\n/);
    expect(rows).toEqual(predictions.map((prediction) => Object.values(prediction).join(',')));
  });
});
