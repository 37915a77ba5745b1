// A label for each span of time, which cuts the data into recordings.
import type { Interval } from '../../data/types.js';
import { invalidFile } from '../common/errors.js';
import { checkLimit } from '../common/limits.js';
import { counted, option, quote } from '../common/wording.js';
import type { Part } from '../parts/part.js';
import { indicesByKey } from '../table/keys.js';
import type { Matcher, Recorded } from './match.js';

/** The pieces of the intervals that lie in each span. Both must be in order of their starts. */
function* cutInto(spans: Interval[], intervals: Interval[], used: Set<Interval>): Generator<[Interval, Interval[]]> {
  let running: Interval[] = [];
  let next = 0;
  for (const span of spans) {
    while (next < intervals.length && intervals[next].start < span.start) running.push(intervals[next++]);
    running = running.filter(({ end }) => end > span.start);
    const inside = [...running];
    // An instant on a boundary between two spans belongs to the later.
    for (let at = next; intervals[at]?.start < span.end; at++) inside.push(intervals[at]);
    for (const interval of inside) used.add(interval);
    yield [
      span,
      inside.map((interval) => ({
        ...interval,
        start: Math.max(interval.start, span.start),
        end: Math.min(interval.end, span.end),
      })),
    ];
  }
}

export function labelBySpan(
  data: Recorded,
  { intervals: spans, hasOwnNames }: Pick<Part, 'intervals' | 'hasOwnNames'>,
  match: Matcher,
) {
  const byStart = (a: Interval, b: Interval) => a.start - b.start || a.end - b.end;
  const wholes = indicesByKey(data.intervals.length, (index) => data.intervals[index].recording ?? '');
  const [only] = wholes.keys();
  if (!hasOwnNames && wholes.size > 1) {
    throw invalidFile(
      `The data has ${counted(wholes.size, 'recording')}. Add a column that says which each span is in, or give ${option('joinFiles')}.`,
    );
  }
  const cut: Recorded = { intervals: [], recordings: [] };
  const used = new Set<Interval>();
  const wholeOf = ({ recording = '' }: Interval) =>
    match(recording) ?? (wholes.size === 1 && (!hasOwnNames || only === '') ? only : undefined);
  for (const [whole, indices] of indicesByKey(spans.length, (index) => wholeOf(spans[index]))) {
    if (whole === undefined)
      throw invalidFile(
        `The data has no recording called ${quote(spans[indices[0]].recording ?? '')}. Correct the name.`,
      );
    const intervals = (wholes.get(whole) ?? []).map((index) => data.intervals[index]).sort(byStart);
    let count = 0;
    for (const [span, pieces] of cutInto(indices.map((index) => spans[index]).sort(byStart), intervals, used)) {
      const group = span.group ?? intervals[0]?.group;
      const names = { recording: `${whole} part ${++count}`.trim(), label: span.action, ...(group && { group }) };
      cut.recordings.push({ ...names, observed: { start: span.start, end: span.end } });
      for (const piece of pieces) checkLimit('rows', cut.intervals.push(Object.assign(piece, names)), 'intervals');
    }
  }
  if (used.size === 0)
    throw invalidFile('No interval of the data lies in any of its spans. Check that both use the same clock and unit.');
  const outside = data.intervals.length - used.size;
  return { ...cut, warnings: outside > 0 ? [`Left out the ${counted(outside, 'interval')} outside its spans.`] : [] };
}
