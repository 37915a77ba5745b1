#!/usr/bin/env node
import { getSystemErrorMap } from 'node:util';
import { createProgram } from '../cli/commands/program.js';
import { printable, stdout } from '../cli/output.js';
import { clearProgress } from '../cli/progress.js';
import { TempolearnError } from '../index.js';

function report(error: NodeJS.ErrnoException): void {
  const reason = error.syscall === 'write' && getSystemErrorMap().get(error.errno ?? 0)?.[1];
  const message = reason ? `The output could not be written in full: ${reason}.` : error.message;
  clearProgress();
  console.error(`error: ${printable(message)}`);
  process.exitCode = 1;
}

stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (error.code !== 'EPIPE') report(error);
  process.exit();
});

try {
  await createProgram().parseAsync();
} catch (error) {
  const isExpected = error instanceof TempolearnError || (error instanceof Error && 'syscall' in error);
  if (!isExpected) throw error;
  report(error as Error);
}
