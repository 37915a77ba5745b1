import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { peerPython } from '../harness.js';

/** Runs a Python script of this folder, with JSON in and out. `environment` has the arguments of `peerPython`. */
export async function runPeer(script, job, environment = []) {
  const { python, env } = await peerPython(...environment);
  return JSON.parse(execFileSync(python, [join(import.meta.dirname, script)], { env, input: JSON.stringify(job) }));
}
