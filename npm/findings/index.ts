export type { ChanceOptions, ContrastOptions } from '../generated/bindings.js';
export * from './analysis.js';
