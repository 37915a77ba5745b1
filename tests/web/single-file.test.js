import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import gzippedCore from '../../npm/generated/core/wasm-base64.js';
import { projectPath } from '../npm/support/cli.js';
import { appUrl } from './support/page.js';

test('the file is at most 1.5 MB gzipped, and holds the WebAssembly once', () => {
  const page = readFileSync(new URL(appUrl));
  expect(gzipSync(page).length).toBeLessThanOrEqual(1.5e6);
  const core = readFileSync(projectPath('dist/core.wasm'));
  const copiesOf = (base64) => String(page).split(base64.slice(0, 400)).length - 1;
  expect([copiesOf(gzippedCore), copiesOf(core.toString('base64'))]).toEqual([1, 0]);
});

test('the file is plain ASCII, which a browser reads fastest', () => {
  expect(readFileSync(new URL(appUrl)).findIndex((byte) => byte > 127)).toBe(-1);
});
