// What must hold on every screen of every lab.
import { expect, test } from 'vitest';
import { appUrl, expectAccessible, PHONE, part, press, settled, textOf, useApp, useFile } from './support/browser.js';
import { diary } from './support/work.js';

const open = useApp();

const buttonsOf = (page, name) => page.getByRole('navigation', { name, exact: true }).getByRole('button').all();

test.each([
  ['an old projector', { viewport: { width: 1024, height: 768 } }],
  ['a phone, in the dark', { ...PHONE, colorScheme: 'dark' }],
])(
  'on %s every screen opens on an example, is accessible and fits',
  async (_, device) => {
    const page = await open('', device);
    const isProjector = !device.hasTouch;
    if (isProjector) await press(page, 'Projector mode');
    await expectAccessible(page);
    for (const lab of await buttonsOf(page, 'Labs')) {
      await lab.click();
      const screens = await buttonsOf(page, 'Screens of this lab');
      for (const screen of screens.length > 0 ? screens : [lab]) {
        await screen.click();
        await settled(page);
        const title = await page.title();
        expect(await page.getByRole('alert').allInnerTexts(), title).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), title).toBe(0);
        if (isProjector) expect(await page.evaluate(() => document.documentElement.scrollHeight), title).toBe(768);
        await expectAccessible(page);
      }
    }
  },
  400_000,
);

/** How many rows of pixels down the middle of an element are in sight, and not under anything else. */
const heightInSight = (element) => {
  const { left, width } = element.getBoundingClientRect();
  const rows = Array.from({ length: innerHeight / 10 }, (_, row) =>
    document.elementFromPoint(left + width / 2, row * 10),
  );
  return 10 * rows.filter((found) => element.contains(found)).length;
};

test('on a phone every stop of every tour rings something that is in sight', async () => {
  const page = await open('', PHONE);
  const tour = page.getByRole('complementary', { name: 'Tour' });
  for (const lab of [undefined, ...(await buttonsOf(page, 'Labs'))]) {
    await lab?.click();
    await press(page, 'Tour');
    const stops = Number((await tour.locator('.tour-count').innerText()).split('/')[1]);
    expect(stops).toBeGreaterThan(2);
    for (let stop = 1; stop <= stops; stop++) {
      await tour.getByText(`${stop}/${stops}`).waitFor();
      const target = await tour.getAttribute('data-target');
      const inSight = () => part(page, target).evaluate(heightInSight);
      if (target) await expect.poll(inSight, { message: target, timeout: 30_000 }).toBeGreaterThanOrEqual(30);
      await tour.getByRole('button', { name: /Next|Finish/ }).click();
    }
    await tour.waitFor({ state: 'detached' });
  }
}, 400_000);

test('a tour quotes no figure that a lesson has changed, and skips what it has hidden', async () => {
  async function answerOn(settings) {
    const page = await open(`intervals/support?${settings}`);
    for (const button of ['Tour', 'Next', 'Next']) await press(page, button);
    await page.getByText('Show the answer').click();
    return page.getByRole('complementary', { name: 'Tour' }).innerText();
  }
  expect(await answerOn('')).toMatch(/3\/4.*0\.464/s);
  const party = '[[1,9],[12,15],[17,25],[8,13],[15,17],[18,20],[22,28]]';
  const changed = await answerOn(`intervals.party=${party}&page.hidden=["intervals.window"]`);
  expect(changed).toMatch(/3\/3.*read it from the screen/s);
  expect(changed).not.toContain('0.464');
});

test('the start page fits one screen, starts no worker, and has three ways in', async () => {
  const page = await open();
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(768);
  expect(page.workers()).toEqual([]);
  expect(await page.locator('.poster svg:has(*)').count()).toBe((await buttonsOf(page, 'Labs')).length);
  expect(await textOf(page, 'package')).toContain('npm install');

  await part(page, 'learn').click();
  await page.getByRole('complementary', { name: 'Tour' }).waitFor();
  expect(await textOf(page, 'pair')).toContain('music overlaps dance');
  await page.goBack();
  await part(page, 'teach').click();
  await press(page, 'Open Intervals');
  await page.getByRole('link', { name: 'tempo learn' }).click();
  await part(page, 'own-data').click();
  await useFile(page, 'diary.csv', diary());
  expect(await textOf(page, 'instances')).toContain('yodelling');
});

test('the focus comes back after a dialog or a tour, and stays in the page after Reset', async () => {
  const page = await open('mining/patterns');
  const focused = () => page.evaluate(() => document.activeElement.textContent.slice(0, 20));
  const enter = (name) => page.getByRole('button', { name, exact: true }).press('Enter');
  for (const name of ['Share', 'Export', 'Your data', 'Tour']) {
    await enter(name);
    await expect.poll(focused).not.toBe(name);
    await page.keyboard.press('Escape');
    await expect.poll(focused).toBe(name);
  }
  await enter('Your data');
  await useFile(page, 'diary.csv', diary());
  await expect.poll(focused).toBe('Your data');
  await enter('Reset');
  await expect.poll(focused).toBe('Which patterns keep ');
});

test('on an old projector, projector mode makes the type a quarter larger', async () => {
  const page = await open('training/fit', { viewport: { width: 1024, height: 768 } });
  const size = () => page.evaluate(() => Number.parseFloat(getComputedStyle(document.documentElement).fontSize));
  const before = await size();
  await press(page, 'Projector mode');
  expect((await size()) / before).toBeGreaterThan(1.25);
  await settled(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
});

test('a phone on its side gives the stage its whole height', async () => {
  const page = await open('intervals/support', { viewport: { width: 667, height: 340 }, hasTouch: true });
  await page.evaluate(() => scrollTo(0, 200));
  expect(await page.locator('.stage').evaluate(heightInSight)).toBe(340);
  expect(await part(page, 'intervals.window').evaluate(heightInSight)).toBeGreaterThan(30);
});

test('on a phone on its side, the cards and what answers them are in sight together', async () => {
  const page = await open('cards/teach', { viewport: { width: 667, height: 340 }, hasTouch: true });
  const bottomOf = (locator) => locator.evaluate((element) => element.getBoundingClientRect().bottom);
  expect(await bottomOf(page.getByRole('button', { name: 'yes', exact: true }))).toBeLessThan(340);
  await press(page, 'Play');
  await settled(page);
  expect(await bottomOf(page.locator('.hand'))).toBeLessThan(340);
});

test('on an old projector Fit writes the values of Ω, and says what the colours of W mean', async () => {
  const page = await open('training/fit', { viewport: { width: 1024, height: 768 } });
  expect(await textOf(page, 'omega')).toContain('-.74');
  expect(await textOf(page, 'weights')).toContain('speaks against it');
});

test('a browser that is too old gets one sentence', async () => {
  const page = await (await open()).context().newPage();
  await page.addInitScript(() => delete globalThis.DecompressionStream);
  await page.goto(appUrl);
  expect(await page.locator('body').innerText()).toMatch(/^This browser is too old .* Safari 16\.4, [^.]*\.$/);
});

test('on a phone a slider in the drawer and its effect are in sight together', async () => {
  const page = await open('training/fit', PHONE);
  await press(page, 'All controls');
  await settled(page);
  for (const name of ['objective', 'training.theta']) {
    const { x, y } = await part(page, name).boundingBox();
    const onTop = ([x, y]) => document.elementFromPoint(x + 20, y + 10).closest('[data-name]').dataset.name;
    expect(await page.evaluate(onTop, [x, y])).toBe(name);
  }
});
