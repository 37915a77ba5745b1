// Runs the manual. A page's `npx tempolearn` lines run in order, and then its `js` blocks as one module. A `text` block
// straight after a snippet is what that snippet prints; a line of `...` in it stands for any lines.
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasVtest, VTEST } from '../sensing/track-scores.js';
import { projectPath, runProgram, scratchFolder } from '../support/cli.js';
import { pages } from './pages.js';

const scratch = scratchFolder();
const BETWEEN_BLOCKS = '-- next block --';

const withLocalCli = (line) => line.replaceAll('npx tempolearn', 'node node_modules/tempolearn/dist/cli.js');

function snippetsOf(text, language) {
  const fenced = '((?:(?!```).*\\n)*)```\\n';
  const snippet = new RegExp(`^\`\`\`${language}\\n${fenced}(?:\\n*\`\`\`text\\n${fenced})?`, 'gm');
  return Array.from(text.matchAll(snippet), ([, code, output]) => ({ code, output }));
}

const commandsOf = (code) =>
  code
    .replaceAll('\\\n', ' ')
    .split('\n')
    // `demo` serves until it is stopped, so the app's tests run it.
    .filter((line) => /^npx tempolearn (?!demo\b)/.test(line))
    .map(withLocalCli);

function expectShown(printed, shown) {
  if (shown === undefined) return;
  const tidy = (text) => `${text.replace(/ +$/gm, '').replace(/^\n+|\n+$/g, '')}\n`;
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const parts = tidy(shown).split(/^ *\.\.\.\n/m);
  const fits = new RegExp(`^${parts.map(literal).join('(?:.*\\n)*?')}$`).test(tidy(printed));
  // Comparing the two texts gives a readable difference.
  if (!fits) expect.soft(tidy(printed)).toBe(tidy(shown));
}

function installedProject(page) {
  const folder = scratch(page.replaceAll('/', '-'));
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  symlinkSync(projectPath(''), join(folder, 'node_modules/tempolearn'));
  cpSync(projectPath('demo-data'), join(folder, 'demo-data'), { recursive: true });
  return folder;
}

async function runIn(cwd, script) {
  const { status, stdout } = await runProgram('bash', ['-eo', 'pipefail', '-c', `exec 2>&1\n${script}`], { cwd });
  expect(status, `${script}\n${stdout}`).toBe(0);
  return stdout;
}

test.skipIf(!hasVtest)('the film of docs/video.md gives the zones that it shows', async () => {
  const [{ code }] = snippetsOf(pages.find(({ page }) => page === 'docs/video.md').text, 'console');
  const [, command, shown] = code.match(/^\$ (.*\n.*)\n([^$]*)/);
  const cwd = installedProject('film');
  symlinkSync(VTEST, join(cwd, 'vtest.avi'));
  expectShown(await runIn(cwd, withLocalCli(command)), shown);
});

for (const { page, text } of pages) {
  const programs = snippetsOf(text, 'js');
  const scripts = snippetsOf(text, 'sh').filter(({ code }) => commandsOf(code).length > 0);
  if (programs.length === 0 && scripts.length === 0) continue;

  test(`the snippets of ${page} run, and print what it shows`, async () => {
    const cwd = installedProject(page);
    for (const { code, output } of scripts) expectShown(await runIn(cwd, commandsOf(code).join('\n')), output);
    writeFileSync(join(cwd, 'page.mjs'), programs.map(({ code }) => code).join(`console.log('${BETWEEN_BLOCKS}');\n`));
    const printed = (await runIn(cwd, 'node page.mjs')).split(`${BETWEEN_BLOCKS}\n`);
    for (const [at, { output }] of programs.entries()) expectShown(printed[at], output);
  });
}
