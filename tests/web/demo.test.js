import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { cli, projectPath } from '../npm/support/cli.js';
import { part, useApp } from './support/browser.js';

const open = useApp();
let server;
let served;

beforeAll(async () => {
  server = spawn(process.execPath, [projectPath('dist/cli.js'), 'demo', '--port', '0', '--json']);
  served = JSON.parse((await once(server.stdout, 'data'))[0]);
});
afterAll(() => server.kill());

test('tempolearn demo serves the app and nothing else', async () => {
  expect(await (await fetch(served.url)).text()).toBe(readFileSync(served.file, 'utf8'));
  expect((await fetch(`${served.url}cli.js`)).status).toBe(404);
  expect(await part(await open(`${served.url}#intervals`), 'pair').innerText()).toContain('music overlaps dance');
});

test.each([
  ['is taken', () => new URL(served.url).port, 'name another'],
  ['is no port', () => '70000', 'from 0 to 65535'],
])('a port that %s is refused', async (_, port, advice) => {
  const { status, stderr } = await cli('demo', '--port', port());
  expect(status).not.toBe(0);
  expect(stderr).toContain(advice);
});
