import type { Core, Progress } from '../generated/bindings.js';
import { type JobHandle, release } from './handles.js';

export interface RunOptions {
  /** Called now and then with the stage and the share of the work that is done, from 0 to 1. */
  onProgress?: (progress: Progress) => void;
  /** Stops the work; the call then rejects with the signal's reason. */
  signal?: AbortSignal;
  /**
   * How many cores to use, where the work can be shared; the result is the same for any number. 'auto' adds workers
   * once a job has run long enough to repay starting them.
   * @default 1
   */
  workers?: number | 'auto';
}

/** Parts the options that steer a run from those that the core reads. */
export function splitOptions<Options extends RunOptions>(
  options: Options,
): [RunOptions, Omit<Options, keyof RunOptions>] {
  const { onProgress, signal, workers, ...rest } = options;
  return [{ onProgress, signal, workers }, rest];
}

/** Long work that advances only when asked, a few milliseconds at a time. */
export interface Job<Result> {
  /** Returns whether the job has finished. */
  step(): boolean;
  readonly progress: Progress;
  /** Runs any remaining steps. */
  result(): Result;
  /** Frees an unfinished job at once, rather than at the next garbage collection. */
  cancel(): void;
}

/** `finish` turns the core's result into the public one. */
export function jobOf<Raw, Result = Raw>(
  core: Core,
  handle: JobHandle<Raw>,
  finish?: (raw: Raw) => Result,
): Job<Result> {
  let finished: { result: Result; progress: Progress } | undefined;
  return {
    step: () => finished !== undefined || core.stepJob(handle),
    get progress() {
      return finished?.progress ?? core.jobProgress(handle);
    },
    result() {
      if (finished) return finished.result;
      try {
        const raw = core.jobResult(handle) as Raw;
        finished = { result: finish ? finish(raw) : (raw as unknown as Result), progress: core.jobProgress(handle) };
        return finished.result;
      } finally {
        release(handle);
      }
    },
    cancel: () => release(handle),
  };
}

const SLICE_MILLISECONDS = 12;
let sliceEnd = 0;

/** Lets timers, messages and I/O run. setTimeout would wait 4 ms in a page, and a second in a background tab. */
function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === 'function') return void setImmediate(resolve);
    // Edge runtimes have only timers.
    if (typeof MessageChannel !== 'function') return void setTimeout(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

const isSliceOver = () => performance.now() >= sliceEnd;

/** Call this between pieces of long work. All work shares one slice of time, so a long run of short jobs yields too. */
export async function yieldIfDue(): Promise<void> {
  if (!isSliceOver()) return;
  await yieldToEvents();
  sliceEnd = performance.now() + SLICE_MILLISECONDS;
}

/** Runs a job to its end, yielding between steps so that the thread stays responsive. */
export async function runJob<Result>(job: Job<Result>, { onProgress, signal }: RunOptions = {}): Promise<Result> {
  try {
    // Handing large data to the core, or taking a result from it, is a step's work in itself.
    await yieldIfDue();
    signal?.throwIfAborted();
    for (let isDone = false, isFirst = true; !isDone; isFirst = false) {
      isDone = job.step();
      const isDue = isSliceOver();
      if (isDue || isFirst || isDone) onProgress?.(job.progress);
      if (isDue) await yieldIfDue();
      signal?.throwIfAborted();
    }
    const result = job.result();
    await yieldIfDue();
    return result;
  } finally {
    job.cancel();
  }
}
