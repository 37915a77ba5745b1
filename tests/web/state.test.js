// The lesson never changes, and the pupil's work lies over it: Remove, Share, Reset, links, tabs and reloads.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { projectPath, scratchFolder } from '../npm/support/cli.js';
import {
  appUrl,
  drop,
  everythingStored,
  expectAccessible,
  linkOf,
  newTab,
  part,
  press,
  reload,
  saveLesson,
  settled,
  slide,
  textOf,
  useApp,
  useFile,
  visit,
} from './support/browser.js';
import { barOf, diary, editBar, roundsOf, teach } from './support/work.js';

const open = useApp(['--use-fake-ui-for-media-stream', '--use-fake-device-for-media-stream']);
const scratch = scratchFolder();

/** All that is stored, but for the screens that were last open. */
const storedWork = async (page) => (await everythingStored(page)).filter((line) => !/^\S+ \w*\/bookmark /.test(line));

/** What is stored of the work that a tab shows. */
async function workOnScreen(page) {
  const sheet = await page.evaluate(() => history.state.sheet);
  return (await storedWork(page)).filter((line) => line.split(' ')[1].startsWith(`${sheet}/`));
}

const lessonIn = ({ text }) => JSON.parse(text.match(/<script id="lesson" [^>]*>(.*?)<\/script>/s)[1]);

test('Remove leaves nothing, in any tab or in the store of any lesson file', async () => {
  const page = await open('training/why');
  const inFile = await newTab(page, (await saveLesson(page, scratch('empty.html'))).url);
  await useFile(inFile, 'other.csv', diary('Quentin'));
  await useFile(page, 'diary.csv', diary());
  await editBar(page);
  await visit(page, 'Card games', 'Teach');
  await page.getByRole('textbox', { name: 'Word 1' }).fill('zing');
  await teach(page, 'zing');
  await visit(page, 'CCTV', 'Video');
  await page.getByRole('radio', { name: 'Webcam' }).check();
  await press(page, 'Turn the webcam on');
  await page.getByRole('button', { name: /^Detector A/ }).press('ArrowRight');
  const before = String(await storedWork(page));
  for (const trace of ['diary.csv', 'other.csv', 'Zelda', 'zing', 'rounds', 'video.']) expect(before).toContain(trace);

  await press(page, 'Your data');
  await press(page, 'Remove from this device');
  await expect.poll(() => storedWork(page)).toEqual([]);
  await expect.poll(() => textOf(inFile, 'source')).toBe('Simulated kitchen');
  await inFile.close();
  await reload(page);
  expect(await storedWork(page)).toEqual([]);
});

test('Remove is offered where a teacher has hidden Your data', async () => {
  const page = await open('cards/teach?page.hidden=["data"]');
  await teach(page, 'yes');
  await press(page, 'This device');
  await press(page, 'Remove from this device');
  await expect.poll(() => storedWork(page)).toEqual([]);
  expect(await roundsOf(page)).toBe(0);
});

test('a lesson file says what it holds, and holds nothing of files that were put aside', async () => {
  const page = await open('training/why');
  await useFile(page, 'diary.csv', diary());
  await editBar(page);
  await press(page, 'Share');
  expect(await textOf(page, 'holds')).toBe('Whoever gets it can read diary.csv and your work in Training.');
  await press(page, 'Close');
  expect(await linkOf(page)).toBe(`${appUrl}#training/why?lesson`);

  await press(page, 'Your data');
  await press(page, 'Back to the examples');
  const file = await saveLesson(page, scratch('examples.html'));
  expect(file.text).not.toMatch(/Zelda|flossing|yodelling|diary\.csv/);
  expect(lessonIn(file).work).toEqual({});
});

test('Reset in a lesson file gives exactly the lesson, and can be taken back', async () => {
  const teacher = await open('training/why');
  await useFile(teacher, 'diary.csv', diary());
  await editBar(teacher);
  const taught = await barOf(teacher);

  const pupil = await open((await saveLesson(teacher, scratch('edits.html'))).url);
  await press(pupil, 'Undo edits');
  expect(await barOf(pupil)).not.toBe(taught);
  await useFile(pupil, 'mine.csv', diary('Quentin'));
  await visit(pupil, 'Card games', 'Teach');
  await teach(pupil, 'yes', 'no');
  await press(pupil, 'Reset');
  expect(await barOf(pupil)).toBe(taught);
  expect(await textOf(pupil, 'source')).toBe('diary.csv');
  await expect.poll(() => workOnScreen(pupil)).toEqual([]);

  await press(pupil, 'Bring it back');
  await expect.poll(() => roundsOf(pupil)).toBe(2);
  await visit(pupil, 'Training');
  expect(await textOf(pupil, 'source')).toBe('mine.csv');
});

test('a link opens on its own screen, and earlier work is kept', async () => {
  const page = await open('cards/teach');
  await teach(page, 'yes', 'no');
  const linked = await newTab(page, await linkOf(page));
  expect(await roundsOf(linked)).toBe(0);
  expect(await roundsOf(await newTab(page))).toBe(2);
  await teach(linked, 'yes');
  await press(linked, 'Go back to it');
  await expect.poll(() => roundsOf(linked)).toBe(2);
  await press(linked, 'Your data');
  await linked.getByRole('dialog').getByRole('button', { name: 'Go back to it' }).click();
  await expect.poll(() => roundsOf(linked)).toBe(1);
});

/** The rows of Your data that offer earlier work. It leaves the dialog open. */
async function earlierWork(page) {
  await press(page, 'Your data');
  return page
    .getByRole('dialog')
    .getByRole('listitem')
    .filter({ has: page.getByRole('button', { name: /back/ }) });
}

const takeBack = async (page, hasText) => (await earlierWork(page)).filter({ hasText }).getByRole('button').click();

test('Bring it back sets aside the work that was done since Reset, and leaves other labs alone', async () => {
  const page = await open('cards/teach');
  await teach(page, 'yes', 'no');
  await press(page, 'Reset');
  await teach(page, 'yes', 'yes', 'no');
  await visit(page, 'Intervals');
  await slide(page, 'Move dance', 2);
  await press(page, 'Bring it back');
  await expect.poll(() => roundsOf(page)).toBe(2);
  await visit(page, 'Intervals');
  expect(await textOf(page, 'pair')).toContain('music meets dance');
  expect(await textOf(page, 'set-aside')).toContain('is kept');
  await press(page, 'Bring it back');
  await expect.poll(() => roundsOf(page)).toBe(3);
});

test('what Reset set aside outlasts a reload and the next Reset, and is offered in another tab', async () => {
  const page = await open('cards/teach');
  await teach(page, 'yes', 'no');
  await press(page, 'Reset');
  await reload(page);
  expect([await roundsOf(page), await part(page, 'set-aside').count()]).toEqual([0, 1]);
  await visit(page, 'Intervals');
  await slide(page, 'Move dance', 2);
  const found = await textOf(page, 'found');
  await press(page, 'Reset');
  expect(await textOf(page, 'found')).not.toBe(found);

  const other = await newTab(page);
  await press(other, 'Bring it back');
  await takeBack(other, 'Card games');
  await expect.poll(() => roundsOf(other)).toBe(2);
  expect(await textOf(page, 'found')).toBe(found);
  await press(other, 'Reset');
  await press(other, 'Dismiss');
  await reload(other);
  expect([await part(other, 'set-aside').count(), await (await earlierWork(other)).count()]).toEqual([0, 1]);
  await press(other, 'Remove from this device');
  await expect.poll(() => storedWork(other)).toEqual([]);
});

const teamDiary = () => diary().replaceAll('\n', ',blue\n').replace(',blue', ',team');

test('edits outlast choosing the same file again, and a role that leaves the bars as they are', async () => {
  const page = await open('training/why');
  const content = teamDiary();
  await useFile(page, 'diary.csv', content);
  await editBar(page);
  const edited = await barOf(page);
  await useFile(page, 'diary.csv', content);
  expect(await barOf(page)).toBe(edited);
  await press(page, 'Your data');
  await page.getByRole('combobox', { name: 'Role of team' }).selectOption('Not used');
  await press(page, 'Use this data');
  expect([await barOf(page), await part(page, 'set-aside').count()]).toEqual([edited, 0]);
});

test('edits that other data would not fit are set aside, and come back with their own', async () => {
  const page = await open('training/why');
  const content = teamDiary();
  await useFile(page, 'diary.csv', content);
  await editBar(page);
  const edited = await barOf(page);
  await press(page, 'Your data');
  await page.getByRole('combobox', { name: 'Role of team' }).selectOption('Recording');
  await press(page, 'Use this data');
  expect(await textOf(page, 'answer')).not.toMatch(/edit/i);
  await press(page, 'Bring it back');
  expect(await barOf(page)).toBe(edited);

  await useFile(page, 'other.csv', diary('Quentin'));
  expect((await saveLesson(page, scratch('other.html'))).text).not.toMatch(/Zelda|diary\.csv/);
  await useFile(page, 'diary (1).csv', content);
  expect(await barOf(page)).toBe(edited);
});

test('an address that names only a screen keeps the work, and the controls that the pupil moved', async () => {
  const page = await open('intervals/relations?intervals.window=12');
  await slide(page, 'Move dance', 2);
  const found = await textOf(page, 'found');
  await page.goto(`${appUrl}#intervals/support`);
  expect(await textOf(page, 'support')).toBe('0.464');
  await page.goto(`${appUrl}#intervals/relations`);
  await reload(page);
  for (const tab of [page, await newTab(page, `${appUrl}#intervals/relations`)]) {
    expect([await textOf(tab, 'found'), await part(tab, 'set-aside').count()]).toEqual([found, 0]);
    expect(await textOf(tab, 'pair')).toContain('music meets dance');
  }
});

test('each piece of earlier work says its labs, its data, why it left and when', async () => {
  const page = await open('training/why');
  await editBar(page);
  await press(page, 'Reset');
  await useFile(page, 'diary.csv', diary());
  await editBar(page);
  await useFile(page, 'other.csv', diary('Quentin'));
  await visit(page, 'Card games', 'Teach');
  await teach(page, 'yes');
  await page.goto(`${appUrl}#mining/patterns?mining.size=2`);
  const rows = await (await earlierWork(page)).allInnerTexts();
  expect(rows.map((row) => row.replace(/\s+/g, ' ').replace(/\w+ \d+, \d{4}, \d+:\d\d:\d\d [AP]M/, 'TIME'))).toEqual([
    'Card games, with other.csv Left on Card games: Teach, TIME Go back to it',
    'Training, with diary.csv Set aside for other data, TIME Bring it back',
    'Training, with the examples Set aside by Reset, TIME Bring it back',
  ]);
  expect(await page.locator('.drop-zone strong').innerText()).toBe('other.csv');
  await expectAccessible(page);
});

test('a video that is chosen under Your data is told where to go', async () => {
  const page = await open('mining/patterns');
  await press(page, 'Your data');
  const buffer = readFileSync(projectPath('tests/web/fixtures/crossing.webm'));
  await page.locator('input[type=file]').setInputFiles({ name: 'corridor.webm', mimeType: 'video/webm', buffer });
  expect(await page.getByRole('alert').innerText()).toMatch(/^corridor\.webm: .*CCTV.*Video or Follow/);
  // Browsers know no type for some kinds of video.
  await drop(page, 'corridor.mkv', 'film');
  await page.getByRole('radio', { name: 'Video', checked: true }).waitFor();
  expect(await page.getByRole('dialog').count()).toBe(0);
});

test('a picked pattern, a level and dealt cards go into a link and a file', async () => {
  const teacher = await open('mining/patterns');
  await part(teacher, 'list').getByRole('button').nth(3).click();
  await visit(teacher, 'Mining', 'Levels');
  await press(teacher, 'Step back');
  await visit(teacher, 'Card games', 'Play');
  await part(teacher, 'hand').getByRole('button', { name: 'green triangle' }).click();

  async function shown(page) {
    await settled(page);
    const cards = await page.locator('.place .playing-card').evaluateAll((all) => all.map((card) => card.ariaLabel));
    await visit(page, 'Mining');
    const pattern = await part(page, 'list').getByRole('button').nth(3).getAttribute('aria-pressed');
    await visit(page, 'Mining', 'Levels');
    return [cards, pattern, await part(page, 'funnel').locator('[aria-pressed="true"] .level-name b').innerText()];
  }
  for (const url of [await linkOf(teacher), (await saveLesson(teacher, scratch('picks.html'))).url]) {
    expect(await shown(await open(url))).toEqual([['green triangle'], 'true', '1 action']);
  }
});

test('an edit outlasts edits and Undo on another recording, and Reset in another lab', async () => {
  const page = await open('training/why');
  await useFile(page, 'diary.csv', diary());
  const choose = (index) => page.getByRole('combobox', { name: 'Recording' }).selectOption({ index });
  await choose(2);
  const original = await barOf(page);
  await editBar(page);
  const edited = await barOf(page);
  expect(edited).not.toBe(original);

  await choose(3);
  await settled(page);
  await page.getByRole('button', { name: 'Undo edits' }).click({ force: true });
  await editBar(page);
  await choose(2);
  await visit(page, 'Mining');
  await press(page, 'Reset');
  await visit(page, 'Training', 'Why');
  expect(await barOf(page)).toBe(edited);

  await press(page, 'Reset');
  expect(await barOf(page)).toBe(original);
  await expect.poll(async () => String(await workOnScreen(page))).not.toContain('training.');
  expect(await textOf(page, 'source')).toBe('diary.csv');
});

test('ticks and sightings outlast a visit to another screen, and a reload', async () => {
  const page = await open('intervals/relations?video.speed=4');
  for (let moves = 0; moves < 3; moves++) await slide(page, 'Move dance', 1);
  expect(await textOf(page, 'found')).toContain('3 of 13');
  await visit(page, 'CCTV', 'Video');
  await press(page, 'Run');
  await page.getByText(/right of [2-9] predictions/).waitFor();
  await press(page, 'Pause');
  const score = await textOf(page, 'running-score');
  await visit(page, 'CCTV', 'Predict');
  await visit(page, 'CCTV', 'Video');
  expect(await textOf(page, 'running-score')).toBe(score);
  await reload(page);
  expect(await textOf(page, 'running-score')).toBe(score);
  await visit(page, 'Intervals');
  expect(await textOf(page, 'found')).toContain('3 of 13');
});

test('rounds that are taught in two tabs add up', async () => {
  const first = await open();
  await visit(first, 'Card games', 'Teach');
  const second = await newTab(first);
  await visit(second, 'Card games', 'Teach');
  for (const [done, tab] of [first, second, first].entries()) {
    await expect.poll(() => roundsOf(tab)).toBe(done);
    await teach(tab, 'yes');
  }
  await reload(second);
  expect(await roundsOf(second)).toBe(3);
});

test('when storage is full it says so, and the old file is still read in its own way', async () => {
  const page = await open('mining/patterns');
  await useFile(page, 'diary.csv', diary());
  const before = await textOf(page, 'list');
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value?.files) throw new DOMException('Full', 'QuotaExceededError');
      return put.call(this, value, key);
    };
  });
  await useFile(page, 'large.csv', 'action,start,end\nsing,1,2\nfly,3,9\n');
  expect(await textOf(page, 'not-stored')).toContain('gone after a reload');
  expect(await textOf(page, 'source')).toBe('large.csv');
  await reload(page);
  expect([await textOf(page, 'source'), await textOf(page, 'list')]).toEqual(['diary.csv', before]);
});

test('Back returns to the screen before, and undoes nothing', async () => {
  const page = await open('intervals/support');
  await visit(page, 'Intervals', 'Relations');
  await slide(page, 'Move dance', 2);
  await page.goBack();
  expect(await textOf(page, 'support')).toBe('0.464');
  await page.goForward();
  expect(await textOf(page, 'pair')).toContain('music meets dance');
});

test('a failure stays on its own screen, and Reset mends it', async () => {
  const page = await open('intervals/relations');
  await page.evaluate(() => {
    const sound = Number.prototype.toLocaleString;
    Number.prototype.toLocaleString = () => {
      Number.prototype.toLocaleString = sound;
      throw new Error('Broken');
    };
  });
  await visit(page, 'Intervals', 'Support');
  expect(await page.getByRole('alert').innerText()).toContain('could not be shown (Broken)');
  await press(page, 'Reset');
  expect(await textOf(page, 'support')).toBe('0.464');
  await visit(page, 'Intervals', 'Relations');
  expect([await page.getByRole('alert').count(), await page.locator('.workbench').count()]).toEqual([0, 1]);
});

// Release 0.1.0 wrote these, after three rounds of Teach and an edit to the sixth recording of a diary.
const released = JSON.parse(readFileSync(projectPath('tests/web/fixtures/0.1.0.json'), 'utf8'));

async function expectReleasedWork(page) {
  const [{ end }] = Object.values(released.stored['training.edits'].edits);
  expect(await barOf(page)).toContain(`to ${end}`);
  expect(await textOf(page, 'source')).toBe('diary.csv');
  await visit(page, 'Card games', 'Teach');
  const words = part(page, 'rounds').getByRole('combobox');
  expect(await words.evaluateAll((all) => all.map((list) => list.selectedOptions[0].text))).toEqual([
    'zing',
    'no',
    'zing',
  ]);
  expect(await linkOf(page)).toContain('mining.size=2');
}

test('work that 0.1.0 stored opens', async () => {
  const page = await open();
  await page.evaluate(
    async ({ files, ...others }) => {
      const request = indexedDB.open('tempolearn');
      await new Promise((resolve) => request.addEventListener('success', resolve));
      const store = request.result.transaction('kept', 'readwrite').objectStore('kept');
      const values = { ...others, files: files.map(({ name, text }) => new File([text], name)) };
      for (const [key, value] of Object.entries(values)) store.put(value, key);
      await new Promise((resolve) => store.transaction.addEventListener('complete', resolve));
    },
    { ...released.stored, 'video.motion': { rows: [{ action: 'A', start: 0, end: 1 }], hits: [] } },
  );
  await (await newTab(page)).close();
  const later = await newTab(page);
  expect(await later.locator('html').getAttribute('data-theme')).toBe('dark');
  await expectReleasedWork(later);
  await visit(later, 'CCTV', 'Video');
  for (const name of ['Video', 'Webcam']) {
    await later.getByRole('radio', { name }).check();
    expect(await textOf(later, 'rules')).toContain('It has 1 of the 6');
  }
});

test('a lesson and a link that 0.1.0 wrote open', async () => {
  const lesson = `<script id="lesson" type="application/json">${JSON.stringify(released.lesson)}</script>`;
  writeFileSync(scratch('old.html'), `${readFileSync(new URL(appUrl), 'utf8')}${lesson}`);
  await expectReleasedWork(await open(pathToFileURL(scratch('old.html')).href));
  const linked = await open('intervals/support?intervals.window=12&page.hidden=%5B%22intervals.relation%22%5D');
  expect([await textOf(linked, 'support'), await part(linked, 'intervals.relation').count()]).toEqual(['0.806', 0]);
});
