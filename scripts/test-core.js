// Builds the GoogleTest suite and runs it. Arguments, such as --gtest_filter, are passed on.
import { join } from 'node:path';
import { testTree } from './cmake.js';
import { run } from './shell.js';

const tree = await testTree();
await tree.build();
await run(join(tree.folder, 'tempolearn/tempolearn_tests'), ['--gtest_brief=1', ...process.argv.slice(2)]);
await run(join(tree.folder, 'cross_validate'), []);
