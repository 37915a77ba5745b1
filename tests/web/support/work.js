// Things that a pupil does, which leave work behind.
import { intervalsToCsv } from 'tempolearn';
import { part, press, settled } from './browser.js';

/** Made-up days, with names that occur nowhere in the app. */
export const diary = (pupil = 'Zelda', days = 12) =>
  intervalsToCsv(
    Array.from({ length: days }, (_, day) => {
      const row = { recording: `${pupil} ${day}`, label: day % 2 ? 'weekend' : 'school day' };
      return [
        { ...row, action: 'flossing', start: 0, end: 10 },
        { ...row, action: 'yodelling', start: day % 2 ? 12 : 5, end: 20 + day / 10 },
      ];
    }).flat(),
  );

const firstBar = (page) =>
  part(page, 'recording')
    .getByRole('slider', { name: /^End of/ })
    .first();

/** On Why. */
export async function editBar(page) {
  await firstBar(page).press('Shift+ArrowRight');
  await settled(page);
}

export async function barOf(page) {
  await settled(page);
  return firstBar(page).getAttribute('aria-valuetext');
}

/** On Teach. */
export async function teach(page, ...words) {
  for (const word of words) {
    await settled(page);
    await press(page, word);
  }
  await settled(page);
}

export const roundsOf = (page) => part(page, 'rounds').getByRole('listitem').count();
