// What the browser tests and the benchmark share.
import { chromium } from 'playwright-core';

export const appUrl = new URL('../../../dist/classroom.html', import.meta.url).href;

export const launchChromium = (args = []) => chromium.launch({ executablePath: process.env.TEMPOLEARN_CHROMIUM, args });

/** Waits until the screen has been drawn and its tasks have been at rest for a few frames. */
export async function settled(page) {
  // A tab in the background gets a frame a second.
  await page.bringToFront();
  await page.evaluate(async () => {
    for (let calmFrames = 0; calmFrames < 4; ) {
      await new Promise(requestAnimationFrame);
      const isBusy = [...document.querySelectorAll('[aria-busy="true"]')].some((element) => element.checkVisibility());
      calmFrames = document.querySelector('.workbench, .welcome') && !isBusy ? calmFrames + 1 : 0;
    }
  });
}

/** Every key and value, as text, in every database and storage that the page can reach. */
export const everythingStored = (page) =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const withNames = (_, value) => (value instanceof File ? value.name : value);
    const lines = [...Object.entries(localStorage), ...Object.entries(sessionStorage)].map(String);
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const table of database.objectStoreNames) {
        const store = database.transaction(table).objectStore(table);
        const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
        lines.push(...keys.map((key, at) => `${name} ${key} ${JSON.stringify(values[at], withNames)}`));
      }
      database.close();
    }
    return lines;
  });
