// Shared by the suites. Each suite is a script of its own, so that its peak memory is its own too.
import { join } from 'node:path';
import { install } from '../../scripts/toolchain.js';

export { sharedPath } from '../npm/support/shared-path.js';

/** The package as users get it. */
export const api = await import('../../dist/index.js');

/** The median wall time of `work` in seconds, with its last result. */
export async function timed(work, repeats = 1) {
  const times = [];
  let result;
  for (let run = 0; run < repeats; run++) {
    const began = performance.now();
    result = await work(run);
    times.push((performance.now() - began) / 1000);
  }
  return { seconds: times.sort((a, b) => a - b)[times.length >> 1], result };
}

/**
 * The processor time of `work` in seconds, with its result. `pause` is the longest that it kept the event loop waiting,
 * not counting time for which the machine ran something else.
 */
export async function onProcessor(work) {
  const clocks = () => {
    const { user, system } = process.cpuUsage();
    return { processor: (user + system) / 1e6, wall: performance.now() / 1000 };
  };
  const began = clocks();
  let [latest, pause] = [began, 0];
  const tick = () => {
    const now = clocks();
    pause = Math.max(pause, Math.min(now.processor - latest.processor, now.wall - latest.wall));
    latest = now;
  };
  const timer = setInterval(tick, 1);
  try {
    const result = await work();
    tick();
    return { seconds: latest.processor - began.processor, pause, result };
  } finally {
    clearInterval(timer);
  }
}

/** A Python that has the peers, and the environment that holds it to one core. */
export async function peerPython(name = 'peers-1', packages = ['python=3.11', 'scikit-learn', 'scipy', 'aeon=0.9']) {
  const prefix = await install(name, packages);
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...inherited } = process.env;
  const oneThread = { OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', MKL_NUM_THREADS: '1', NUMBA_NUM_THREADS: '1' };
  return { python: join(prefix, 'bin/python'), env: { ...inherited, ...oneThread } };
}

export const duration = (seconds) =>
  seconds < 1 ? `${(seconds * 1000).toPrecision(3)} ms` : `${seconds.toPrecision(3)} s`;

/**
 * Prints one row of the table. `ours` and `peer` are seconds; `target` is text, and `met` says whether it holds.
 * Unless it is given, the memory is the most that this process has held so far.
 */
export function report({ job, ours, peer, ratio = peer / ours, target = '', met, megabytes, note = '' }) {
  const verdict = met === undefined ? '' : met ? ': met' : ': MISSED';
  const cells = [
    job,
    ours === undefined ? '' : duration(ours),
    peer === undefined ? '' : duration(peer),
    Number.isNaN(ratio) ? '' : `${ratio.toFixed(ratio < 10 ? 2 : 0)}x`,
    `${target}${verdict}`,
    `${Math.round(megabytes ?? process.resourceUsage().maxRSS / 1024)} MB`,
    note,
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
