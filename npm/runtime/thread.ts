// One worker thread, the same in Node and in a browser.
import workerSource from '../generated/worker-source.js';
import { TempolearnError } from './error.js';
import { nodeModule } from './node-module.js';
import type { WorkerReply, WorkerRequest } from './worker.js';

export interface Thread {
  /** One request at a time. */
  ask(request: WorkerRequest): Promise<unknown>;
  terminate(): Promise<unknown>;
}

interface Channel {
  postMessage(request: WorkerRequest): void;
  terminate(): unknown;
}

/** Edge runtimes tell of none. */
export function coreCount(): number {
  return globalThis.navigator?.hardwareConcurrency ?? nodeModule?.('node:os')?.availableParallelism() ?? 1;
}

let workerUrl: string | undefined;

function openChannel(onReply: (reply: WorkerReply) => void): Channel {
  const onError = ({ message }: { message?: string }) =>
    onReply({ code: 'internal', message: `A worker failed (${message ?? 'it could not start'}). Set workers to 1.` });
  if (nodeModule) {
    const { Worker } = nodeModule('node:worker_threads');
    return new Worker(workerSource, { eval: true, execArgv: [] }).on('message', onReply).on('error', onError);
  }
  if (typeof Worker !== 'function') {
    throw new TempolearnError('invalid-option', "This host has no workers. Set workers to 1 or 'auto'.");
  }
  workerUrl ??= URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));
  const worker = new Worker(workerUrl);
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = onError;
  return worker;
}

export function startThread(): Thread {
  let settle: (reply: WorkerReply) => void;
  const channel = openChannel((reply) => settle(reply));
  return {
    ask: (request) =>
      new Promise((resolve, reject) => {
        settle = (reply) =>
          'code' in reply ? reject(new TempolearnError(reply.code, reply.message)) : resolve(reply.result);
        channel.postMessage(request);
      }),
    terminate: async () => channel.terminate(),
  };
}
