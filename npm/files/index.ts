export { type ReadChoice, ReadError, type ReadQuestion } from './common/errors.js';
export { type ReadOptions, roleOptions } from './common/options.js';
export type { ColumnSummary, FileSummary, Format, ReadData, ReadSummary, Role, Shape, Source } from './common/types.js';
export { intervalRows, intervalsToCsv, toCsv } from './export.js';
export { type Inspection, inspect } from './inspect.js';
export { type ReadPositionData, type ReadPositionOptions, readPositions } from './positions.js';
export { read } from './read.js';
export { type ReadSeriesData, readSeries } from './series.js';
export { dateText } from './values/dates.js';
