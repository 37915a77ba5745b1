// Installs the tarball that `npm test` packed, outside the checkout, and uses it in each way that people do.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { EdgeVM } from '@edge-runtime/vm';
import * as esbuild from 'esbuild';
import * as tempolearn from 'tempolearn';
import * as vite from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import webpack from 'webpack';
import { launchChromium } from '../../web/support/page.js';
import { projectPath, runProgram, scratchFolder } from '../support/cli.js';
import { useBothMethods } from './consumer/use.js';

const tarball = projectPath(`build/tempolearn-${tempolearn.version}.tgz`);
const consumer = scratchFolder();
let expected;

async function run(program, ...parameters) {
  const { status, stdout, stderr } = await runProgram(program, parameters, { cwd: consumer() });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

const tool = (name, ...parameters) => run(projectPath(`node_modules/.bin/${name}`), ...parameters);

beforeAll(async () => {
  cpSync(projectPath('tests/npm/package/consumer'), consumer(), { recursive: true });
  writeFileSync(consumer('package.json'), '{ "private": true, "type": "module" }');
  await run('npm', 'install', tarball, '--prefer-offline', '--no-audit', '--no-fund');
  expected = await useBothMethods(tempolearn);
});

test('the job that every build repeats learns something', () => {
  expect(expected.intervals).toBe(2);
  expect(expected.accuracy).toBeGreaterThan(0.5);
  expect(expected.rules.length).toBeGreaterThan(1);
});

test.each([
  'esm.js',
  'commonjs.cjs',
  // As Node 22.11 does.
  '--no-experimental-require-module commonjs.cjs',
])('Node runs %s and exits by itself', async (script) => {
  const { chart, ...result } = JSON.parse(await run(process.execPath, ...script.split(' ')));
  expect(result).toEqual(expected);
  expect(chart).toMatch(/^<svg.*walk/s);
});

test('Jest requires it with no settings', () => tool('jest', '--testRegex', 'under-jest.spec.cjs'));

test('the command line runs both methods', async () => {
  const cli = async (...parameters) => JSON.parse(await run('node_modules/.bin/tempolearn', ...parameters, '--json'));
  const demo = (name) => `node_modules/tempolearn/demo-data/${name}.csv`;
  expect((await cli('evaluate', demo('kitchen'), '--folds', '2')).accuracy).toBeGreaterThan(0.5);
  expect((await cli('learn', demo('snap'), '--target', 'speech', '--out', 'snap.json')).rules).not.toHaveLength(0);
});

test.each([
  ['typed.ts', 'nodenext', 'nodenext'],
  ['typed.cts', 'node16', 'node16'],
  ['typed.ts', 'preserve', 'bundler'],
])('strict TypeScript accepts %s with module %s', async (file, module, resolution) => {
  cpSync(consumer('typed.ts'), consumer('typed.cts'));
  const strict = ['--strict', '--exactOptionalPropertyTypes', '--noUncheckedIndexedAccess', '--noEmit'];
  await tool('tsc', file, ...strict, '--target', 'es2022', '--module', module, '--moduleResolution', resolution);
});

test('publint and are-the-types-wrong find nothing', async () => {
  await tool('publint', 'run', tarball, '--strict');
  await tool('attw', tarball, '--exclude-entrypoints', 'core.wasm', 'predict.wasm');
});

const bundleOf = (entry, options) =>
  esbuild.build({
    absWorkingDir: consumer(),
    stdin: { contents: `export * from '${entry}';`, resolveDir: consumer() },
    ...{ bundle: true, minify: true, format: 'esm', outdir: 'size', metafile: true, write: false, ...options },
  });
const gzippedSize = ({ outputFiles }) => outputFiles.reduce((sum, { contents }) => sum + gzipSync(contents).length, 0);

test('importing the API loads no CLI, chart or file format code, and all of it fits in 900 KB gzipped', async () => {
  const bundle = await bundleOf('tempolearn', { splitting: true });
  const loaded = new Set(['<stdin>']);
  for (const file of loaded) {
    const { imports = [] } = bundle.metafile.inputs[file] ?? {};
    for (const { path, kind } of imports) if (kind !== 'dynamic-import') loaded.add(path);
  }
  expect([...loaded]).toContain('node_modules/tempolearn/dist/index.js');
  expect([...loaded].filter((file) => /commander|observablehq|\/d3|linkedom|saxes|cli\.js/.test(file))).toEqual([]);
  expect(gzippedSize(bundle)).toBeLessThan(900_000);
});

// Its budget is not met. This fails once it is, and then the bound below can go.
test.fails('tempolearn/predict fits in 150 KB gzipped', async () => {
  expect(gzippedSize(await bundleOf('tempolearn/predict'))).toBeLessThan(150_000);
});

test('tempolearn/predict has not grown past 190 KB gzipped', async () => {
  expect(gzippedSize(await bundleOf('tempolearn/predict'))).toBeLessThan(190_000);
});

test('an edge runtime, with no workers, channels or compiling of bytes, runs both methods', async () => {
  const { outputFiles } = await bundleOf('tempolearn', { format: 'iife', globalName: 'tempolearn' });
  const module = new WebAssembly.Module(readFileSync(consumer('node_modules/tempolearn/dist/core.wasm')));
  const edge = new EdgeVM({ extend: (context) => Object.assign(context, { module }) });
  edge.evaluate(`${outputFiles[0].text}; tempolearn.setWasmModule(module);`);
  expect(edge.evaluate('[typeof MessageChannel, typeof Worker].join()')).toBe('undefined,undefined');
  const job = readFileSync(consumer('use.js'), 'utf8').replace('export ', '');
  expect(JSON.parse(await edge.evaluate(`${job}; useBothMethods(tempolearn, 'auto').then(JSON.stringify)`))).toEqual(
    expected,
  );
});

describe('in a page', () => {
  const STRICT_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";
  const types = { '.html': 'text/html', '.js': 'text/javascript' };
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    if (searchParams.has('policy')) response.setHeader('Content-Security-Policy', searchParams.get('policy'));
    response.setHeader('Content-Type', types[extname(pathname)] ?? 'image/x-icon');
    response.end(extname(pathname) in types ? readFileSync(consumer(pathname)) : '');
  });
  let browser;

  beforeAll(async () => {
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    server.close();
  });

  /** Each page logs its result as JSON, and nothing else unless it fails. */
  async function resultOf(path, query = {}) {
    const page = await browser.newPage();
    const logged = new Promise((resolve, reject) => {
      page.on('console', (message) => message.type() === 'log' && resolve(JSON.parse(message.text())));
      page.on('pageerror', reject);
    });
    await page.goto(`http://127.0.0.1:${server.address().port}/${path}?${new URLSearchParams(query)}`);
    return logged.finally(() => page.close());
  }

  const withChart = () => ({ ...expected, chart: expect.stringMatching(/^<svg.*walk/s) });

  test('a Vite app works with no settings', async () => {
    await vite.build({ root: consumer(), base: './', configFile: false, logLevel: 'error' });
    expect(await resultOf('dist/index.html')).toEqual(withChart());
  });

  test('a webpack app works with no settings', async () => {
    const output = { path: consumer('webpack'), filename: 'esm.js' };
    const stats = await promisify(webpack)({ mode: 'none', context: consumer(), entry: './esm.js', output });
    expect([...stats.compilation.errors, ...stats.compilation.warnings]).toEqual([]);
    cpSync(consumer('index.html'), consumer('webpack/index.html'));
    expect(await resultOf('webpack/index.html')).toEqual(withChart());
  });

  test.each([
    ['a plain script tag', { workers: 2 }],
    [
      'a strict content security policy that allows workers',
      { workers: 2, policy: `${STRICT_POLICY}; worker-src blob:` },
    ],
    ['a strict content security policy that forbids them', { workers: 'auto', policy: STRICT_POLICY }],
  ])('%s works', async (_, query) => {
    expect(await resultOf('script-tag.html', query)).toEqual(expected);
  });
});
