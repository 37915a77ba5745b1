export type {
  SegmenterOptions,
  SegmentMatches,
  SegmentScoreOptions,
  StreamValidationOptions,
} from '../generated/bindings.js';
export { wallClock } from './clock.js';
export { crossValidateSegmenter, scoreSegments } from './scores.js';
export { trainSegmenter } from './segmenter.js';
export type * from './types.js';
