// The files in saved/ stand for models that users keep, so they are never rewritten.
import { readdirSync, readFileSync } from 'node:fs';
import { loadModel } from 'tempolearn';
import { expect, test } from 'vitest';
import { FORMAT_VERSION } from '../../../npm/runtime/saved-model.js';
import { projectPath } from '../support/cli.js';
import { answersOf, kinds } from './kinds.js';

const folder = projectPath('tests/npm/models/saved');
const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.json'));

test.each(files)('%s opens and gives the answers that it gave when saved', async (file) => {
  const { saved, data, answers } = JSON.parse(readFileSync(`${folder}/${file}`, 'utf8'));
  expect(await answersOf(await loadModel(saved), data)).toEqual(answers);
});

test('every kind of model has a file of the current version', () => {
  expect(files).toEqual(expect.arrayContaining(kinds.map(({ name }) => `${FORMAT_VERSION}/${name}.json`)));
});
