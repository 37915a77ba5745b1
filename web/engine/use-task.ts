import { useEffect, useRef, useState } from 'preact/hooks';
import type { Progress } from 'tempolearn';
import type { Run } from './client.js';

interface TaskState<Value> {
  /** The latest result. It stays while the next is computed, so that nothing flickers. */
  value?: Value;
  status: 'running' | 'done' | 'stopped' | 'failed';
  progress?: Progress;
  error?: string;
}

export interface Task<Value> extends TaskState<Value> {
  stop(): void;
  restart(): void;
}

/**
 * Runs `work` now and whenever `inputs` change as JSON, stopping the run before. It can `show` results on its way.
 */
export function useTask<Value>(
  work: (run: Run, show: (value: Value) => void) => Promise<Value>,
  inputs: unknown,
): Task<Value> {
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([inputs, attempt]);
  const [state, setState] = useState<TaskState<Value> & { key: string }>({ key, status: 'running' });
  const stopper = useRef<AbortController>(null);

  useEffect(() => {
    const controller = new AbortController();
    stopper.current = controller;
    const { signal } = controller;
    // Progress comes by another channel than the result, and so can arrive after it.
    let isOver = false;
    const update = (change: Partial<TaskState<Value>>) => {
      if (isOver || signal.aborted) return;
      isOver = change.status !== undefined;
      setState(({ value }) => ({ key, value, status: 'running', ...change }));
    };
    work({ signal, onProgress: (progress) => update({ progress }) }, (value) => update({ value })).then(
      (value) => update({ value, status: 'done' }),
      (error: Error) => update({ value: undefined, status: 'failed', error: error.message }),
    );
    return () => controller.abort();
  }, [key]);

  return {
    ...(state.key === key ? state : { value: state.value, status: 'running' }),
    stop() {
      stopper.current?.abort();
      setState(({ value }) => ({ key, value, status: 'stopped' }));
    },
    restart: () => setAttempt(attempt + 1),
  };
}
