import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { withControlNames } from '../../web/texts/messages.js';
import { scratchFolder } from '../npm/support/cli.js';
import {
  appUrl,
  drop,
  expectAccessible,
  linkOf,
  PHONE,
  part,
  press,
  reload,
  runCopiedCode,
  savedBy,
  settled,
  slide,
  textOf,
  useApp,
  useFile,
} from './support/browser.js';

const open = useApp();
const scratch = scratchFolder();

const MARKUP = '</script><img src=x onerror=alert(1)>';
// No column has a usual name, so the reader cannot know which is which.
const birds = ['bird;c1;c2;c3;c4']
  .concat(
    [1, 2, 3, 4].flatMap((bird) => [
      `robin${bird};${MARKUP};0;5;secret${bird % 2}`,
      `robin${bird};__proto__;${3 + 3 * (bird % 2)};9;secret${bird % 2}`,
    ]),
  )
  .join('\n');

async function useBirds(page) {
  await drop(page, 'birds.csv', birds);
  const roles = { bird: 'Recording', c1: 'Action', c2: 'Start', c3: 'End', c4: 'Activity (label)' };
  for (const [column, label] of Object.entries(roles)) {
    await page.getByRole('combobox', { name: `Role of ${column}` }).selectOption({ label });
    await settled(page);
  }
  expect(await textOf(page, 'counts')).toBe('8 intervals 2 actions 4 recordings 2 activities');
  await expectAccessible(page);
  await press(page, 'Use this data');
}

const windowOf = (page) => page.getByRole('slider', { name: 'Window width' }).getAttribute('aria-valuetext');

test('a dropped file is corrected, mined, kept over a reload, and left out of links', async () => {
  const page = await open('mining/patterns?mining.size=2');
  await useBirds(page);
  expect(await textOf(page, 'list')).toContain('2 frequent patterns');
  expect(await textOf(page, 'instances')).toContain(MARKUP);
  expect(await page.locator('img').count()).toBe(0);
  writeFileSync(scratch('birds.csv'), birds);
  expect(await runCopiedCode(page, scratch())).toMatch(/^2\n/);

  await reload(page);
  expect(await textOf(page, 'source')).toBe('birds.csv');
  const link = await linkOf(page);
  expect(link).toBe(`${appUrl}#mining/patterns?mining.size=2`);

  // A link wins, but the file is still there to go back to.
  const pupil = await page.context().newPage();
  await pupil.goto(link);
  expect(await textOf(pupil, 'source')).toBe('Simulated kitchen');
  await press(pupil, 'Your data');
  await press(pupil, 'Use this data');
  expect(await textOf(pupil, 'source')).toBe('birds.csv');
  await press(pupil, 'Your data');
  await press(pupil, 'Remove from this device');
  await reload(pupil);
  await press(pupil, 'Your data');
  expect(await pupil.getByRole('dialog').innerText()).not.toContain('birds.csv');
});

test('a spreadsheet of clock times, with recordings named by two columns, opens in the Mining lab', async () => {
  const page = await open();
  const rows = ['Ada;Monday', 'Ada;Friday', 'Ben;Monday'].map((day) => `${day};wash;7:00;7:20\n${day};eat;7:20;8:00`);
  await drop(page, 'mornings.csv', ['Pupil;Day;Activity;From;To', ...rows].join('\n'));
  for (const column of ['Day', 'Pupil']) {
    await page.getByRole('combobox', { name: `Role of ${column}` }).selectOption({ label: 'Recording' });
    await settled(page);
  }
  expect(await textOf(page, 'counts')).toContain('3 recordings');
  expect(await page.getByRole('dialog').innerText()).not.toContain('--');
  await press(page, 'Use this data');
  await slide(page, 'Pattern size', -1);
  expect(await textOf(page, 'instances')).toMatch(/wash meets eat.* 7:30 /);
});

test('a bad file names its row and replaces nothing', async () => {
  const page = await open('mining');
  await drop(page, 'bad.csv', 'action,start,end\nsing,1,2\nfly,9,3\n');
  expect(await page.getByRole('alert').innerText()).toMatch(/bad\.csv.*(row|line) 3/is);
  expect(await page.getByRole('button', { name: 'Use this data' }).isDisabled()).toBe(true);
  await press(page, 'Close');
  expect(await textOf(page, 'source')).toBe('Simulated kitchen');
});

test('a file that has been corrected can be chosen again under its old name', async () => {
  const page = await open('mining');
  await press(page, 'Your data');
  for (const [end, shown] of [
    [3, 'alert'],
    [12, 'counts'],
  ]) {
    writeFileSync(scratch('birds.csv'), `action,start,end\nsing,1,2\nfly,9,${end}\n`);
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Choose files')]);
    await chooser.setFiles(scratch('birds.csv'));
    await page.getByRole(shown).or(part(page, shown)).waitFor();
    expect(await page.locator('[type="file"]').inputValue()).toBe('');
  }
});

test('what the reader cannot tell is a choice on the screen', async () => {
  const page = await open('mining');
  await press(page, 'Your data');
  const buffer = Buffer.from('action,start,end\ncaf\xe9,0,2\ntea,1,3\n', 'latin1');
  await page.locator('[type="file"]').setInputFiles({ name: 'drinks.csv', mimeType: 'text/csv', buffer });
  await part(page, 'question').getByRole('button').first().waitFor();
  expect(await page.getByRole('button', { name: 'Use this data' }).isDisabled()).toBe(true);
  await expectAccessible(page);
  await part(page, 'question').getByRole('button').first().click();
  await press(page, 'Use this data');
  expect(await textOf(page, 'instances')).toContain('café overlaps tea');
});

test('messages name the controls, and not the options behind them', async () => {
  const page = await open('mining');
  await drop(page, 'laps.csv', 'action,start,end\nrun,12:30,13:10\nrest,13:10,14:00\n');
  await part(page, 'counts').waitFor();
  expect(await page.getByRole('dialog').innerText()).toContain('set “Time unit” (under “More ways to correct it”) to ');
  expect(await page.getByRole('dialog').innerText()).not.toMatch(/option|--/);
  expect(
    withControlNames('Too many (option maxMemory). Raise option minRecordings or minSupport, or lower option maxSize.'),
  ).toBe('Too many. Raise “Least recordings” or “Least support”, or lower “Pattern size”.');
});

test('long names that differ only in the middle or at the end are told apart', async () => {
  const names = ['north', 'south'].flatMap((wing) =>
    [1, 2].map((door) => `binary_sensor.second_floor_${wing}_corridor_contact_door_${door}`),
  );
  const page = await open('mining', PHONE);
  await useFile(
    page,
    'home.csv',
    ['action,start,end', ...names.map((name, at) => `${name},${at},${at + 2}`)].join('\n'),
  );
  const lanes = await part(page, 'instances').locator('svg text', { hasText: '…' }).allTextContents();
  expect(new Set(lanes).size).toBe(4);
});

test('a link wins over saved settings, hides controls, and is what Reset goes back to', async () => {
  const teacher = await open('intervals/support');
  await slide(teacher, 'Window width', 2);
  await press(teacher, 'Share');
  for (const name of ['Pattern: music … dance', 'The other labs', 'Your data'])
    await teacher.getByRole('checkbox', { name }).uncheck();
  await expectAccessible(teacher);
  await press(teacher, 'Close');
  const link = await linkOf(teacher);

  const pupil = await open('intervals/support?intervals.window=11&intervals.relation=before');
  await reload(pupil);
  await pupil.goto(appUrl);
  expect(await windowOf(pupil)).toBe('11 min');
  await pupil.goto(link);
  expect(await textOf(pupil, 'support')).toBe((17 / 30).toFixed(3));
  expect(await part(pupil, 'intervals.relation').count()).toBe(0);
  expect(await pupil.getByRole('button', { name: /Mining|Your data/ }).count()).toBe(0);

  await slide(pupil, 'Window width', 3);
  await reload(pupil);
  expect(await windowOf(pupil)).toBe('9 min');
  await press(pupil, 'Reset');
  expect(await windowOf(pupil)).toBe('6 min');
});

test('a damaged link opens on the defaults', async () => {
  const page = await open(
    'intervals/support?intervals.window=1e9&intervals.party=[[5,1]]&intervals.relation=%&page.hidden=3&x=1',
  );
  expect(await textOf(page, 'support')).toBe((13 / 28).toFixed(3));
});

test('a saved lesson opens elsewhere with its data and settings', async () => {
  const teacher = await open('mining/patterns?mining.size=2');
  await useBirds(teacher);
  const expected = await textOf(teacher, 'list');
  await press(teacher, 'Share');
  writeFileSync(scratch('lesson.html'), await savedBy(teacher, () => press(teacher, 'Save as one HTML file')));

  const pupil = await open(pathToFileURL(scratch('lesson.html')).href);
  expect(await textOf(pupil, 'list')).toBe(expected);
  await slide(pupil, 'Pattern size', -1);
  await press(pupil, 'Reset');
  expect(await textOf(pupil, 'list')).toBe(expected);

  // Files that are not in use stay behind.
  await press(pupil, 'Your data');
  await press(pupil, 'Back to the examples');
  await press(pupil, 'Share');
  expect(String(await savedBy(pupil, () => press(pupil, 'Save as one HTML file')))).not.toContain('birds.csv');
});

test('the page works where the browser stores nothing', async () => {
  const page = await open('intervals');
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
  });
  await reload(page);
  expect(await textOf(page, 'not-stored')).toContain('gone after a reload');
  expect(await textOf(page, 'pair')).toContain('music overlaps dance');
});
