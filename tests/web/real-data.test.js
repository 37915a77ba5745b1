// What real files have and the simulators lack: instants, dates, bursts, shared attributes, many things at once.
import { readFileSync, writeFileSync } from 'node:fs';
import { intervalsToCsv } from 'tempolearn';
import { expect, test } from 'vitest';
import { scratchFolder } from '../npm/support/cli.js';
import { describeWithData, sharedPath } from '../npm/support/shared.js';
import { drop, part, press, settled, textOf, useApp, useFile, visit } from './support/browser.js';
import { expectCodeToAgree, shownRules } from './support/rules.js';
import { diary } from './support/work.js';

const open = useApp();
const scratch = scratchFolder();
const headingOf = (page) => page.locator('.heading').innerText();

/** Thirty cases of three steps. */
function caseLog() {
  const rows = Array.from({ length: 90 }, (_, at) => {
    const [day, step] = [Math.floor(at / 3), at % 3];
    const time = new Date(Date.UTC(2024, 0, 1 + day, 9, 10 * step));
    return `case ${day},${['open', 'assign', 'close'][step]},${time.toISOString()}`;
  });
  return ['case,action,time', ...rows].join('\n');
}

test('a log of dated cases is shown in hours and minutes, and nothing speaks of cameras or of shading that is not there', async () => {
  const page = await open('cctv/cameras');
  await useFile(page, 'log.csv', caseLog());
  expect(await textOf(page, 'sightings')).toMatch(/\b1:00\b/);
  expect(await headingOf(page)).not.toContain('Drag one');
  await press(page, 'Predict');
  for (let steps = 0; steps < 2; steps++) await press(page, 'Step');
  expect(await textOf(page, 'wait')).toBe('When? In about 10 min.');
  expect(await headingOf(page)).not.toMatch(/camera|walker/);
  await press(page, 'Video');
  expect(await headingOf(page)).toContain('does not use your file');
  await visit(page, 'Mining');
  expect(await textOf(page, 'instances')).toContain('1 instance: support');
});

test('the end of a case is learnt, predicted, and scored once it has come', async () => {
  const page = await open('cctv/predict');
  await useFile(page, 'log.csv', caseLog());
  const likeliest = () => page.locator('.lamps .likeliest span').innerText();
  expect(await page.locator('.lamps li:has(.lit) span').innerText()).toBe('close');
  expect(await likeliest()).toBe('the end');
  expect(await textOf(page, 'reason')).toContain('the end');
  expect(await part(page, 'wait').count()).toBe(0);
  expect(await textOf(page, 'running-score')).toContain('19 right of 19');
  await press(page, 'Step');
  expect(await textOf(page, 'running-score')).toContain('20 right of 20');
  expect(await textOf(page, 'caption')).toContain('“case 18” is over');
  expect(await likeliest()).toBe('open');

  await press(page, 'Train');
  expect((await shownRules(page)).join(' ')).toContain('the end');
  writeFileSync(scratch('log.csv'), caseLog());
  await expectCodeToAgree(page, scratch());
});

test('with one action as the target, the other lamps claim no chance', async () => {
  const page = await open('cctv/predict');
  await useFile(page, 'log.csv', caseLog());
  await page.getByRole('combobox', { name: 'What to predict' }).selectOption('assign');
  await settled(page);
  expect(await page.locator('.lamps li:has(b) span').allInnerTexts()).toEqual(['assign', 'the end']);
});

test('on the user’s data no tour tells of the example, and each stop rings something', async () => {
  const page = await open('mining/patterns');
  await useFile(page, 'diary.csv', diary());
  const tour = page.getByRole('complementary', { name: 'Tour' });
  for (const lab of ['Mining', 'Training', 'Card games', 'CCTV']) {
    await visit(page, lab);
    await press(page, 'Tour');
    const stops = Number((await tour.locator('.tour-count').innerText()).split('/')[1]);
    expect(stops).toBeGreaterThan(3);
    for (let stop = 1; stop <= stops; stop++) {
      await tour.getByText(`${stop}/${stops}`).waitFor();
      await part(page, await tour.getAttribute('data-target')).waitFor();
      if (/#(cctv\/(video|follow)|cards\/teach)/.test(page.url())) break;
      expect(await tour.textContent()).not.toMatch(
        /coffee|simulated|relaxing|walker|camera|junction|colour|spoil|shuffle/i,
      );
      await tour.getByRole('button', { name: /Next|Finish/ }).click();
    }
  }
}, 200_000);

test('where many things start at once, each lamp has one figure: its chance of starting soon', async () => {
  // Every step starts "beat" and two of six others, which makes many more outcomes than are listed.
  const rows = Array.from({ length: 300 }, (_, start) => {
    const others = [0, 1].map((draw) => 'abcdef'[Math.floor(Math.abs(Math.sin(2 * start + draw)) * 1e4) % 6]);
    return [...new Set(['beat', ...others])].map((action) => ({ action, start, end: start }));
  }).flat();
  const page = await open('cctv/predict?cctv.method=ordered');
  await useFile(page, 'chords.csv', intervalsToCsv(rows));
  expect(await page.locator('.lamps .likeliest').textContent()).toMatch(/^beat(9\d|100)%$/);
  expect(await textOf(page, 'caption')).toContain('chance of starting within 1 time unit');
  expect(await textOf(page, 'wait')).toContain('1 time unit');
});

test('actions with the same attributes are told apart, and a brief wait is not rounded to 0', async () => {
  const rows = Array.from(
    { length: 60 },
    (_, at) =>
      `${['call', 'peck', 'probe'][at % 3]},00:00.${100 + 10 * at},00:00.${105 + 10 * at},${at % 2 ? 'top' : 'low'}`,
  );
  const page = await open('cards/play');
  await useFile(page, 'birds.csv', ['action,start,end,side', ...rows].join('\n'));
  await page.getByRole('combobox', { name: 'The action to predict' }).selectOption({ label: 'call' });
  for (const action of ['peck', 'probe']) {
    await press(page, `${action} top`);
    expect(await textOf(page, 'table')).toContain(action);
  }
  await visit(page, 'CCTV', 'Predict');
  expect(await textOf(page, 'next')).toMatch(/In about 0\.0\d+ s.* (call|peck|probe) · (top|low) \d+%/);
});

describeWithData('public data', () => {
  const contentOf = (path) => readFileSync(sharedPath(`data/${path}`), 'utf8');

  test('on a hospital’s log, a reason is about the very outcome that is predicted', async () => {
    const page = await open('cctv/predict');
    await useFile(page, 'sepsis.csv', contentOf('logs/sepsis-train.csv'));
    let counted = 0;
    for (let steps = 0; steps < 40; steps++) {
      const reason = await textOf(page, 'reason');
      const predicted = await part(page, 'next').locator('dt').first().innerText();
      const [, outcome, came, expected] = reason.match(/“(.+)” came next ([\d,]+) of .* expect \D*([\d,]+)/) ?? [];
      if (outcome) {
        counted++;
        expect(outcome.split(' and ')).toEqual(predicted.split(/,? and |, /));
        expect(Number(came.replace(',', ''))).toBeGreaterThanOrEqual(Number(expected.replace(',', '')));
      } else {
        expect(reason).toMatch(/No one rule|At the start|more likely.*Here X is/);
      }
      await press(page, 'Step');
    }
    expect(counted).toBeGreaterThan(15);
  });

  test('on an old projector, a log of many actions leaves Predict’s score and all of Play in sight', async () => {
    const page = await open('cctv/predict', { viewport: { width: 1024, height: 768 } });
    await useFile(page, 'sepsis.csv', contentOf('logs/sepsis-train.csv'));
    await press(page, 'Projector mode');
    for (const screen of [
      ['CCTV', 'Predict'],
      ['Card games', 'Play'],
    ]) {
      await visit(page, ...screen);
      expect(await page.evaluate(() => document.documentElement.scrollHeight), screen[1]).toBe(768);
    }
    expect(await page.locator('.hand .named').allInnerTexts()).toContain('ER Sepsis Triage');
  });

  test('no pattern is called a sign of an activity with a score of 0', async () => {
    const page = await open('mining/patterns');
    await useFile(page, 'blocks.csv', contentOf('labelled/blocks.csv'));
    expect(await textOf(page, 'list')).toMatch(/sign of c6 0\.9/);
    expect(await textOf(page, 'list')).not.toMatch(/(sign of|missing in) c\d 0\.00/);
  });

  test('on brief events Fit asks for a wider window, and Test says what guessing gets', async () => {
    const page = await open('training/fit?training.ownTuned=false');
    await drop(page, 'starlings.csv', contentOf('files/boris-starlings.csv'));
    await page.getByRole('combobox', { name: 'Role of Box Type' }).selectOption({ label: 'Activity (label)' });
    await settled(page);
    await press(page, 'Use this data');
    expect(await textOf(page, 'weights')).toContain('widen the window');
    await page.getByRole('slider', { name: 'Window' }).press('End');
    expect(await textOf(page, 'weights')).not.toContain('widen the window');
    await press(page, 'Test');
    // 13 of the 63 recordings.
    await part(page, 'accuracy').getByText('the commonest activity gets 20.6%').waitFor();
  });
});
