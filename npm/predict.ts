// `tempolearn/predict`: opens saved models and applies them. The build gives it a module with no training in it.
export * from './data/index.js';
export type { ErrorCode, Progress } from './generated/bindings.js';
export * from './live/index.js';
export * from './load-model.js';
export type * from './recognition/types.js';
export type * from './rules/types.js';
export { setWasmModule } from './runtime/core.js';
export { TempolearnError } from './runtime/error.js';
export type { RunOptions } from './runtime/job.js';
export { version } from './runtime/version.js';
export type * from './segmentation/types.js';
