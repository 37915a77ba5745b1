// What real files have and the simulators lack: instants, dates, bursts, shared attributes, many things at once.
import { readFileSync } from 'node:fs';
import { intervalsToCsv } from 'tempolearn';
import { expect, test } from 'vitest';
import { describeWithData, sharedPath } from '../npm/support/shared.js';
import { drop, part, press, settled, textOf, useApp, useFile, visit } from './support/browser.js';

const open = useApp();
const headingOf = (page) => page.locator('.heading').innerText();

test('a log of dated cases is shown in hours and minutes, and nothing speaks of cameras or of shading that is not there', async () => {
  const rows = Array.from({ length: 90 }, (_, at) => {
    const [day, step] = [Math.floor(at / 3), at % 3];
    const time = new Date(Date.UTC(2024, 0, 1 + day, 9, 10 * step));
    return `case ${day},${['open', 'assign', 'close'][step]},${time.toISOString()}`;
  });
  const page = await open('cctv/cameras');
  await useFile(page, 'log.csv', ['case,action,time', ...rows].join('\n'));
  expect(await textOf(page, 'sightings')).toMatch(/\b1:00\b/);
  expect(await headingOf(page)).not.toContain('Drag one');
  await press(page, 'Predict');
  expect(await textOf(page, 'wait')).toBe('When? In about 10 min.');
  expect(await headingOf(page)).not.toMatch(/camera|walker/);
  await press(page, 'Video');
  expect(await headingOf(page)).toContain('does not use your file');
  await visit(page, 'Mining');
  expect(await textOf(page, 'instances')).toContain('1 instance: support');
});

test('where many things start at once, a lamp allows for the outcomes that are not listed', async () => {
  // Every step starts "beat" and two of six others, which makes many more outcomes than are listed.
  const rows = Array.from({ length: 300 }, (_, start) => {
    const others = [0, 1].map((draw) => 'abcdef'[Math.floor(Math.abs(Math.sin(2 * start + draw)) * 1e4) % 6]);
    return [...new Set(['beat', ...others])].map((action) => ({ action, start, end: start }));
  }).flat();
  const page = await open('cctv/predict?cctv.method=ordered');
  await useFile(page, 'chords.csv', intervalsToCsv(rows));
  expect(await page.locator('.lamps .likeliest').textContent()).toMatch(/^beat\d+% to 100%$/);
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
