import { crossValidate, type ModelName, toCsv, trainRecognizer } from 'tempolearn';
import { groupBy } from '../../../engine/group-by.js';
import { rememberLast } from '../../../engine/remember.js';
import type { Run } from '../../../engine/service.js';
import { examplesOf, MOST_CLASSES_SHOWN, type Query } from './query.js';

const MOST_LISTED = 60;
/** With a worker on every core, the page would have to wait for its turn to draw. */
const WORKERS = navigator.hardwareConcurrency > 4 ? 'auto' : Math.max(1, navigator.hardwareConcurrency - 1);

const validate = async ({ source, options }: Query, run: Run, model?: ModelName) =>
  crossValidate(await examplesOf(source), { ...options, ...run, model, workers: WORKERS });

export const evaluationOf = rememberLast((query: Query, run: Run) => validate(query, run));

/** Each answer with its place among the predictions: mistakes first, and then the least sure. */
export async function answersOf(query: Query, run: Run) {
  const { predictions } = await evaluationOf(query, run);
  return predictions
    .map(({ recording, ...answer }, index) => ({
      ...answer,
      index,
      name: recording,
      isRight: answer.label === answer.predicted,
    }))
    .sort((a, b) => Number(a.isRight) - Number(b.isRight) || a.probability - b.probability);
}

/** The classes to draw: where there are too many, those in the commonest mistakes. */
function mostConfused(confusion: number[][]): number[] {
  const mistakes = confusion
    .flatMap((row, truth) => row.map((count, answer) => ({ count, pair: [truth, answer] })))
    .filter(({ count, pair }) => count > 0 && pair[0] !== pair[1])
    .sort((a, b) => b.count - a.count);
  const ranked = new Set([...mistakes.flatMap(({ pair }) => pair), ...confusion.keys()]);
  return [...ranked].slice(0, MOST_CLASSES_SHOWN).sort((a, b) => a - b);
}

export async function evaluate(query: Query, run: Run) {
  const { accuracy, interval, classes, confusion, folds, grouped, warnings } = await evaluationOf(query, run);
  const answers = await answersOf(query, run);
  const shown = mostConfused(confusion);
  const byCell = groupBy(answers, ({ label, predicted }) => JSON.stringify([label, predicted]));
  const mistakes = answers.filter(({ isRight }) => !isRight);
  return {
    query,
    accuracy,
    interval,
    grouped,
    warnings,
    folds: folds.length,
    recordings: answers.length,
    commonest: Math.max(...confusion.map((row) => row.reduce((sum, count) => sum + count))) / answers.length,
    classesLeftOut: classes.length - shown.length,
    mistakes: { count: mistakes.length, answers: mistakes.slice(0, MOST_LISTED) },
    cells: shown.flatMap((truth) =>
      shown.map((answer) => ({
        label: classes[truth],
        predicted: classes[answer],
        count: confusion[truth][answer],
        answers: byCell.get(JSON.stringify([classes[truth], classes[answer]]))?.slice(0, MOST_LISTED) ?? [],
      })),
    ),
  };
}

export type Score = Awaited<ReturnType<typeof evaluate>>;

/** One for each model, so that moving a slider repeats only those that it bears on. */
const scorers = new Map<ModelName, (query: Query, run: Run) => Promise<Pick<Score, 'accuracy' | 'interval'>>>();

export async function scoreBaseline({ model, ...query }: Query & { model: ModelName }, run: Run) {
  const scorer = scorers.get(model) ?? rememberLast((asked: Query, own: Run) => validate(asked, own, model));
  scorers.set(model, scorer);
  const { accuracy, interval } = await scorer(query, run);
  return { accuracy, interval };
}

export const predictionsCsv = async (query: Query, run: Run) =>
  new Blob([toCsv((await evaluationOf(query, run)).predictions)]);

export const trainedModel = async ({ source, options }: Query, run: Run) =>
  JSON.stringify(await trainRecognizer(await examplesOf(source), { ...options, ...run }));
