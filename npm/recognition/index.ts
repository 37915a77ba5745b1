export type {
  ModelName,
  MultiTaskSummary,
  ObjectiveTerms,
  Penalties,
  SolverSummary,
} from '../generated/bindings.js';
export {
  type CrossValidateOptions,
  crossValidate,
  type Evaluation,
  type FoldResult,
  type HeldOutPrediction,
} from './cross-validate.js';
export { type FitMultiTaskOptions, fitMultiTask, type MultiTaskResult } from './multi-task.js';
export { type TrainOptions, trainRecognizer } from './train.js';
export { startTraining, type Training, type TrainingRound } from './training.js';
export type * from './types.js';
