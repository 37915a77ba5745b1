export type { ChanceOptions, ContrastOptions, Latency, Matching, ResponseOptions } from '../generated/bindings.js';
export { contrastPatterns } from './contrast.js';
export { responses } from './responses.js';
export { isFinding } from './significance.js';
export { surprisingPatterns } from './surprise.js';
export type * from './types.js';
export { describeContrast, describeResponse, describeResponseByLabel, describeSurprise } from './words.js';
