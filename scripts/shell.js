import { fileURLToPath } from 'node:url';
import { ExecaError, execa } from 'execa';
import which from 'which';

export const root = fileURLToPath(new URL('..', import.meta.url));

/**
 * Ends the script with one line, for problems that a stack trace would only obscure.
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(message);
  process.exit(1);
}

// A program that fails has already said why.
process.on('uncaughtException', (error) => stop(error instanceof ExecaError ? error.shortMessage : `${error.stack}`));

/** @type {(program: string, path?: string) => string | undefined} */
export const findOnPath = (program, path) => which.sync(program, { nothrow: true, path }) ?? undefined;

/**
 * Runs a program in the checkout, and rejects if it fails. The project's own dependencies are on its PATH. Its output
 * goes to stderr, which keeps `npm pack --json` clean.
 * @param {string} program
 * @param {string[]} parameters
 * @param {Record<string, string>} [env]
 */
export async function run(program, parameters, env = {}) {
  await execa(program, parameters, { cwd: root, preferLocal: true, stdio: ['ignore', 2, 2], env });
}

/** @type {(program: string, parameters: string[], env?: Record<string, string>) => Promise<string>} */
export const outputOf = async (program, parameters, env = {}) =>
  (await execa(program, parameters, { cwd: root, env })).stdout;
