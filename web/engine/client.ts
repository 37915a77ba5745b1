// The page's side of the worker.
import { proxy, type Remote as Wrapped, wrap } from 'comlink';
import { withControlNames } from '../texts/messages.js';
import type { Engines, Run, Service } from './service.js';

export type { Run };

type Remote<Engine> = {
  [Name in keyof Engine]: Engine[Name] extends (input: infer Input, run: Run) => infer Result
    ? (input: Input, run?: Partial<Run>) => Promise<Awaited<Result>>
    : never;
};

let startWorker: () => Worker;
let started: Wrapped<Service> | undefined;
let calls = 0;

/** Says how to start the worker, which happens at the first call. */
export function computeIn(start: () => Worker): void {
  startWorker = start;
}

function call(path: [string, string], input: unknown, { signal, onProgress }: Partial<Run> = {}): Promise<unknown> {
  const id = calls++;
  started ??= wrap<Service>(startWorker());
  const service = started;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const stop = () => {
      service.stop(id);
      reject(signal?.reason);
    };
    signal?.addEventListener('abort', stop);
    const report: Run['onProgress'] = proxy((progress) => onProgress?.(progress));
    service
      .call(id, path, input, report)
      .then(resolve, (error: Error) => reject(new Error(withControlNames(error.message), { cause: error })))
      .finally(() => signal?.removeEventListener('abort', stop));
  });
}

/** An engine's functions, called from the page. Their input and result are copied, so both must be plain data. */
export function connect<Name extends keyof Engines>(engine: Name): Remote<Engines[Name]> {
  return new Proxy({} as Remote<Engines[Name]>, {
    get: (_, name: string) => (input: unknown, run?: Partial<Run>) => call([engine, name], input, run),
  });
}
