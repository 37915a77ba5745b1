// Fills dist/: the modules, their CommonJS faces and types, the script-tag bundle and the classroom app.
import { copyFileSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { browserTarget, checkBrowserFloor } from './browser-floor.js';
import { isIncremental } from './cmake.js';
import { root, run } from './shell.js';

const dist = join(root, 'dist');

const libraries = {
  index: './npm/index.ts',
  charts: './npm/charts/index.ts',
  'charts-node': './npm/charts/node.ts',
  report: './npm/report/index.ts',
  'report-node': './npm/report/node.ts',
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
const predict = { entryPoints: { predict: './npm/predict.ts' }, plugins: [smallModule] };

/** @param {import('esbuild').BuildOptions} options */
const bundle = (options) =>
  build({ absWorkingDir: root, outdir: dist, bundle: true, target: browserTarget, ...options });

async function buildModules() {
  await bundle({
    entryPoints: { ...libraries, cli: './npm/bin/tempolearn.ts' },
    chunkNames: 'chunks/[name]-[hash]',
    splitting: true,
    format: 'esm',
    packages: 'external',
  });
  await bundle({ ...predict, format: 'esm', packages: 'external' });
  for (const module of ['core.wasm', 'predict.wasm']) {
    copyFileSync(join(root, 'npm/generated', module), join(dist, module));
  }
}

/**
 * For hosts that cannot require an ES module, such as Jest. Dependencies are built in, because some exist only as ES
 * modules. The entries share one file, and so one core; each is run when it is first required.
 */
async function buildCommonJs() {
  /** @type {import('esbuild').BuildOptions} */
  const commonJs = { format: 'cjs', supported: { 'dynamic-import': false }, minify: true, external: ['canvas'] };
  const getters = Object.entries(libraries).map(([name, path]) => `exports['${name}'] = () => require('${path}');`);
  const stdin = { contents: getters.join('\n'), resolveDir: root };
  await bundle({ ...commonJs, stdin, outdir: undefined, outfile: join(dist, 'chunks/libraries.cjs') });
  for (const name of Object.keys(libraries)) {
    writeFileSync(join(dist, `${name}.cjs`), `module.exports = require('./chunks/libraries.cjs')['${name}']();\n`);
  }
  await bundle({ ...commonJs, ...predict, outExtension: { '.js': '.cjs' } });
}

const buildScriptTagBundle = () =>
  bundle({
    entryPoints: { 'tempolearn.min': libraries.index },
    globalName: 'tempolearn',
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
  if (isIncremental) return;
  await Promise.all([buildCommonJs(), buildScriptTagBundle(), buildTypes(), buildApp()]);
  for (const file of ['chunks/libraries.cjs', 'classroom.html']) checkBrowserFloor(join(dist, file));
}
