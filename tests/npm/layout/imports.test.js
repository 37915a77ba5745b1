// Imports run one way, between folders as between files.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { projectPath } from '../support/cli.js';

const CORE_ORDER = [
  ...['common', 'numerics', 'data', 'evaluation', 'sensing', 'patterns', 'findings', 'recognition', 'segmentation'],
  ...['rules', 'simulation', 'study'],
];

function importsOf(file) {
  const text = readFileSync(projectPath(file), 'utf8');
  const included = Array.from(text.matchAll(/^#include "(.+)"/gm), ([, path]) =>
    path.startsWith('tempolearn/') ? `core/${path}` : path,
  );
  const imported = Array.from(text.matchAll(/(?:from |import ?\(?)'(\.[^'?]+)'/g), ([, path]) => {
    const stem = posix.join(posix.dirname(file), path).replace(/\.[jt]sx?$/, '');
    return ['.ts', '.tsx', '/index.ts'].map((ending) => stem + ending).find((each) => existsSync(projectPath(each)));
  });
  return [...included, ...imported].filter((path) => path && !path.startsWith('npm/generated/'));
}

const edges = ['core', 'bindings', 'npm', 'web']
  .flatMap((top) => readdirSync(projectPath(top), { recursive: true }).map((file) => `${top}/${file}`))
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /\.(h|cpp|tsx?)$/.test(file) && !file.startsWith('npm/generated/'))
  .flatMap((file) => importsOf(file).map((target) => [file, target]));

/** The two folders at which the paths part. A folder's own files count as that folder. */
function partingFolders(paths) {
  const [from, to] = paths.map((path) => path.split('/').slice(0, -1));
  let depth = 0;
  while (depth < from.length && from[depth] === to[depth]) depth++;
  return [from, to].map((parts) => parts.slice(0, depth + 1).join('/'));
}

function cyclesIn(pairs) {
  const cycles = [];
  const done = new Set();
  const visit = (node, path) => {
    if (path.includes(node)) cycles.push([...path.slice(path.indexOf(node)), node].join(' → '));
    if (path.includes(node) || done.has(node)) return;
    const targets = new Set(pairs.filter(([from, to]) => from === node && to !== node).map(([, to]) => to));
    for (const target of targets) visit(target, [...path, node]);
    done.add(node);
  };
  for (const [from] of pairs) visit(from, []);
  return cycles;
}

test('the check sees imports, and a cycle through a subfolder', () => {
  expect(edges).toContainEqual(['npm/runtime/scheduler.ts', 'npm/runtime/thread.ts']);
  expect(edges).toContainEqual(['core/tempolearn/common/job.h', 'core/tempolearn/common/reflection.h']);
  const pairs = [
    ['a/x.ts', 'a/b/y.ts'],
    ['a/b/y.ts', 'a/z.ts'],
  ];
  expect(cyclesIn(pairs.map(partingFolders))).toEqual(['a → a/b → a']);
});

test('no files import each other in a cycle', () => expect(cyclesIn(edges)).toEqual([]));

test('no folders import each other in a cycle', () => expect(cyclesIn(edges.map(partingFolders))).toEqual([]));

test('a core folder uses only those before it, and a model never uses its training', () => {
  const rank = (file) => CORE_ORDER.indexOf(file.split('/')[2]);
  const isUpward = ([from, to]) => rank(to) > rank(from) || (from.includes('/model/') && to.includes('/training/'));
  expect(edges.filter(([from]) => from.startsWith('core/')).filter(isUpward)).toEqual([]);
});

test('the app reaches the package only by its public names', () => {
  expect(edges.filter(([from, to]) => from.startsWith('web/') && !to.startsWith('web/'))).toEqual([]);
});
