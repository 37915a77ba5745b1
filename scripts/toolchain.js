// Each tool comes from PATH if it is recent enough. Otherwise micromamba installs it from conda-forge, on first use,
// into a cache outside the checkout.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { findOnPath, outputOf, run, stop } from './shell.js';

export const cacheFolder =
  process.env.TEMPOLEARN_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'tempolearn');

/**
 * Returns the folder that holds these packages.
 * @param {string} name Changes whenever the packages do.
 * @param {string[]} packages
 * @param {string} [wanted] What to install by hand instead.
 */
export async function install(name, packages, wanted = packages.join(', ')) {
  const prefix = join(cacheFolder, name);
  const stamp = join(prefix, '.installed');
  if (existsSync(stamp)) return prefix;
  if (!findOnPath('micromamba')) stop(`Install ${wanted}, or micromamba (https://mamba.readthedocs.io) to fetch it.`);
  console.error(`Installing ${packages.join(', ')} into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ['--override-channels', '-c', 'conda-forge'];
  await run('micromamba', ['create', '-y', '-q', '-p', prefix, ...channel, ...packages]);
  writeFileSync(stamp, '');
  return prefix;
}

/** On Windows, conda keeps programs and libraries one folder down. */
const contentsOf = (/** @type {string} */ prefix) => (process.platform === 'win32' ? join(prefix, 'Library') : prefix);

/** @type {(version: string | undefined, oldest: string) => boolean} */
const isAtLeast = (version, oldest) => (version ?? '0').localeCompare(oldest, 'en', { numeric: true }) >= 0;

/** @type {(program: string, oldest: string) => Promise<string | undefined>} */
async function recentOnPath(program, oldest) {
  const path = findOnPath(program);
  const said = path && (await outputOf(path, ['--version']).catch(() => ''));
  return isAtLeast(said?.match(/\d+\.\d+[.\d]*/)?.[0], oldest) ? path : undefined;
}

/** @type {(program: string, oldest: string, folder: () => Promise<string>) => Promise<string>} */
const programOr = async (program, oldest, folder) =>
  (await recentOnPath(program, oldest)) ?? join(contentsOf(await folder()), 'bin', program);

const buildTools = (/** @type {string} */ wanted) => install('build-1', ['eigen=5.0.1', 'cmake=4', 'ninja=1'], wanted);
const lintTools = () => install('lint-22', ['clang-tools=22', 'clang-format=22'], 'clang-format and clang-tidy 22');

export const cmake = () => programOr('cmake', '3.25', () => buildTools('CMake 3.25 or later'));
export const clangFormat = () => programOr('clang-format', '22', lintTools);
export const clangTidy = () => programOr('clang-tidy', '22', lintTools);

/** CMake's flags for Ninja, or for Make where only that is installed. */
export async function generator() {
  if (!findOnPath('ninja') && findOnPath('make') && process.platform !== 'win32') return ['-G', 'Unix Makefiles'];
  return ['-G', 'Ninja', `-DCMAKE_MAKE_PROGRAM=${await programOr('ninja', '1.10', () => buildTools('Ninja'))}`];
}

/** @returns {Promise<Record<string, string>>} The environment in which `emcmake` works. */
export async function emscripten() {
  if (await recentOnPath('emcc', '4.0.9')) return {};
  const wanted = 'emsdk 4.0.9 or later, with emcc on PATH';
  if (process.platform !== 'linux' || process.arch !== 'x64') stop(`Install ${wanted}.`);
  const prefix = await install('emscripten-4.0.9', ['emscripten=4.0.9', 'nodejs=20'], wanted);
  return {
    PATH: `${join(prefix, 'bin')}${delimiter}${process.env.PATH}`,
    // The Binaryen that comes with it cannot link optimised builds, and a newer one conflicts in the same folder.
    EM_BINARYEN_ROOT: await install('binaryen-121', ['binaryen=121'], wanted),
  };
}

const installedCompiler = async () => (await recentOnPath('g++', '13')) ?? recentOnPath('clang++', '16');

/** The native compiler. */
export async function compiler() {
  const wanted = 'GCC 13 or Clang 16, or later';
  const installed = await installedCompiler();
  if (!installed && process.platform !== 'linux') stop(`Install ${wanted}.`);
  return installed ?? join(await install('gcc-14', ['gxx=14'], wanted), 'bin/g++');
}

/**
 * The folder of an installed CMake package, if it is recent enough.
 * @param {string} name
 * @param {string} oldest
 * @param {string[]} language CMake looks among compiled libraries only if it has a compiler.
 */
async function installedPackage(name, oldest, language) {
  const scratch = mkdtempSync(join(tmpdir(), 'tempolearn-'));
  const parameters = ['-S', 'scripts/find-package', '-B', scratch, ...(await generator()), `-DNAME=${name}`];
  const said = await outputOf(await cmake(), [...parameters, ...language]);
  rmSync(scratch, { recursive: true });
  const [, version, folder] = said.match(/Found version (\S+) in (.*)/) ?? [];
  return isAtLeast(version, oldest) ? folder : undefined;
}

/** The folder of its CMake package. Older versions do not compile with WebAssembly's SIMD. */
export const eigen = async () =>
  (await installedPackage('Eigen3', '5', ['-DLANGUAGE=NONE'])) ??
  join(contentsOf(await buildTools('Eigen 5 or later')), 'share/eigen3/cmake');

/** The folder of its CMake package. conda-forge's compiler cannot link the system's libraries. */
export async function googleTest() {
  const installed = await installedCompiler();
  const language = ['-DLANGUAGE=CXX', `-DCMAKE_CXX_COMPILER=${installed}`];
  return (
    (installed && (await installedPackage('GTest', '1.12', language))) ??
    join(contentsOf(await install('gtest-1', ['gtest=1'], 'GoogleTest')), 'lib/cmake/GTest')
  );
}
