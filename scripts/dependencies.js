// Run before all else. It imports nothing from node_modules, which may not exist yet.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);

if (process.versions.node.localeCompare('20.19', 'en', { numeric: true }) < 0) {
  console.error('Install Node 20.19 or later.');
  process.exit(1);
}
const { dependencies, devDependencies } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));
const names = Object.keys({ ...dependencies, ...devDependencies });
if (!names.every((name) => existsSync(new URL(`node_modules/${name}`, root)))) {
  // Under `npm pack --dry-run` the setting is inherited, and nothing would be installed.
  execSync('npm ci --ignore-scripts --include=dev --no-dry-run --no-global', { cwd: root, stdio: ['ignore', 2, 2] });
}
