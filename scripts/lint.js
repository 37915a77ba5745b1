// Formatters and linters on all the code, and types on the source. Arguments narrow clang-tidy to those folders.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { root, run, runTool, stop } from './shell.js';
import { buildTools, emscripten, lintTools, nativeTools } from './toolchain.js';

const cppFiles = ['core', 'bindings', 'tests', 'examples']
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`))
  .filter((file) => /\.(cpp|h)$/.test(file))
  .sort();

/** Everything is parsed as Emscripten would, because the bindings compile in no other way. */
async function compilerFlags() {
  const env = { ...process.env, ...(await emscripten()) };
  const ask = (/** @type {string[]} */ ...flags) => execFileSync('em++', flags, { env, encoding: 'utf8' }).trim();
  return [
    ...ask('--cflags', '-msimd128', '-msse2', '-fwasm-exceptions').split(/\s+/),
    // clang-tidy comes without the compiler's own headers, such as wasm_simd128.h.
    ...['-idirafter', join(ask('-print-resource-dir'), 'include')],
    ...[
      '-std=c++20',
      '-fwasm-exceptions',
      '-msimd128',
      '-Wno-unused-command-line-argument',
      `-I${root}`,
      `-I${root}core`,
    ],
    ...['-isystem', join(await buildTools(), 'include/eigen3'), '-idirafter', join(await nativeTools(), 'include')],
  ];
}

/**
 * One run for each folder, because parsing the headers is most of the cost.
 * @param {string} clangTidy
 * @param {string[]} only
 */
async function tidy(clangTidy, only) {
  const flags = await compilerFlags();
  const sources = cppFiles.filter((file) => file.endsWith('.cpp'));
  const waiting = [...new Set(sources.map(dirname))].filter((folder) => only.length === 0 || only.includes(folder));
  /** @type {string[]} */
  const failed = [];
  const work = async () => {
    for (let folder = waiting.shift(); folder; folder = waiting.shift()) {
      const [first, ...others] = sources.filter((file) => dirname(file) === folder);
      const included = others.flatMap((file) => ['-include', join(root, file)]);
      await run(clangTidy, [first, '--quiet', '--', ...flags, ...included]).catch(() => failed.push(folder));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) stop(`clang-tidy found problems in ${failed.join(', ')}.`);
}

const tools = join(await lintTools(), 'bin');
const only = process.argv.slice(2);
if (only.length === 0) {
  await runTool('biome', ['ci', '--error-on-warnings']);
  await run(join(tools, 'clang-format'), ['--dry-run', '--Werror', ...cppFiles]);
  await runTool('tsc', ['--project', '.']);
  await runTool('tsc', ['--project', 'web']);
}
await tidy(join(tools, 'clang-tidy'), only);
