// One reading of times for all the files of a data set.
import type { TimeReading } from '../../data/types.js';
import type { Clock, DateOrder } from '../values/dates.js';
import type { DecimalMark } from '../values/numbers.js';

/** What any file shows of how times are written settles it for the files that do not show it. */
export class Conventions {
  /** The reading of earlier files, such as those that a model was trained on. */
  readonly earlier: TimeReading;
  readonly clocks = new Set<Clock>();
  readonly dateOrders = new Set<DateOrder>();
  readonly decimalMarks = new Set<DecimalMark>();
  /** The choices that mattered. */
  readonly used: TimeReading = {};
  /** Whether every time so far was like 12:30, and taken for hours by custom alone. */
  isClockAssumed = true;

  constructor(earlier: TimeReading = {}) {
    this.earlier = earlier;
  }

  /** For the result of `read`. */
  get result(): { reading?: TimeReading } {
    const reading = { ...this.used, ...(this.used.clock && this.isClockAssumed && { isClockAssumed: true }) };
    return Object.keys(reading).length > 0 ? { reading } : {};
  }
}

/** The value that the files agree on, if there is one. */
export const agreed = <Value>(shown: Set<Value>) => (shown.size === 1 ? [...shown][0] : undefined);
