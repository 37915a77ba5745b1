// Runs each suite in a process of its own. Arguments pick suites by name: npm run bench -- mining rules
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, join } from 'node:path';
import { stop } from '../../scripts/shell.js';
import { sharedFolder } from '../npm/support/shared-path.js';

const folder = join(import.meta.dirname, 'suites');
const suites = readdirSync(folder)
  .filter((file) => file.endsWith('.js'))
  .map((file) => basename(file, '.js'));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : suites;
if (!wanted.every((name) => suites.includes(name))) stop(`The suites are: ${suites.join(', ')}.`);
if (!sharedFolder) stop('Set TEMPOLEARN_DATA to the folder of public data sets; docs/speed.md says what it holds.');

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const name of wanted) {
  console.log(`\n### ${name}\n| job | ours | beside | ratio | target | peak memory | note |\n|${' --- |'.repeat(7)}`);
  const { status } = spawnSync(process.execPath, [join(folder, `${name}.js`)], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
