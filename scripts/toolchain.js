// Pinned tools from conda-forge, each installed on first use into a cache outside the checkout.
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { findOnPath, run, stop } from './shell.js';

export const cacheFolder =
  process.env.TEMPOLEARN_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'tempolearn');

/**
 * Returns the folder that holds these packages.
 * @param {string} name Changes whenever the packages do.
 * @param {string[]} packages
 */
export async function install(name, packages) {
  const prefix = join(cacheFolder, name);
  const stamp = join(prefix, '.installed');
  if (existsSync(stamp)) return prefix;
  if (!findOnPath('micromamba')) stop('Install micromamba (https://mamba.readthedocs.io): it fetches the toolchain.');
  console.error(`Installing ${packages.join(', ')} into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  await run('micromamba', [
    'create',
    '-y',
    '-q',
    '-p',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    ...packages,
  ]);
  writeFileSync(stamp, '');
  return prefix;
}

/** @param {string} prefix */
const pathWith = (prefix) => `${join(prefix, 'bin')}${delimiter}${process.env.PATH}`;

function hasRecentEmscripten() {
  if (!findOnPath('emcc')) return false;
  const version = execFileSync('emcc', ['-dumpversion'], { encoding: 'utf8' });
  return version.localeCompare('4.0.9', 'en', { numeric: true }) >= 0;
}

/** @returns {Promise<Record<string, string>>} The environment in which `emcmake` works. */
export async function emscripten() {
  if (hasRecentEmscripten()) return {};
  if (process.platform !== 'linux' || process.arch !== 'x64')
    stop('Install emsdk 4.0.9 or later and put emcc on PATH.');
  return {
    PATH: pathWith(await install('emscripten-4.0.9', ['emscripten=4.0.9', 'nodejs=20'])),
    // The Binaryen that comes with it cannot link optimised builds, and a newer one conflicts in the same folder.
    EM_BINARYEN_ROOT: await install('binaryen-121', ['binaryen=121']),
  };
}

export const buildTools = () => install('build-1', ['eigen=5.0.1', 'cmake=4', 'ninja=1']);
export const nativeTools = () => install('native-1', ['gxx_linux-64=14', 'gtest=1']);
export const lintTools = () => install('lint-22', ['clang-tools=22', 'clang-format=22']);
