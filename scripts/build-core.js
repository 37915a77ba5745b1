// Compiles the core to WebAssembly and fills npm/generated with what the TypeScript needs to load it.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { isIncremental, webAssemblyTree } from './cmake.js';
import { optionTablesSource, typesSource } from './declarations.js';
import { root } from './shell.js';

const generated = join(root, 'npm/generated');

/** @type {(name: string, content: string | Uint8Array) => void} */
const emit = (name, content) => writeFileSync(join(generated, name), content);

/** @type {(name: string, text: string) => void} */
const emitText = (name, text) => emit(name, `const text: string = ${JSON.stringify(text)};\nexport default text;\n`);

/**
 * Writes a module's bytes and its glue into a folder of its own.
 * @param {string} folder Where it was compiled.
 * @param {string} name
 */
async function emitModule(folder, name) {
  const bytes = readFileSync(join(folder, `${name}.wasm`));
  mkdirSync(join(generated, name), { recursive: true });
  emit(`${name}.wasm`, bytes);
  emitText(`${name}/wasm-base64.ts`, gzipSync(bytes, { level: 9 }).toString('base64'));
  await build({
    entryPoints: [join(folder, `${name}.mjs`)],
    outfile: join(generated, name, 'glue.js'),
    format: 'esm',
    // The module is always handed in, so the glue's own search for a .wasm file is cut out: bundlers trip on it.
    define: { 'import.meta.url': '""' },
  });
  emit(`${name}/glue.d.ts`, 'export default function createModule(settings: object): Promise<unknown>;\n');
  return bytes;
}

async function emitWorker() {
  const { outputFiles } = await build({
    entryPoints: [join(root, 'npm/runtime/worker.ts')],
    bundle: true,
    minify: true,
    format: 'iife',
    write: false,
  });
  emitText('worker-source.ts', outputFiles[0].text);
}

export async function buildCore() {
  const tree = await webAssemblyTree('wasm');
  await tree.build('core');
  // The full module is compiled for speed, and this one for size, since pages download it only to apply a model.
  const small = isIncremental ? tree : await webAssemblyTree('wasm-small', ['-DCMAKE_BUILD_TYPE=MinSizeRel']);
  await small.build('predict');
  await emitModule(small.folder, 'predict');
  const bytes = await emitModule(tree.folder, 'core');

  const { default: createModule } = await import(pathToFileURL(join(generated, 'core/glue.js')).href);
  const module = await createModule({
    /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(new WebAssembly.Module(bytes), imports)),
  });
  const declarations = module.describeBindings();
  emit('bindings.ts', typesSource(declarations));
  emit('options.ts', optionTablesSource(declarations));
  await emitWorker();
}
