// Finds the browsers that the tests drive, and installs those that are missing.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findOnPath, run } from './shell.js';
import { install } from './toolchain.js';

/** @param {string[]} names */
const firstOnPath = (...names) => names.map((name) => findOnPath(name)).find(Boolean);

/** conda-forge has no Chromium, so it comes from the system's packages where we may install them, or from Playwright. */
async function findChromium() {
  const found = firstOnPath('chromium', 'chromium-browser', 'google-chrome');
  if (found) return found;
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release')) {
    await run('apt-get', ['update', '-qq']);
    await run('apt-get', ['install', '-qq', '-y', 'chromium'], { DEBIAN_FRONTEND: 'noninteractive' });
    return '/usr/bin/chromium';
  }
  await run('playwright-core', ['install', 'chromium']);
  return chromium.executablePath();
}

async function findFirefox() {
  return (
    firstOnPath('firefox', 'firefox-esr') ??
    join(await install('firefox-1', ['firefox', 'gtk3', 'alsa-lib']), 'bin/firefox')
  );
}

/** The settings that tell the tests where each browser is. */
export async function browserSettings() {
  return {
    TEMPOLEARN_CHROMIUM: process.env.TEMPOLEARN_CHROMIUM ?? (await findChromium()),
    TEMPOLEARN_FIREFOX: process.env.TEMPOLEARN_FIREFOX ?? (await findFirefox()),
  };
}
