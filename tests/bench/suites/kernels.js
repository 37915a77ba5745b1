// Each hot kernel in WebAssembly, beside the same core built natively for SSE2 and built without SIMD.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { nativeTree, webAssemblyTree } from '../../../scripts/cmake.js';
import { report } from '../harness.js';

async function timesIn(tree, file, launcher = []) {
  await tree.build('tempolearn_kernels');
  const [program, ...parameters] = [...launcher, join(tree.folder, file)];
  const lines = execFileSync(program, parameters, { encoding: 'utf8' }).trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

const inNode = (tree) => timesIn(tree, 'tempolearn_kernels.cjs', [process.execPath]);

const native = await timesIn(await nativeTree('native', []), 'tempolearn_kernels');
const scalar = await inNode(await webAssemblyTree('wasm-scalar', ['-DTEMPOLEARN_SIMD=OFF']));
const shipped = await inNode(await webAssemblyTree('wasm'));

for (const [at, { kernel, seconds, result }] of shipped.entries()) {
  // Sums are taken in another order without SIMD, and the solver stops within 2e-5 of its optimum.
  const isSame = [native, scalar].every((build) => Math.abs(build[at].result / result - 1) < 1e-4);
  if (!isSame) throw new Error(`The builds disagree on ${kernel}.`);
  report({
    job: `${kernel}, beside native`,
    ours: seconds,
    peer: native[at].seconds,
    target: '0.67x',
    met: seconds <= 1.5 * native[at].seconds,
    note: `SIMD gives ${(scalar[at].seconds / seconds).toFixed(2)}x`,
  });
}
