// Users' events and questions, in the form that the core's live history takes. The rules for them are the core's.
import { forEachAttribute, secondsOf, UNNAMED_RECORDING } from '../data/to-core.js';
import { TempolearnError } from '../runtime/error.js';
import type { LiveFeed, LiveQuestion, StreamEvent, StreamInterval } from './types.js';

/** As `LiveInterval` in the core. */
export interface CoreInterval {
  action: string;
  start: number;
  end: number;
  attributes: { name: string; category: string; number: number }[];
  id: string;
}

/** As `LiveEvent` in the core. */
export interface CoreEvent {
  type: 'start' | 'end' | 'whole' | 'finish';
  recording: string;
  interval: CoreInterval;
}

export function timeOf(time: number | Date): number {
  const seconds = secondsOf(time);
  if (Number.isFinite(seconds)) return seconds;
  const shown = typeof time === 'string' ? `"${time}"` : String(time);
  throw new TempolearnError('invalid-data', `The time is ${shown}; it must be a finite number or a Date.`);
}

/** A question may leave out its time, and go straight to its options. */
export function questionOf<Options extends LiveQuestion>(
  time?: number | Date | Options,
  options?: Options,
): [time: number | undefined, options?: Options] {
  if (time && typeof time === 'object' && !('getTime' in time)) return [undefined, time];
  return [time === undefined ? undefined : timeOf(time), options];
}

export function recordingOf(question: LiveQuestion | undefined): string {
  if (question === undefined || typeof question === 'object') return String(question?.recording ?? UNNAMED_RECORDING);
  throw new TempolearnError('invalid-option', `Name the recording as { recording: ${JSON.stringify(question)} }.`);
}

export function toCoreInterval(given: Partial<StreamEvent | StreamInterval>, start: number, end: number): CoreInterval {
  const attributes: CoreInterval['attributes'] = [];
  forEachAttribute(given, (name, value) => {
    if ((name === 'id' || name === 'time') && given.attributes?.[name] !== value) return;
    const isNumber = Number.isFinite(value);
    attributes.push({ name, category: isNumber ? '' : String(value), number: isNumber ? (value as number) : 0 });
  });
  return { action: String(given.action ?? ''), start, end, attributes, id: String(given.id ?? '') };
}

/**
 * `send` hands an event to the model in the core, and returns whether its action is known. `rename` gives an event the
 * names that the model was trained on.
 */
export function liveFeed(
  send: (event: CoreEvent) => boolean,
  rename: <Row extends StreamEvent | StreamInterval>(row: Row) => Row,
): LiveFeed {
  const feed = (type: CoreEvent['type'], given: StreamEvent | StreamInterval, start: number | Date, end = start) =>
    send({ type, recording: recordingOf(given), interval: toCoreInterval(rename(given), timeOf(start), timeOf(end)) });
  return {
    start: (event) => feed('start', event, event?.time),
    end: (event) => feed('end', event, event?.time),
    add: (interval) => feed('whole', interval, interval?.start, interval?.end ?? interval?.start),
    finish: (options) => send({ type: 'finish', recording: recordingOf(options), interval: toCoreInterval({}, 0, 0) }),
  };
}
