import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { root, run } from './shell.js';
import { buildTools, emscripten, nativeTools } from './toolchain.js';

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
  const tools = await buildTools();
  const cmake = join(tools, 'bin/cmake');
  const folder = join(root, 'build', isIncremental ? `${name}-incremental` : name);
  if (!existsSync(join(folder, 'build.ninja'))) {
    const [program, ...parameters] = [
      ...launcher,
      cmake,
      ...['-B', folder, '-G', 'Ninja', '--log-level=WARNING'],
      `-DCMAKE_MAKE_PROGRAM=${join(tools, 'bin/ninja')}`,
      `-DEigen3_DIR=${join(tools, 'share/eigen3/cmake')}`,
      `-DCMAKE_UNITY_BUILD=${!isIncremental}`,
      '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON',
      ...settings,
    ];
    await run(program, parameters, environment);
  }
  const jobs = String(availableParallelism());
  return {
    folder,
    build: (...targets) =>
      run(cmake, ['--build', folder, '-j', jobs, ...targets.flatMap((target) => ['-t', target])], environment),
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

/**
 * @param {string} name
 * @param {string[]} settings
 */
export async function nativeTree(name, settings) {
  const tools = await nativeTools();
  const compiler = join(tools, 'bin/x86_64-conda-linux-gnu-g++');
  return configure(name, [`-DCMAKE_CXX_COMPILER=${compiler}`, `-DCMAKE_PREFIX_PATH=${tools}`, ...settings]);
}

/** The core and its tests are built from the C++ example, so that one build also shows that others can link them. */
export const testTree = () =>
  nativeTree('sanitized', ['-S', 'examples/cpp', '-DTEMPOLEARN_TESTS=ON', '-DCMAKE_CXX_FLAGS=-Og -g1']);
