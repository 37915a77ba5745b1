// The files in saved/ stand for models that users keep, so they are never rewritten.
import { readdirSync, readFileSync } from 'node:fs';
import { loadModel } from 'tempolearn';
import * as predict from 'tempolearn/predict';
import { expect, test } from 'vitest';
import { FORMAT_VERSION } from '../../../npm/runtime/saved-model.js';
import { projectPath } from '../support/cli.js';
import { answersOf, kinds, resultsOf } from './kinds.js';

const folder = projectPath('tests/npm/models/saved');
const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.json'));

test.each(files)('%s opens and gives the answers that it gave when saved', async (file) => {
  const { saved, data, answers } = JSON.parse(readFileSync(`${folder}/${file}`, 'utf8'));
  expect(await answersOf(await loadModel(saved), data)).toEqual(answers);
  // Saving it again, in today's format, loses nothing.
  expect(await answersOf(await loadModel(JSON.stringify(await loadModel(saved))), data)).toEqual(answers);
});

test.each(files)('%s gives the same results in tempolearn/predict', async (file) => {
  const { saved, data } = JSON.parse(readFileSync(`${folder}/${file}`, 'utf8'));
  const [full, small] = await Promise.all([loadModel(saved), predict.loadModel(saved)]);
  expect(await resultsOf(small, data)).toEqual(await resultsOf(full, data));
});

test('every kind of model has a file of the current version', () => {
  expect(files).toEqual(expect.arrayContaining(kinds.map(({ name }) => `${FORMAT_VERSION}/${name}.json`)));
});
