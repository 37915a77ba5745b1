// Builds the GoogleTest suite and runs it. Arguments, such as --gtest_filter, are passed on. Without any, it also
// installs the library and runs the C++ example against that copy.
import { join } from 'node:path';
import { nativeTree } from './cmake.js';
import { run } from './shell.js';
import { googleTest } from './toolchain.js';

const filters = process.argv.slice(2);
const tests = await nativeTree('tests', [
  ...['-DTEMPOLEARN_TESTS=ON', `-DGTest_DIR=${await googleTest()}`],
  // A build type of its own adds no flags, so Eigen's assertions stay on.
  ...['-DCMAKE_BUILD_TYPE=Sanitized', '-DCMAKE_CXX_FLAGS=-Og -g1', '-DCMAKE_INSTALL_PREFIX=build/installed'],
]);
await tests.build();
await run(join(tests.folder, 'tempolearn_tests'), ['--gtest_brief=1', ...filters]);

if (filters.length === 0) {
  await tests.build('install');
  const installed = join(tests.folder, '../installed');
  const example = await nativeTree('example', ['-S', 'examples/cpp', `-DCMAKE_PREFIX_PATH=${installed}`]);
  await example.build();
  await run(join(example.folder, 'cross_validate'), []);
}
