import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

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

/** A program that has already said why it failed. */
class ProgramFailure extends Error {}

process.on('uncaughtException', (error) => stop(error instanceof ProgramFailure ? error.message : `${error.stack}`));

/** @param {string} program */
export function findOnPath(program) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
}

/**
 * Runs a program in the checkout, and rejects if it fails. Its output goes to stderr, which keeps `npm pack --json` clean.
 * @param {string} program
 * @param {string[]} parameters
 * @param {Record<string, string>} [environment]
 * @returns {Promise<void>}
 */
export function run(program, parameters, environment = {}) {
  return new Promise((resolve, reject) => {
    spawn(program, parameters, { cwd: root, stdio: ['ignore', 2, 2], env: { ...process.env, ...environment } })
      .on('error', reject)
      .on('close', (status) => (status === 0 ? resolve() : reject(new ProgramFailure(`${basename(program)} failed.`))));
  });
}

/**
 * Runs a tool from the project's own dependencies.
 * @param {string} tool
 * @param {string[]} parameters
 * @param {Record<string, string>} [environment]
 */
export const runTool = (tool, parameters, environment) =>
  run(join(root, 'node_modules/.bin', tool), parameters, environment);
