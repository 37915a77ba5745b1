import { expect, test } from 'vitest';
import { runProgram } from '../support/cli.js';

test('libraries are loaded by the first file that needs them', async () => {
  const hook = `
    import { writeSync } from 'node:fs';
    export function resolve(name, context, next) {
      if (/^(read-excel-file|fflate|saxes|valibot)/.test(name)) writeSync(1, name.split('/')[0] + '\\n');
      return next(name, context);
    }`;
  const script = `
    import { writeSync } from 'node:fs';
    import { register } from 'node:module';
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    const { read } = await import('tempolearn');
    await read('action,start\\na,1');
    writeSync(1, 'CSV is read\\n');
    await read('PK\\x03\\x04').catch(() => {});`;
  const { stdout } = await runProgram(process.execPath, ['--input-type=module', '--eval', script]);
  const [first, ...later] = stdout.trim().split('\n');
  expect(first).toBe('CSV is read');
  expect(new Set(later)).toEqual(new Set(['fflate', 'saxes']));
});
