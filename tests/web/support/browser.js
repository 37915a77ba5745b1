// Drives the built app, dist/classroom.html, from file:// in Chromium.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { projectPath, runProgram } from '../../npm/support/cli.js';
import { appUrl, everythingStored, launchChromium, settled } from './page.js';

export { appUrl, everythingStored, settled };

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

/**
 * Call at the top of a test file. `open(address, options)` gives a page with storage of its own; `address` is what
 * follows the #, or a whole URL. A test fails if one of its pages logs an error or makes a request.
 */
export function useApp(launchArguments = []) {
  let browser;
  let faults = [];
  beforeAll(async () => {
    browser = await launchChromium(launchArguments);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const seen = faults;
    faults = [];
    expect(seen).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async function open(address = '', options = {}) {
    // Stillness keeps labs from playing by themselves, so that a test decides what happens.
    const context = await browser.newContext({
      viewport: { width: 1366, height: 768 },
      reducedMotion: 'reduce',
      ...options,
    });
    context.setDefaultTimeout(60_000);
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('weberror', (error) => faults.push(String(error.error())));
    context.on('request', (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    const page = await context.newPage();
    await page.goto(URL.canParse(address) ? address : `${appUrl}${address && '#'}${address}`);
    await settled(page);
    return page;
  };
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** A card, a stat or a setting's control, by its name. */
export const part = (page, name) => page.locator(`[data-name="${name}"]`);

export const textOf = async (page, name) => {
  await settled(page);
  return (await part(page, name).innerText()).replace(/\s+/g, ' ');
};

/** Moves a slider by so many stops, with the keyboard. */
export async function slide(page, name, stops) {
  await page.getByRole('slider', { name, exact: true }).focus();
  for (let moved = 0; moved < Math.abs(stops); moved++)
    await page.keyboard.press(stops < 0 ? 'ArrowLeft' : 'ArrowRight');
  await settled(page);
}

/** Drops a file on the page, as from a file manager. */
export async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], name));
      return transfer;
    },
    [name, content],
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

export async function useFile(page, name, content) {
  await drop(page, name, content);
  await press(page, 'Use this data');
  await settled(page);
}

/** Opens a lab, and one of its screens, as a user does. */
export async function visit(page, lab, screen) {
  const inside = (name) => page.getByRole('navigation', { name, exact: true });
  await inside('Labs').getByRole('button', { name: lab }).click();
  if (screen) await inside('Screens of this lab').getByRole('button', { name: screen }).click();
  await settled(page);
}

/** Another tab of the same browser. */
export async function newTab(page, url = appUrl) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  await settled(tab);
  return tab;
}

export async function linkOf(page) {
  await press(page, 'Share');
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await press(page, 'Close');
  return link;
}

/** Saves the page as a lesson file at `path`, and returns its address and its text. */
export async function saveLesson(page, path) {
  await press(page, 'Share');
  const bytes = await savedBy(page, () => press(page, 'Save as one HTML file'));
  await press(page, 'Close');
  writeFileSync(path, bytes);
  return { url: pathToFileURL(path).href, text: String(bytes) };
}

/** The page stores a change a moment after it happens, and writes its address at the same time. */
export async function reload(page) {
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 400)));
  await page.reload();
  await settled(page);
}

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

/** The bytes of the file that `act` makes the page save. */
export async function savedBy(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return readFileSync(await download.path());
}

/** The bytes of one file of the screen's export dialog. */
export async function exported(page, file) {
  await press(page, 'Export');
  const bytes = await savedBy(page, () => press(page, `Save ${file}`));
  await press(page, 'Close');
  return bytes;
}

/** Runs the screen's "copy as code" in Node, in the folder `cwd`, and returns what it prints. */
export async function runCopiedCode(page, cwd = projectPath('')) {
  await press(page, 'Export');
  const code = await page.getByRole('dialog').getByRole('textbox').inputValue();
  await press(page, 'Close');
  const source = code.replace("'tempolearn'", JSON.stringify(pathToFileURL(projectPath('dist/index.js'))));
  const { status, stdout, stderr } = await runProgram(process.execPath, ['--input-type=module', '--eval', source], {
    cwd,
  });
  expect(status, stderr).toBe(0);
  return stdout;
}
