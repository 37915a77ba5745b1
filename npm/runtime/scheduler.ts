import type { Core, Progress } from '../generated/bindings.js';
import { compiledModule } from './core.js';
import { TempolearnError } from './error.js';
import { release } from './handles.js';
import { type RunOptions, runJob, yieldIfDue } from './job.js';
import { coreCount, startThread, type Thread } from './thread.js';
import {
  createPlanner,
  type PlannerMaker,
  startUnit,
  type UnitPlan,
  type UnitResult,
  type UnitStarter,
} from './units.js';

const MOST_WORKERS = 64;
// Each worker holds its own copy of the data, which a classroom laptop has to fit.
const MOST_AUTOMATIC_WORKERS = 4;
// About twice what starting a worker costs.
const AUTOMATIC_DELAY_MILLISECONDS = 60;

function workerCount(workers: RunOptions['workers'] = 1): number {
  if (workers === 'auto') return Math.min(coreCount(), MOST_AUTOMATIC_WORKERS);
  if (Number.isInteger(workers) && workers >= 1 && workers <= MOST_WORKERS) return workers;
  throw new TempolearnError(
    'invalid-option',
    `Option workers is ${workers}; it must be a whole number from 1 to ${MOST_WORKERS}, or 'auto'.`,
  );
}

/**
 * Runs a plan's units and returns what `merge` makes of their results, which it gets in index order. This thread is
 * the first worker, and `count` and `merge` see its planner. Every other worker has ended by the time this settles.
 */
export async function runUnits<Maker extends PlannerMaker, Starter extends UnitStarter, Result>(
  core: Core,
  plan: UnitPlan<Maker, Starter> & {
    count: (planner: ReturnType<Core[Maker]>) => number;
    merge: (planner: ReturnType<Core[Maker]>, results: UnitResult<Starter>[]) => Result | Promise<Result>;
  },
  { workers, onProgress, signal }: RunOptions = {},
): Promise<Result> {
  const { count, merge, ...shared } = plan;
  const lanes = workerCount(workers);
  signal?.throwIfAborted();
  const planner = createPlanner(core, shared) as ReturnType<Core[Maker]>;
  try {
    const runHere = (index: number, options: RunOptions) => runJob(startUnit(core, shared, planner, index), options);
    const isAutomatic = workers === 'auto';
    const results = await shareOut(shared, count(planner), runHere, { lanes, isAutomatic, onProgress, signal });
    await yieldIfDue();
    return await merge(planner, results as UnitResult<Starter>[]);
  } finally {
    release(planner);
  }
}

async function shareOut(
  plan: UnitPlan,
  count: number,
  runHere: (index: number, options: RunOptions) => Promise<unknown>,
  { lanes, isAutomatic, onProgress, signal }: RunOptions & { lanes: number; isAutomatic: boolean },
): Promise<unknown[]> {
  const module = await compiledModule();
  signal?.throwIfAborted();
  const results = new Array<unknown>(count);
  const threads: Thread[] = [];
  const busyElsewhere = new Set<Promise<void>>();
  const failure = new AbortController();
  const stop = failure.signal;
  const passOn = () => failure.abort(signal?.reason);
  signal?.addEventListener('abort', passOn);
  const stopped = new Promise((resolve) => stop.addEventListener('abort', resolve));
  let next = 0;
  let finished = 0;
  let here: Progress = { stage: '', fraction: 0 };
  const report = () => onProgress?.({ stage: here.stage, fraction: (finished + here.fraction) / count });

  async function serve(): Promise<void> {
    try {
      const thread = startThread();
      threads.push(thread);
      await thread.ask({ module, plan });
      return takeUnits(thread);
    } catch (error) {
      // A page's security policy may forbid workers, and nobody asked for these.
      if (!isAutomatic) throw error;
    }
  }

  async function takeUnits(thread: Thread): Promise<void> {
    while (next < count && !stop.aborted) {
      const index = next++;
      const unit = thread.ask({ index }).then((result) => {
        results[index] = result;
        finished++;
        report();
      });
      busyElsewhere.add(unit);
      await unit;
      busyElsewhere.delete(unit);
    }
  }

  const hire = () => {
    for (let wanted = Math.min(lanes - 1, count - Math.max(next, 1)); wanted > 0; wanted--) {
      serve().catch((error) => failure.abort(error));
    }
  };
  const timer = isAutomatic ? setTimeout(hire, AUTOMATIC_DELAY_MILLISECONDS) : void hire();
  try {
    while (next < count) {
      const index = next++;
      const track = (progress: Progress) => {
        here = progress;
        report();
      };
      results[index] = await runHere(index, { signal: stop, onProgress: onProgress && track });
      finished++;
      here = { stage: here.stage, fraction: 0 };
    }
    // A worker that is still starting has taken no unit, so nothing waits for it.
    await Promise.race([Promise.all(busyElsewhere), stopped]);
    stop.throwIfAborted();
    return results;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', passOn);
    failure.abort();
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}
