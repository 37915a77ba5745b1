import { writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { intervalsToCsv, loadModel, read, simulate } from 'tempolearn';
import { expect, test } from 'vitest';
import { scratchFolder } from '../npm/support/cli.js';
import {
  appUrl,
  drop,
  expectAccessible,
  exported,
  linkOf,
  part,
  press,
  reload,
  runCopiedCode,
  settled,
  slide,
  textOf,
  useApp,
  useFile,
} from './support/browser.js';
import { expectCodeToAgree, hitRates, shownRules } from './support/rules.js';
import { roundsOf, teach } from './support/work.js';

const open = useApp();
const scratch = scratchFolder();

const onTable = (page) =>
  page.locator('.place .playing-card').evaluateAll((cards) => cards.map((card) => card.ariaLabel));

async function lay(page, card) {
  await part(page, 'hand').getByRole('button', { name: card, exact: true }).click();
  return textOf(page, 'word');
}

function unoWord([first, second]) {
  const [colours, shapes] = [0, 1].map((at) => first.split(' ')[at] === second.split(' ')[at]);
  return colours ? (shapes ? 'same' : 'colour') : shapes ? 'shape' : 'nothing';
}

test('the table shows the simulated game, and which rounds were spoilt', async () => {
  const page = await open('cards/watch?cards.noise=0.5&cards.rounds=20&cards.speed=4');
  await press(page, 'Run');
  await expect.poll(() => part(page, 'rounds').getByRole('listitem').count(), { timeout: 30_000 }).toBeGreaterThan(6);
  await press(page, 'Back to the start');
  expect(await onTable(page)).toEqual([]);

  const step = page.getByRole('button', { name: 'Step', exact: true });
  await step.focus();
  while (await step.isEnabled()) await page.keyboard.press('Enter');
  const rounds = await part(page, 'rounds')
    .getByRole('listitem')
    .evaluateAll((items) =>
      items.map((item) => ({
        cards: [...item.querySelectorAll('svg')].map(({ ariaLabel }) => ariaLabel.split(',')[0]),
        word: item.querySelector('b').textContent,
      })),
    );
  expect(rounds).toHaveLength(20);
  expect(rounds.some(({ word }) => word.endsWith('(a slip)'))).toBe(true);
  for (const { cards, word } of rounds) expect(word.split(' ')[0] === unoWord(cards)).toBe(!word.endsWith('(a slip)'));

  const { intervals } = await simulate('uno', { rounds: 20, noise: 0.5 });
  expect(await page.locator('.rounds .missed').count()).toBe(
    40 - intervals.filter(({ action }) => action === 'card').length,
  );
  expect(String(await exported(page, 'stream.csv'))).toBe(intervalsToCsv(intervals));
  expect(await runCopiedCode(page)).toBe(intervalsToCsv(intervals));
});

test('rules evolve until they are exact, and stay so with noise', async () => {
  const page = await open('cards/evolve');
  expect((await hitRates(page)).rules).toBe(100);
  expect((await shownRules(page)).length).toBeLessThan(8);
  expect(await textOf(page, 'population')).toContain('None has anything to add');
  expect(await textOf(page, 'family')).not.toContain('the rules’ fitness is 0.00');
  await expectCodeToAgree(page);
  const model = await loadModel(String(await exported(page, 'rules.json')));
  expect(model.rules.map(({ text }) => text)).toEqual(await shownRules(page));

  await press(page, 'Back to the start');
  expect(await textOf(page, 'population')).toContain('Generation 0');
  expect((await hitRates(page)).rules).toBeLessThan(100);
  await press(page, 'Run');
  await page.getByRole('heading', { name: /^Generation [2-9]/ }).waitFor();
  await press(page, 'Skip to the end');

  await slide(page, 'Spoilt rounds', 4);
  expect((await hitRates(page)).rules).toBe(100);
  const compares = (await shownRules(page)).findIndex((text) => /(same|differ in) colour/.test(text));
  await page.getByRole('radio', { name: 'Trees' }).check();
  expect(String(await exported(page, `rule-${compares + 1}.svg`))).toMatch(/>\w\.colour [=≠] \w\.colour</);
  await expectAccessible(page);
  await page.getByRole('radio', { name: 'Table' }).check();
  expect(await textOf(page, 'rules')).toMatch(/Rule \d \d+ speech "\w+" \d\d% speech/);
  await expectAccessible(page);

  await slide(page, 'Spoilt rounds', -4);
  await slide(page, 'Rounds to learn from', -4);
  expect((await hitRates(page)).rules).toBeLessThan(100);
});

const candidatesOf = async (page) =>
  Papa.parse(String(await exported(page, 'candidates.csv')).trim(), { header: true }).data;

test('the first candidates are random, and a child stands beside its parents with the change marked', async () => {
  const page = await open('cards/evolve?cards.generation=0');
  const first = await candidatesOf(page);
  expect(first).toHaveLength(60);
  expect(new Set(first.map(({ variation }) => variation))).toEqual(new Set(['random']));
  expect(await part(page, 'parent').count()).toBe(0);
  expect(await textOf(page, 'population')).toMatch(/\d+ of these 60 would help/);

  await press(page, 'Step');
  await press(page, 'Step');
  const bars = await page.locator('svg.population').boundingBox();
  await page.mouse.click(bars.x + bars.width - 1, bars.y + 20);
  const families = await part(page, 'family').evaluate(async (card) => {
    const words = (selector) => [...card.querySelectorAll(selector)].map(({ textContent }) => textContent);
    const all = [];
    for (let place = 0; place < 60; place++) {
      const [parent, donor, child] = ['parent', 'donor', 'child'].map((role) => words(`.${role} :is(span, ins, del)`));
      const marks = { lost: words('.parent del'), given: words('.donor ins'), gained: words('.child ins') };
      all.push({ title: words('h2')[0], parent, donor, child, ...marks });
      card.querySelector('button').click();
      await new Promise((resolve) => setTimeout(resolve));
    }
    return all;
  });
  const children = families.filter(({ title }) => /^(Crossover|Mutation: a test)/.test(title));
  expect(new Set(children.map(({ title }) => title.split(':')[0]))).toEqual(new Set(['Crossover', 'Mutation']));
  for (const { title, parent, child, lost, given, gained } of children) {
    expect(gained).toEqual(child.filter((test) => !parent.includes(test)));
    expect(lost).toEqual(parent.filter((test) => !child.includes(test)));
    expect(gained.length + lost.length).toBeGreaterThan(0);
    if (title.startsWith('Crossover')) expect(given, JSON.stringify(child)).toHaveLength(gained.length);
  }
  await expectAccessible(page);
});

test('a larger population is fitter sooner, and keener selection picks fitter parents', async () => {
  const page = await open();
  async function meanOverSearches(settings, measure) {
    let sum = 0;
    for (const search of [1, 2, 3]) {
      await page.goto(`${appUrl}#cards/evolve?cards.restarts=${search}&${settings}`);
      await settled(page);
      sum += await measure();
    }
    return sum / 3;
  }
  const fitness = async () => Number((await textOf(page, 'fitness')).match(/Best: (\d\.\d+)/)[1]);
  const [few, many] = [
    await meanOverSearches('cards.generation=3&cards.population=4', fitness),
    await meanOverSearches('cards.generation=3&cards.population=200', fitness),
  ];
  expect(many - few).toBeGreaterThan(0.1);

  // From 0, the least fit, to 1.
  const placeOfParents = () =>
    page.locator('svg.population').evaluate((svg) => {
      const places = [...svg.querySelectorAll('circle')].map(({ cx }) => cx.baseVal.value / svg.clientWidth);
      return places.reduce((sum, place) => sum + place) / places.length;
    });
  const [byLot, keen] = [
    await meanOverSearches('cards.generation=0&cards.tournament=1', placeOfParents),
    await meanOverSearches('cards.generation=0&cards.tournament=20', placeOfParents),
  ];
  expect(keen).toBeGreaterThan(byLot);
});

test('without selection the paper’s rules hardly evolve, which shows beside the run before', async () => {
  const page = await open('cards/evolve?cards.chooser=paper');
  const { rules: selected } = await hitRates(page);
  await slide(page, 'Selection', -2);
  expect(await textOf(page, 'test')).toContain(`The run before ${selected}%`);
  expect((await hitRates(page)).rules).toBeLessThan(selected - 10);
  const heights = await page.locator('svg.population').evaluate((svg) => {
    const bars = [...svg.querySelectorAll('.members rect')].map((bar) => bar.getBoundingClientRect().height);
    return { tallest: Math.max(...bars), before: svg.querySelector('.before').getBoundingClientRect().height };
  });
  expect(heights.tallest).toBeLessThan(heights.before / 2);
});

test('a paused generation of any search has its own rules: on the screen, exported, shared and played', async () => {
  const page = await open('cards/evolve');
  const [, peak] = (await textOf(page, 'fitness')).match(/Best: (.+?\d)\. /);
  await slide(page, 'Search', 1);
  expect(await textOf(page, 'fitness')).toContain(`The run before: ${peak}`);
  const finished = await shownRules(page);
  await press(page, 'Back to the start');
  expect((await hitRates(page)).rules).toBe((await hitRates(page)).guessing);
  await press(page, 'Step');
  const paused = await shownRules(page);
  expect(paused).not.toEqual(finished);
  await expectCodeToAgree(page);
  expect(
    String(await exported(page, 'fitness.csv'))
      .trim()
      .split('\n'),
  ).toHaveLength(3);
  expect(String(await exported(page, 'how-often-is-it-right.svg'))).toContain('Markov chain');
  expect(await shownRules(await open(await linkOf(page)))).toEqual(paused);

  const savedRules = async () =>
    (await loadModel(String(await exported(page, 'rules.json')))).rules.map(({ text }) => text);
  expect(await savedRules()).toEqual(paused);
  await press(page, 'Play');
  expect(await textOf(page, 'score')).toContain('With generation 1');
  expect(await savedRules()).toEqual(paused);
  await press(page, 'Use the finished rules');
  await settled(page);
  expect(await savedRules()).toEqual(finished);
});

test('the paper’s table has no empty row, and its list no rule that never fires', async () => {
  const page = await open('cards/evolve?cards.chooser=paper&cards.population=20&cards.restarts=3');
  await expectCodeToAgree(page);
  const records = await part(page, 'rules').locator('.rule-list .note').allTextContents();
  expect(records.filter((record) => record.endsWith(' of 0'))).toEqual([]);
  await page.getByRole('radio', { name: 'Table' }).check();
  const rows = await page.locator('.chooser-table tbody tr').allInnerTexts();
  expect(rows.filter((row) => !row.includes('%'))).toEqual([]);
  const named = await page.locator('.chooser-table tbody th').allTextContents();
  expect(Math.max(...named.join(' ').match(/\d+/g))).toBeLessThanOrEqual(records.length);
});

test('a long evolution can be stopped, and a short one runs after it', async () => {
  const page = await open('cards/evolve?cards.game=snap&cards.restarts=4');
  await page.getByRole('radio', { name: 'Paper', exact: true }).check();
  await page.getByRole('slider', { name: 'Population' }).press('End');
  await press(page, 'Stop');
  expect(await page.getByRole('status').innerText()).toContain('Stopped');
  expect(await textOf(page, 'rules')).toContain('The best rules so far');
  await press(page, 'Reset');
  expect(await textOf(page, 'rules')).toContain('The rules it settled on');
});

test('it calls the word for any pair, and is silent mid-deal only if it has learnt to be', async () => {
  const page = await open('cards/play');
  expect(await textOf(page, 'word')).toBe(unoWord(await onTable(page)));
  for (const second of ['red circle', 'red square', 'blue circle', 'green triangle']) {
    expect(await lay(page, 'red circle')).toBe('silent');
    expect(await lay(page, second)).toBe(unoWord(['red circle', second]));
  }
  expect(await runCopiedCode(page)).toMatch(/^speech "nothing" 0\.9/);
  expect(await textOf(page, 'running-score')).toBe('100% 5 right of 5 predictions');
  expect(await part(page, 'table').getByRole('img', { name: 'right' }).count()).toBe(1);
  expect(String(await exported(page, 'calls.csv'))).toContain('red circle + blue circle,shape,shape');
  expect(String(await exported(page, 'what-it-thinks-comes-next.svg'))).toContain('keep quiet');
  await press(page, 'Clear the table');
  expect(await textOf(page, 'word')).toBe('play');

  await page.getByRole('checkbox', { name: 'Learn when to be silent' }).uncheck();
  await press(page, 'Start a new score');
  expect(await lay(page, 'red circle')).toMatch(/^\w+ should keep quiet$/);
  expect(await part(page, 'table').getByRole('img', { name: 'wrong' }).count()).toBe(1);
  expect(await textOf(page, 'running-score')).toBe('0% 0 right of 1 prediction');
});

/** Gives the secret rule's word for the cards on the table, and returns whether the computer had guessed it. */
async function answer(page, wordFor) {
  const guess = await textOf(page, 'word');
  const cards = (await onTable(page)).map((name) => name.split(' '));
  const word = wordFor(...cards.map(([colour, number]) => ({ colour, number: Number(number) })));
  await press(page, word);
  return guess.startsWith(`${word}?`);
}

test('a secret rule is worked out within ten rounds, after a mistake has been undone', async () => {
  const page = await open('cards/teach');
  const secret = (first, second) => (first.colour === second.colour ? 'yes' : 'no');
  for (let round = 0; round < 4; round++) await answer(page, secret);
  const cards = await onTable(page);
  await answer(page, (...pair) => (secret(...pair) === 'yes' ? 'no' : 'yes'));
  await press(page, 'Undo');
  expect(await onTable(page)).toEqual(cards);
  for (let round = 4; round < 10; round++) await answer(page, secret);

  const theory = await shownRules(page);
  expect(theory).toEqual([
    expect.stringMatching(/(same|differ in) colour/),
    expect.stringMatching(/^Otherwise, expect/),
  ]);
  expect((await runCopiedCode(page)).trim().split('\n')).toEqual(theory);
  expect((await read(await exported(page, 'stream.csv'))).intervals).toHaveLength(30);
  await expectAccessible(page);

  await press(page, 'New secret rule');
  await reload(page);
  expect(await shownRules(page)).toEqual([]);
  await press(page, 'Undo');
  expect(await shownRules(page)).toEqual(theory);
  for (const [suit, guess] of [
    ['diamonds', 'yes?'],
    ['spades', 'no?'],
  ]) {
    await page.getByRole('combobox', { name: 'Suit of the first card' }).selectOption({ label: 'hearts' });
    await page.getByRole('combobox', { name: 'Suit of the second card' }).selectOption({ label: suit });
    expect(await textOf(page, 'word')).toContain(guess);
  }
});

const taughtWords = (page) =>
  part(page, 'rounds')
    .getByRole('combobox')
    .evaluateAll((all) => all.map(({ selectedOptions }) => selectedOptions[0].text).reverse());

test('a double click teaches one round, and a round or a word can be corrected, removed and brought back', async () => {
  const page = await open('cards/teach');
  await press(page, 'Export');
  expect(await page.getByRole('dialog').innerText()).toContain('nothing to export yet');
  await press(page, 'Close');
  await page.getByRole('button', { name: 'yes', exact: true }).dblclick();
  await settled(page);
  expect(await roundsOf(page)).toBe(1);
  await press(page, 'Add a word');
  await teach(page, 'no', 'maybe', 'no', 'maybe');

  await page.getByRole('combobox', { name: 'Word of round 4' }).selectOption({ label: 'yes' });
  await page.getByRole('button', { name: 'Remove round 5' }).dblclick();
  expect(await taughtWords(page)).toEqual(['yes', 'no', 'maybe', 'yes']);
  await press(page, 'Remove “no” and its rounds');
  await page.getByRole('textbox', { name: 'Word 2' }).fill('perhaps');
  await reload(page);
  expect(await taughtWords(page)).toEqual(['yes', 'perhaps', 'yes']);
  const { intervals } = await read(await exported(page, 'stream.csv'));
  expect(intervals.flatMap(({ attributes }) => attributes.word ?? [])).toEqual(['yes', 'perhaps', 'yes']);

  await press(page, 'Undo');
  expect(await taughtWords(page)).toEqual(['yes', 'no', 'maybe', 'yes']);
  await expectAccessible(page);
});

test('a rule about numbers is worked out within fifteen rounds, three of them picked, in words of the class’s own', async () => {
  const page = await open('cards/teach');
  await page.getByRole('textbox', { name: 'Word 1' }).fill('<img src=x>');
  await page.getByRole('textbox', { name: 'Word 2' }).fill('__proto__');
  const secret = (first, second) => (second.number > first.number ? '<img src=x>' : '__proto__');
  for (let round = 0; round < 12; round++) await answer(page, secret);
  // In the rounds that are dealt, the second card is higher exactly when it is above 7. These tell the two apart.
  for (const numbers of ['2 4', '10 8', '4 5']) {
    for (const [at, label] of numbers.split(' ').entries())
      await page
        .getByRole('combobox', { name: /^Number of/ })
        .nth(at)
        .selectOption({ label });
    await answer(page, secret);
  }
  for (let round = 0; round < 8; round++) expect(await answer(page, secret)).toBe(true);
  expect(await textOf(page, 'rules')).toContain('Is this your rule?');
  expect(await page.locator('img').count()).toBe(0);
});

test('a dropped game with other names is watched, learnt and played', async () => {
  const renamed = { speech: 'call', card: 'tile', blank: 'pause' };
  const csv = intervalsToCsv(await simulate('snap', { rounds: 60 }))
    .replace(/^(speech|card|blank)/gm, (action) => renamed[action])
    .replace('colour', 'picture')
    .replace(/red|green|blue/g, (colour) => ({ red: 'fox', green: 'owl', blue: 'bee' })[colour]);
  const page = await open('cards/watch');
  await drop(page, 'animals.csv', csv);
  await press(page, 'Use this data');
  expect(await textOf(page, 'word')).toMatch(/^(equals|different)$/);

  await press(page, 'Evolve');
  expect((await hitRates(page)).rules).toBe(100);
  writeFileSync(scratch('animals.csv'), csv);
  await expectCodeToAgree(page, scratch());

  await press(page, 'Play');
  expect([await lay(page, 'fox'), await lay(page, 'fox')]).toEqual(['silent', 'equals']);
  expect([await lay(page, 'fox'), await lay(page, 'owl')]).toEqual(['silent', 'different']);
  await page.getByRole('combobox', { name: 'The action to predict' }).selectOption({ label: 'tile' });
  await settled(page);
  expect(await textOf(page, 'odds')).toMatch(/fox|owl|bee/);
});

const CYCLE = ['open', 'read', 'write', 'close'];
const cycles = (count, recordingOf) =>
  Array.from({ length: CYCLE.length * count }, (_, at) => {
    const [cycle, step] = [Math.floor(at / CYCLE.length), at % CYCLE.length];
    const start = 2 * (recordingOf ? step : at);
    return { recording: recordingOf?.(cycle), action: CYCLE[step], start, end: start + 1 };
  });

test.each([
  ['one plain recording', cycles(40)],
  ['many short recordings, of which whole ones are held out', cycles(40, (cycle) => `s${cycle}`)],
])('it learns when the picked action comes in %s', async (_, rows) => {
  const page = await open('cards/evolve');
  await useFile(page, 'plain.csv', intervalsToCsv(rows));
  await page.getByRole('combobox', { name: 'The action to predict' }).selectOption({ label: 'write' });
  for (let pass = 0; pass < 2; pass++) {
    const { rules, guessing } = await hitRates(page);
    expect([rules, guessing < 95]).toEqual([100, true]);
    expect((await shownRules(page)).join(' ')).not.toMatch(/Always/);
    await page.getByRole('checkbox', { name: 'Learn when to be silent' }).click();
  }
  const { intervals } = await read(await exported(page, 'stream.csv'));
  expect(intervals.filter(({ action }) => action === 'close')).toHaveLength(30);
  await press(page, 'Watch');
  expect(await textOf(page, 'rounds')).toContain('Evolve can still learn');
});
