import type { Attributes } from '../data/types.js';
import type { AlertKind } from '../generated/bindings.js';
import type { LiveState, StreamEvent } from '../live/types.js';

export type { AlertKind, AlertOptions, LivePredictorOptions } from '../generated/bindings.js';

/** A start or an end, as it happens. */
export type RuleEvent = StreamEvent;

/** What version 0.1.0 saved of a live predictor. */
export interface LivePredictorStateVersion1 {
  intervals: { action: string; start: number; end?: number; attributes?: Attributes; id?: string | number }[];
  /** The times of ends whose intervals were not in memory. */
  ends: number[];
  /** The latest of those that had an `id`, in case their starts are still to come. */
  earlyEnds: { action: string; time: number; id?: string | number }[];
  thinnedUntil?: number;
}

/** What a live predictor remembers, as plain JSON. */
export type LivePredictorState = LiveState | LivePredictorStateVersion1;

/** Something out of the ordinary. */
export interface Alert {
  /** `unexpected`: an action came that seldom comes there. `too-long`: one goes on. `overdue`: nothing happens. */
  kind: AlertKind;
  /** The first moment at which it could be known. */
  time: number;
  /** The action that came or goes on. For `overdue`, the last one before the silence. */
  action?: string;
  recording?: string;
  /** What happened, and what is usual. */
  text: string;
}

/** With a sentence for each way in which the data does not suit the model. */
export type Alerts = Alert[] & { readonly warnings: string[] };
