// The worker's side of a call from the page.
import { expose } from 'comlink';
import type { Progress } from 'tempolearn';

/** Every engine by its name. web/worker.ts fills it in, so that this folder need not know the labs. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to from elsewhere.
export interface Engines {}

/** The second argument of an engine's functions. It can be spread into the options of the package's own. */
export interface Run {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

export interface Service {
  call(id: number, path: [engine: string, name: string], input: unknown, report: Run['onProgress']): Promise<unknown>;
  stop(id: number): void;
}

type Callable = Record<string, Record<string, (input: unknown, run: Run) => unknown>>;

const REPORT_MILLISECONDS = 80;

export function serve(engines: Engines): void {
  const running = new Map<number, AbortController>();
  const service: Service = {
    async call(id, [engine, name], input, report) {
      const stopper = new AbortController();
      running.set(id, stopper);
      let reportedAt = performance.now();
      const onProgress = (progress: Progress) => {
        if (performance.now() - reportedAt < REPORT_MILLISECONDS) return;
        reportedAt = performance.now();
        report(progress);
      };
      try {
        return await (engines as unknown as Callable)[engine][name](input, { signal: stopper.signal, onProgress });
      } finally {
        running.delete(id);
      }
    },
    stop: (id) => running.get(id)?.abort(),
  };
  expose(service);
}
