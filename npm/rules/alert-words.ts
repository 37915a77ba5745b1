import { counted, countText, spanText } from '../data/words.js';
import type { CoreAlert } from '../generated/bindings.js';
import type { Alert } from './live-types.js';

/** How a model's times are to be read. */
export interface TimeScale {
  dates: boolean;
  isInSeconds: boolean;
}

/** A succession that is commoner than this is not what made a start unexpected. */
const RARE_SUCCESSION = 0.05;

const rounded = (value: number) => (value >= 100 ? Math.round(value) : Number(value.toPrecision(2)));

export function lengthText(span: number, { isInSeconds }: TimeScale): string {
  const [number, unit = number === '1' ? 'time unit' : 'time units'] = spanText(span, isInSeconds).split(' ');
  return `${rounded(Number(number))} ${unit}`;
}

export function rangeText(low: number, high: number, scale: TimeScale): string {
  const [from, to] = [lengthText(low, scale), lengthText(high, scale)];
  if (from === to) return to;
  const [number, unit] = from.split(' ');
  return `${to.includes(` ${unit}`) ? number : from} to ${to}`;
}

/** The day is left out where it is that of the alert. */
function sinceText({ since, time }: CoreAlert, { dates }: TimeScale): string {
  const [then, now] = [since, time].map((seconds) => new Date(1000 * seconds).toJSON());
  if (!dates || !then) return `at ${since}`;
  const day = then.slice(0, 10);
  return `at ${then.slice(11, 16)}${now?.startsWith(day) ? '' : ` on ${day}`}`;
}

/** An empty name stands for the beginning of the recording. */
function placeText(before: string[]): string {
  const names = before.filter(Boolean).map((name) => `"${name}"`);
  if (names.length === 0) return 'first';
  return `${names.length < before.length ? 'second,' : 'straight'} after ${names.join(' then ')}`;
}

function unexpectedText({ action, attributes, before, count, total, probability }: CoreAlert): string {
  if (total === 0) return `"${action}" has never been seen before.`;
  const place = placeText(before);
  if (count / total > RARE_SUCCESSION && probability < count / total) {
    const details = attributes.map(({ name, category, number }) => `${name} ${category ? `"${category}"` : number}`);
    return (
      `"${action}"${details.length > 0 ? ` with ${details.join(', ')}` : ''} came ${place}. After what had gone ` +
      `before, its chance was 1 in ${countText(Number((1 / probability).toPrecision(2)))}.`
    );
  }
  return `"${action}" came ${place}. In training, that happened ${countText(count)} of ${counted(total, 'time')}.`;
}

function textOf(alert: CoreAlert, scale: TimeScale): string {
  if (alert.kind === 'unexpected') return unexpectedText(alert);
  const { action, low, high, isAfterStart, isOver } = alert;
  const length = lengthText(alert.time - alert.since, scale);
  if (alert.kind === 'too-long') {
    return `"${action}" has gone on for ${length}. It usually lasts ${rangeText(low, high, scale)}.`;
  }
  return (
    `Nothing ${isOver ? `happened for ${length} after` : `has happened for ${length} since`} "${action}" ` +
    `${isAfterStart ? '' : 'ended '}${sinceText(alert, scale)}. Something usually follows within ${lengthText(high, scale)}.`
  );
}

export function describeAlert(alert: CoreAlert, scale: TimeScale): Alert {
  const { kind, time, action, recording } = alert;
  return { kind, time, action, ...(recording && { recording }), text: textOf(alert, scale) };
}
