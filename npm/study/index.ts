export type { ReproduceOptions, StudyOptions } from '../generated/bindings.js';
export { reproduce } from './reproduction.js';
export type * from './reproduction-types.js';
export { study } from './study.js';
export type * from './types.js';
