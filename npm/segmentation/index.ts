export type {
  SegmenterOptions,
  SegmentMatches,
  SegmentScoreOptions,
  StreamValidationOptions,
} from '../generated/bindings.js';
export { crossValidateSegmenter, scoreSegments } from './scores.js';
export { trainSegmenter } from './training.js';
export type * from './types.js';
