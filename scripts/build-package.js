// Fills dist/: the modules, their CommonJS faces and types, the script-tag bundle and the classroom app.
import { copyFileSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { isIncremental } from './cmake.js';
import { root, run } from './shell.js';

const dist = join(root, 'dist');

const libraries = {
  index: 'npm/index.ts',
  charts: 'npm/charts/index.ts',
  'charts-node': 'npm/charts/node.ts',
  report: 'npm/report/index.ts',
  'report-node': 'npm/report/node.ts',
};

/**
 * The same TypeScript serves both entries; only the WebAssembly under it differs.
 * @type {import('esbuild').Plugin}
 */
const smallModule = {
  name: 'predict',
  setup({ onResolve, resolve }) {
    onResolve({ filter: /generated\/core\// }, ({ path, kind, resolveDir }) =>
      resolve(path.replace('generated/core/', 'generated/predict/'), { kind, resolveDir }),
    );
  },
};

async function buildModules() {
  await build({
    absWorkingDir: root,
    entryPoints: { ...libraries, cli: 'npm/cli/main.ts' },
    outdir: dist,
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    packages: 'external',
  });
  await build({
    absWorkingDir: root,
    entryPoints: { predict: 'npm/predict.ts' },
    outdir: dist,
    bundle: true,
    format: 'esm',
    packages: 'external',
    plugins: [smallModule],
  });
  // Node can require an ES module, so both kinds of caller share one core and one error class.
  for (const name of Object.keys(libraries)) {
    writeFileSync(join(dist, `${name}.cjs`), `module.exports = require('./${name}.js');\n`);
  }
  copyFileSync(join(root, 'npm/generated/core.wasm'), join(dist, 'core.wasm'));
}

const buildScriptTagBundle = () =>
  build({
    absWorkingDir: root,
    entryPoints: [libraries.index],
    outfile: join(dist, 'tempolearn.min.js'),
    globalName: 'tempolearn',
    bundle: true,
    minify: true,
    format: 'iife',
  });

async function buildTypes() {
  await run('tsc', ['--project', 'npm/tsconfig.types.json']);
  cpSync(join(dist, 'types'), join(dist, 'types-cjs'), { recursive: true });
  writeFileSync(join(dist, 'types-cjs/package.json'), '{ "type": "commonjs" }\n');
}

const buildApp = () => run('vite', ['build', '--config', 'web/vite.config.js', '--logLevel', 'warn']);

export async function buildPackage() {
  rmSync(dist, { recursive: true, force: true });
  await buildModules();
  if (!isIncremental) await Promise.all([buildScriptTagBundle(), buildTypes(), buildApp()]);
}
