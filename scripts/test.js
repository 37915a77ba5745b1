import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import './dependencies.js';

const { root, run } = await import('./shell.js');

/**
 * @param {string} name
 * @param {() => Promise<unknown>} work
 */
async function stage(name, work) {
  const began = performance.now();
  await work();
  console.log(`${name}: done in ${Math.round((performance.now() - began) / 1000)} s`);
}

/** @param {string} name */
const script = (name) => run(process.execPath, [`scripts/${name}.js`]);

if (!process.env.TEMPOLEARN_DATA) console.log('TEMPOLEARN_DATA is not set, so tests on public data sets are skipped.');

// Packing builds first. The package tests install the tarball.
mkdirSync(join(root, 'build'), { recursive: true });
await stage('Build', () => run('npm', ['pack', '--pack-destination', 'build', '--loglevel', 'warn']));
await stage('Lint and types', () => script('lint'));
await stage('GoogleTest', () => script('test-core'));
const { browserSettings } = await import('./browsers.js');
await stage('Vitest', async () => run('vitest', ['run'], await browserSettings()));
