/** Categories are text, measurements are numbers. */
export type Attributes = Record<string, string | number>;

/** What `read` left out of an interval. Learners ignore it; a model that was trained with it takes it from here. */
export interface LeftOut {
  /** The action in full, with its subject, track or annotation. */
  action?: string;
  /** Values that looked like ids or free text in this file. */
  attributes?: Attributes;
}

/** How `read` understood a data set's times. It has only the fields that mattered. */
export interface TimeReading {
  /** What a time such as 12:30 is. */
  clock?: 'h:mm' | 'm:ss';
  /** Whether all times were like 12:30, and nothing but custom made them hours and minutes. */
  isClockAssumed?: boolean;
  dateOrder?: 'dmy' | 'mdy' | 'ymd';
  timeUnit?: string;
  decimalMark?: 'point' | 'comma';
}

/** One thing that happened. Times are numbers in any one unit; dates are seconds since 1970. */
export interface Interval {
  action: string;
  start: number;
  /** Equal to `start` for an instant. */
  end: number;
  /** Intervals that name no recording make up one together. */
  recording?: string;
  /** The recording's activity. */
  label?: string;
  /** The recording's person: folds keep a group together. */
  group?: string;
  attributes?: Attributes;
  leftOut?: LeftOut;
}

/** An interval as a caller may write it. Any further property that is text, a number or a boolean is an attribute. */
export interface IntervalInput {
  action: string | number;
  start: number | Date;
  /** Leave it out for an instant. */
  end?: number | Date;
  recording?: string | number;
  label?: string | number;
  group?: string | number;
  attributes?: Record<string, string | number | boolean | null | undefined>;
  leftOut?: LeftOut;
}

/** Facts about a recording that its intervals do not carry. A recording named here may have no intervals at all. */
export interface RecordingInfo {
  recording: string;
  label?: string;
  group?: string;
  /** The span that was watched, if it is more than that from the first start to the last end. */
  observed?: { start: number; end: number };
}

export interface Data<Row extends IntervalInput = Interval> {
  intervals: readonly Row[];
  recordings?: readonly RecordingInfo[];
  /** Whether times are dates, so that the time of day means something. */
  dates?: boolean;
  /** The columns that `read` took for the label and the group. A model may know them as attributes. */
  columnOf?: { label?: string; group?: string };
  /** How `read` understood the times. A model saves it, so that later files can be read alike. */
  reading?: TimeReading;
  /** Set where the files say that times are in a unit of the clock, which `read` turns into seconds. */
  unit?: 'seconds';
}

/** What every function takes as data: the result of `read` or `simulate`, or plain rows. */
export type DataInput =
  Data<IntervalInput> | readonly IntervalInput[] | readonly (IntervalInput & Record<string, unknown>)[];
