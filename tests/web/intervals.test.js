import { expect, test } from 'vitest';
import { exported, PHONE, part, press, runCopiedCode, slide, textOf, useApp } from './support/browser.js';

const open = useApp();

test('dragging, stretching and picking change the relation', async () => {
  const page = await open('intervals/relations');
  expect(await textOf(page, 'pair')).toContain('music overlaps dance and so dance is overlapped by music');

  // The dance is four minutes long, so half its width moves it from 11 to 13.
  const { x, y, width, height } = await page.getByRole('slider', { name: 'Move dance' }).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 3 });
  await page.mouse.up();
  expect(await textOf(page, 'pair')).toContain('music meets dance');

  await slide(page, 'Start of dance', -6);
  expect(await textOf(page, 'pair')).toContain('music starts dance');
  expect(await runCopiedCode(page)).toBe('starts\n');

  for (const tile of await part(page, 'gallery').getByRole('button').all()) {
    await tile.click();
    await expect.poll(() => tile.getAttribute('aria-pressed'), { timeout: 20_000 }).toBe('true');
  }
  expect(await textOf(page, 'found')).toContain('13 of 13');
});

/** Drags a slider to the right with a finger. */
async function swipe(page, name, pixels) {
  const { x, y, width, height } = await page.getByRole('slider', { name }).boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...shifts) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: shifts.map((shift) => ({ x: x + width / 2 + shift, y: y + height / 2 })),
    });
  await touch('touchStart', 0);
  await touch('touchMove', pixels);
  await touch('touchEnd');
}

test('a finger drags a bar on a tablet', async () => {
  const page = await open('intervals/relations', { viewport: { width: 820, height: 1180 }, hasTouch: true });
  await swipe(page, 'Move dance', 120);
  expect(await textOf(page, 'pair')).toContain('music is before dance');
});

test('on a phone the shortest bar can be stretched again', async () => {
  const page = await open('intervals/relations?intervals.pair=[[7,13],[11,12]]', PHONE);
  await page.getByRole('slider', { name: 'Move dance' }).tap();
  await swipe(page, 'End of dance', 60);
  expect(await textOf(page, 'pair')).toContain('music overlaps dance');
});

test('it moves on arrival, ticks nothing by itself, and holds still under the pointer', async () => {
  const page = await open('intervals', { reducedMotion: 'no-preference' });
  await part(page, 'pair').getByText('is before').waitFor();
  await page.getByRole('slider', { name: 'Move music' }).hover();
  await page.getByRole('button', { name: 'Run' }).waitFor();
  expect(await textOf(page, 'found')).toContain('0 of 13');
  expect(await (await open('intervals')).getByRole('button', { name: 'Run' }).count()).toBe(1);
});

test('on Support a bar stops at its neighbour, and one that a link has hidden can be reached', async () => {
  const page = await open('intervals/support?intervals.party=[[12,15],[4,20],[22,25],[8,13],[15,17],[18,20],[22,28]]');
  await page.getByRole('slider', { name: 'Move music' }).first().click();
  const bar = page.getByRole('slider', { name: 'Move dance' }).nth(1);
  await bar.press('Shift+ArrowLeft');
  await expect.poll(() => bar.getAttribute('aria-valuetext')).toBe('from 13 to 15');
});

test('a window that is widened after its sweep shows the whole support, and the export shows the sweep', async () => {
  const page = await open('intervals/support');
  await press(page, 'Step back');
  expect(await textOf(page, 'formula')).toContain('so far');
  await press(page, 'Run');
  await page.getByText('all the way').waitFor();
  await slide(page, 'Window width', 8);
  expect(await textOf(page, 'formula')).toMatch(/all the way.* 0\.806$/);
  const svg = String(await exported(page, 'a-party.svg'));
  expect(svg).toMatch(/class="trail seen"[^>]*fill="rgb\(255, 213, 74\)"/);
  expect(svg).toContain('class="window"');
  expect(String(await exported(page, 'support.csv'))).toContain('12,0.805');
});

test('support adds up as the window slides', async () => {
  const page = await open('intervals/support');
  // The instances are seen from 8 to 14 and from 22 to 29, and the window travels from 4 to 32.
  expect(await textOf(page, 'support')).toBe((13 / 28).toFixed(3));
  expect(Number(await runCopiedCode(page))).toBeCloseTo(13 / 28, 12);
  await press(page, 'Back to the start');
  expect(await textOf(page, 'support')).toBe('0.000');
  await slide(page, 'Right edge of the window', 7);
  expect(await textOf(page, 'support')).toBe((3 / 28).toFixed(3));
  await slide(page, 'Window width', -2);
  expect(await textOf(page, 'support')).toBe((3 / 26).toFixed(3));
});
