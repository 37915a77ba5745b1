export type {
  MiningOptions,
  Thresholds,
  TimeSpan,
  WindowOptions,
} from '../generated/bindings.js';
export * from './levels.js';
export { type MiningResult, mine, startMining } from './mine.js';
export { type FindPatternOptions, findPattern } from './occurrences.js';
export type { Settings } from './request.js';
export type * from './types.js';
export { describePattern } from './words.js';
