import { toCsv } from 'tempolearn';
import { evaluate, predictionsCsv, scoreBaseline, trainedModel } from './evaluation.js';
import { choose, editedCsv, explain, foldModel } from './explanation.js';
import { fitAt, modelAt } from './fit.js';

export const trainingEngine = {
  fitAt,
  modelAt,
  evaluate,
  scoreBaseline,
  predictionsCsv,
  trainedModel,
  choose,
  explain,
  editedCsv,
  foldModel,
  csv: (rows: Record<string, string | number | undefined>[]) => toCsv(rows),
};
