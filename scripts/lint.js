// Formatters and linters on all the code, and types on the source. Arguments narrow clang-tidy to those folders.
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { outputOf, root, run, stop } from './shell.js';
import { clangFormat, clangTidy, eigen, emscripten, googleTest } from './toolchain.js';

const cppFiles = ['core', 'bindings', 'tests', 'examples']
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`))
  .filter((file) => /\.(cpp|h)$/.test(file))
  .sort();

/** A package's CMake files lie under lib or share, and its headers beside those. */
const headersOf = (/** @type {string} */ folder) => folder.replace(/^(.*[\\/])(lib(64)?|share)[\\/].*/, '$1include');

/** Everything is parsed as Emscripten would, because the bindings compile in no other way. */
async function compilerFlags() {
  const env = await emscripten();
  const ask = async (/** @type {string[]} */ ...flags) => (await outputOf('em++', flags, env)).trim();
  return [
    ...(await ask('--cflags', '-msimd128', '-msse2', '-fwasm-exceptions')).split(/\s+/),
    // clang-tidy comes without the compiler's own headers, such as wasm_simd128.h.
    ...['-idirafter', join(await ask('-print-resource-dir'), 'include')],
    ...[
      '-std=c++20',
      '-fwasm-exceptions',
      '-msimd128',
      '-Wno-unused-command-line-argument',
      `-I${root}`,
      `-I${root}core`,
    ],
    ...['-isystem', join(headersOf(await eigen()), 'eigen3'), '-idirafter', headersOf(await googleTest())],
  ];
}

/**
 * One run for each folder, because parsing the headers is most of the cost.
 * @param {string[]} only
 */
async function tidy(only) {
  const program = await clangTidy();
  const flags = await compilerFlags();
  const sources = cppFiles.filter((file) => file.endsWith('.cpp'));
  const waiting = [...new Set(sources.map(dirname))].filter((folder) => only.length === 0 || only.includes(folder));
  /** @type {string[]} */
  const failed = [];
  const work = async () => {
    for (let folder = waiting.shift(); folder; folder = waiting.shift()) {
      const [first, ...others] = sources.filter((file) => dirname(file) === folder);
      const included = others.flatMap((file) => ['-include', join(root, file)]);
      await run(program, [first, '--quiet', '--', ...flags, ...included]).catch(() => failed.push(folder));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) stop(`clang-tidy found problems in ${failed.join(', ')}.`);
}

const only = process.argv.slice(2);
if (only.length === 0) {
  await run('biome', ['ci', '--error-on-warnings']);
  await run(await clangFormat(), ['--dry-run', '--Werror', ...cppFiles]);
  await run('tsc', ['--project', '.']);
  await run('tsc', ['--project', 'web']);
}
await tidy(only);
