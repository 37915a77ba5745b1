// Signals take their labels as intervals do: each series stands in as one interval, from its first to its last sample.
import type { Series } from '../../data/series.js';
import type { Interval } from '../../data/types.js';
import type { Recorded } from './match.js';

type StandIn = Interval & { series: Series };

export function standInFor(series: Series): StandIn {
  const { name: action, times, recording, label, group } = series;
  let [start, end] = [times[0], times[0]];
  for (let at = 1; at < times.length; at++) {
    start = Math.min(start, times[at]);
    end = Math.max(end, times[at]);
  }
  return { action, start, end, recording, label, group, series };
}

function inOrder({ times, values }: Series): Record<'times' | 'values', Float64Array> {
  const order = Array.from(times, (_, at) => at).sort((a, b) => times[a] - times[b]);
  return { times: Float64Array.from(order, (at) => times[at]), values: Float64Array.from(order, (at) => values[at]) };
}

function countBefore(times: Float64Array, time: number): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The series under their stand-ins' names, each with only the samples of its recording's span, if that has one. */
export function seriesBehind({ intervals, recordings }: Recorded): Series[] {
  const spans = new Map(recordings.map(({ recording, observed }) => [recording, observed]));
  const ordered = new Map<Series, ReturnType<typeof inOrder>>();
  return (intervals as StandIn[]).flatMap(({ series, recording, label, group }) => {
    const named = { ...series, ...(recording && { recording }), ...(label && { label }), ...(group && { group }) };
    const span = spans.get(recording ?? '');
    if (!span || (recording ?? '') === (series.recording ?? '')) return named;
    const whole = ordered.get(series) ?? inOrder(series);
    ordered.set(series, whole);
    const [from, to] = [span.start, span.end].map((time) => countBefore(whole.times, time));
    return from < to ? { ...named, times: whole.times.slice(from, to), values: whole.values.slice(from, to) } : [];
  });
}
