import type { Core } from '../generated/bindings.js';
import wasmBase64 from '../generated/core/wasm-base64.js';
import { instantiate } from './instantiate.js';
import { nodeModule } from './node-module.js';

let compiling: Promise<WebAssembly.Module> | undefined;
let loading: Promise<Core> | undefined;

/** The bytes are compressed before they become text, because base64 would spoil a server's own compression. */
async function embeddedBytes(): Promise<BufferSource> {
  // Node has web streams too, but loading them would take longer than all the rest of the first call.
  if (nodeModule)
    return nodeModule('node:zlib').gunzipSync(nodeModule('node:buffer').Buffer.from(wasmBase64, 'base64'));
  const text = atob(wasmBase64);
  const packed = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

/**
 * For hosts that forbid compiling bytes at run time: before any other call, pass the module that the host compiled
 * from `tempolearn/core.wasm`.
 */
export function setWasmModule(module: WebAssembly.Module): void {
  compiling = Promise.resolve(module);
}

export function compiledModule(): Promise<WebAssembly.Module> {
  compiling ??= embeddedBytes().then(WebAssembly.compile);
  return compiling;
}

/** This thread's one instance of the core, made on first use. */
export function loadCore(): Promise<Core> {
  loading ??= compiledModule().then(instantiate);
  return loading;
}
