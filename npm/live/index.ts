export type { LiveOptions } from '../generated/bindings.js';
export { wallClock } from './clock.js';
export type * from './types.js';
