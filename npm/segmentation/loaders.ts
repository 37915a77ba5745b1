import { segmenterOf } from './segmenter.js';

export const streamLoaders = { segmenter: segmenterOf };
