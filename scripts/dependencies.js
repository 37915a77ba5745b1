// Imports nothing from node_modules, which may not exist yet.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, stop } from './shell.js';

export async function installDependencies() {
  if (process.versions.node.localeCompare('20.19', 'en', { numeric: true }) < 0) stop('Install Node 20.19 or later.');
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const names = Object.keys({ ...dependencies, ...devDependencies });
  if (names.every((name) => existsSync(join(root, 'node_modules', name)))) return;
  // Under `npm pack --dry-run` the setting is inherited, and nothing would be installed.
  await run('npm', ['ci', '--ignore-scripts', '--include=dev', '--no-dry-run', '--no-global']);
}
