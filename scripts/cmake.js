import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { root, run } from './shell.js';
import { cmake, compiler, eigen, emscripten, generator } from './toolchain.js';

/** For the edit-and-run loop: compiles file by file and skips the slow optimising link. */
export const isIncremental = Boolean(process.env.TEMPOLEARN_INCREMENTAL);

/**
 * @typedef {object} Tree A configured CMake build folder.
 * @property {string} folder
 * @property {(...targets: string[]) => Promise<void>} build
 */

/**
 * @param {string} name
 * @param {string[]} settings
 * @param {{ launcher?: string[], environment?: Record<string, string> }} [how]
 * @returns {Promise<Tree>}
 */
async function configure(name, settings, { launcher = [], environment } = {}) {
  const program = await cmake();
  const folder = join(root, 'build', isIncremental ? `${name}-incremental` : name);
  // CMake writes this file last, once configuring has worked.
  if (!existsSync(join(folder, 'cmake_install.cmake'))) {
    const [first, ...parameters] = [
      ...[...launcher, program, '-B', folder, ...(await generator()), '--log-level=WARNING'],
      ...[`-DEigen3_DIR=${await eigen()}`, `-DCMAKE_UNITY_BUILD=${!isIncremental}`],
      ...['-DCMAKE_EXPORT_COMPILE_COMMANDS=ON', ...settings],
    ];
    await run(first, parameters, environment);
  }
  const jobs = String(availableParallelism());
  return {
    folder,
    build: (...targets) =>
      run(program, ['--build', folder, '-j', jobs, ...targets.flatMap((target) => ['-t', target])], environment),
  };
}

/**
 * @param {string} name
 * @param {string[]} [settings]
 */
export async function webAssemblyTree(name, settings = []) {
  const quickLink = isIncremental ? ['-DCMAKE_EXE_LINKER_FLAGS=-O0 --profiling-funcs'] : [];
  return configure(name, [...quickLink, ...settings], { launcher: ['emcmake'], environment: await emscripten() });
}

/** @type {(name: string, settings: string[]) => Promise<Tree>} */
export const nativeTree = async (name, settings) =>
  configure(name, [`-DCMAKE_CXX_COMPILER=${await compiler()}`, ...settings]);
