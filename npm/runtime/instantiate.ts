import type { Core, ErrorCode } from '../generated/bindings.js';
import createModule from '../generated/core/glue.js';
import { TempolearnError } from './error.js';

interface Outcome {
  failure?: { code: ErrorCode; message: string };
}

interface EmbindModule {
  exposedNames(): string[];
  callExposed(index: number, parameters: unknown[], outcome: Outcome): unknown;
}

/** Makes an instance of the compiled module, whose functions throw TempolearnError. */
export async function instantiate(compiled: WebAssembly.Module): Promise<Core> {
  const module = await new Promise<EmbindModule>((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => {
      WebAssembly.instantiate(compiled, imports).then(done).catch(reject);
    };
    (createModule({ instantiateWasm }) as Promise<EmbindModule>).then(resolve, reject);
  });
  const bind =
    (index: number) =>
    (...parameters: unknown[]) => {
      const outcome: Outcome = {};
      const result = module.callExposed(index, parameters, outcome);
      if (outcome.failure) throw new TempolearnError(outcome.failure.code, outcome.failure.message);
      return result;
    };
  return Object.fromEntries(module.exposedNames().map((name, index) => [name, bind(index)])) as unknown as Core;
}
