import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { table } from '../../../npm/cli/output.js';
import { projectPath, runProgram, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const convert = `node "${projectPath('dist/cli.js')}" convert "${projectPath('demo-data/kitchen.csv')}"`;

test.runIf(existsSync('/dev/full')).each([
  ['file too large', `ulimit -f 50; ${convert} > "${scratch('out.csv')}"`],
  ['file too large', `ulimit -f 50; ${convert} --json > "${scratch('out.json')}"`],
  ['no space left on device', `${convert} > /dev/full`],
])('a failed write is a plain error: %s', async (reason, script) => {
  const { status, stderr } = await runProgram('bash', ['-c', script]);
  expect(stderr).toBe(`error: The output could not be written in full: ${reason}.\n`);
  expect(status).toBe(1);
});

test('wide letters and accents keep the columns straight', () => {
  const rows = [
    ['歩く', 1],
    ['e\u0301te\u0301', 2],
  ];
  expect(table(['action', 'n'], rows)).toBe('action  n\n歩く    1\ne\u0301te\u0301     2');
});
