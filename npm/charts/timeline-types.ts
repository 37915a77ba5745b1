import type { ChartOptions } from './options.js';

export interface TimelineRow {
  action: string;
  start: number;
  /** Leave it out for an instant. */
  end?: number;
  /** The line that it is drawn on, where its action is then written on the bar. By default each action has its own. */
  lane?: string;
  /** Outlines it, and fades the rows that are not highlighted. */
  highlighted?: boolean;
}

export interface TimelineOptions extends ChartOptions {
  xLabel?: string;
  /** The stretch of time to show. By default all of it. */
  xDomain?: readonly [number, number];
  /** The lanes to show, from the top. By default all, in order of first appearance. */
  lanes?: readonly string[];
  /** Stretches of time to shade, such as those in which a pattern is visible. */
  spans?: readonly { start: number; end: number }[];
  /** Whether times are seconds since 1970, to be written as dates in UTC. */
  dates?: boolean;
  /** Whether times are seconds, to be written as hours and minutes, such as 7:05. */
  clock?: boolean;
  /** The CSS colour of an action's bars. */
  color?: (action: string) => string;
}
