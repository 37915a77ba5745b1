import type { Attributes } from '../data/types.js';

/** Names the recording that a question is about. Without it, the question is about the events that named none. */
export interface LiveQuestion {
  recording?: string | number;
}

interface LiveIdentity extends LiveQuestion {
  action: string;
  attributes?: Attributes;
  /** Pairs an end with its start, and lets a repeated message be recognised. */
  id?: string | number;
}

/** A start or an end, as it happens. */
export interface StreamEvent extends LiveIdentity {
  time: number | Date;
}

/** A whole interval at once; an instant if it has no `end`. */
export interface StreamInterval extends LiveIdentity {
  start: number | Date;
  end?: number | Date;
}

/** What a live model remembers, as plain JSON. Pass it to `model.live()` to carry on. */
export interface LiveState<Kind extends string = string> {
  format: 'tempolearn-live';
  version: number;
  kind: Kind;
  state: unknown;
}

/**
 * How every live model is fed. It keeps a history for each `recording`, in bounded memory, and puts late events in
 * their place. `start`, `end` and `add` return false for an action that training never saw.
 */
export interface LiveFeed {
  /** Ignored if a start with the same `id`, action and time is still remembered. */
  start(event: StreamEvent): boolean;
  /** Ends the latest open interval that has this action, and this `id` and these attributes where given. */
  end(event: StreamEvent): boolean;
  add(interval: StreamInterval): boolean;
  /** Says that a recording is over, and drops its history. Returns whether there was one. */
  finish(options?: LiveQuestion): boolean;
}
