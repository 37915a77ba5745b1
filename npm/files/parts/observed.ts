// The span for which each recording was watched, which its events alone do not show.
import type { Interval, RecordingInfo } from '../../data/types.js';
import { Conventions } from '../columns/conventions.js';
import { Roles } from '../columns/roles.js';
import { readTimes } from '../columns/times.js';
import { invalidOption } from '../common/options.js';
import { OBSERVED_ROLES } from '../common/types.js';
import { listed, option, quote } from '../common/wording.js';
import { isConstantWithin } from '../table/keys.js';
import { unitOf } from '../table/names.js';
import { type Column, constantColumn } from '../table/table.js';
import { kindOfCells } from '../values/kinds.js';
import { tidy } from '../values/units.js';

type Span = Pick<Interval, 'start' | 'end'>;
type SpansByName = Map<string, Span>;

/** Tools round a length apart from the times, so events may pass it by this share of it without a word. */
const ROUNDING = 0.001;

/** Makes the recording's span hold this one too. */
export function widen(spans: SpansByName, recording: string, { start, end }: Span): void {
  const known = spans.get(recording);
  if (!known) spans.set(recording, { start, end });
  else [known.start, known.end] = [Math.min(known.start, start), Math.max(known.end, end)];
}

/** Runs before the rows' own times are looked for, since these names mention a start or an end too. */
export function recognizeObserved(roles: Roles, isRowPerRecording = false): void {
  if (roles.areTimesStated) return;
  const keys = [...roles.of('recording'), ...roles.called('recording', 'vagueRecording', 'subject')];
  // Where each row is a session, "session start" is the row's own.
  const isFact = ({ cells }: Column) =>
    (keys.length > 0 ? keys.map((key) => key.cells) : [undefined]).some(
      (names) => isConstantWithin(cells, names) && (new Set(names).size || 1) < cells.length,
    );
  const [start, end, duration] = OBSERVED_ROLES.map(
    (role) =>
      roles.first(role) ??
      roles
        .called(role)
        .find(
          (one) => kindOfCells(one.cells) && (isRowPerRecording || /^observed/.test(roles.keyOf(one)) || isFact(one)),
        ),
  );
  if (end ? !start && !duration : !duration) return;
  roles.offer('observedStart', start);
  if (start) roles.offer('observedEnd', end);
  roles.offer('observedDuration', duration);
}

/** What the table's columns state, read as a table of intervals is. Without a start, a span starts at 0. */
export function statedSpans(roles: Roles, names?: readonly string[]): SpansByName {
  const { table, options, conventions } = roles;
  const spans: SpansByName = new Map();
  const [start, end, duration] = OBSERVED_ROLES.map((role) => roles.first(role));
  const last = (start && end) ?? duration;
  if (!last) {
    if (![start, end].some((column) => column && !column.role)) return spans;
    throw invalidOption(
      `An observed span needs both ${option('observedStart')} and ${option('observedEnd')}, or ${option('observedDuration')}.`,
    );
  }
  const own = new Roles(
    { ...table, dates: false },
    last.role ? { ...options, decimalMark: 'point' } : options,
    new Conventions({ ...conventions.earlier, ...conventions.used }),
  );
  own.timesMark = roles.timesMark;
  const time = roles.first('start');
  const isNumeric = time && kindOfCells(time.cells) === 'number';
  const zero = constantColumn(table, (time ?? last).name, '0');
  const first = { ...(start ?? zero) };
  first.unit =
    unitOf(start) ?? (isNumeric ? unitOf(time) : undefined) ?? (isNumeric || start ? undefined : unitOf(last) && 's');
  own.give('start', first);
  own.give(last === end ? 'end' : 'duration', last);
  if (kindOfCells(first.cells) === 'clock') own.give('date', roles.first('date'));
  const times = readTimes(own);
  times.start.forEach((start, row) => {
    const end = times.end?.[row] ?? start;
    if (end > start) widen(spans, names?.[row] ?? '', { start, end });
  });
  return spans;
}

/** Puts each span on the clock of its recording's events, and widens it to hold them all. */
export function placeSpans(spans: SpansByName, intervals: readonly Interval[], warnings: string[]): RecordingInfo[] {
  if (spans.size === 0) return [];
  const extents: SpansByName = new Map();
  for (const interval of intervals) widen(extents, interval.recording ?? '', interval);
  const exceeded: string[] = [];
  const recordings = Array.from(extents).flatMap(([recording, events]) => {
    const stated = spans.get(recording);
    if (!stated) return [];
    const length = tidy(stated.end - stated.start);
    // A span that holds none of the events is on another clock, and only its length means something.
    const start = [stated.start, 0].find((one) => events.start <= one + length && events.end >= one) ?? events.start;
    const end = start === stated.start ? stated.end : tidy(start + length);
    const observed = { start: Math.min(start, events.start), end: Math.max(end, events.end) };
    if (observed.end - observed.start > length * (1 + ROUNDING)) exceeded.push(recording);
    return { recording, observed };
  });
  if (exceeded.length > 0) {
    warnings.push(
      `Events lie outside the span that was observed${exceeded[0] && ` in ${listed(exceeded, quote)}`}, so it was ` +
        'widened to hold them. Check its unit.',
    );
  }
  return recordings;
}

/** One entry for each recording. Files that are joined each have a part of its span. */
export function mergeRecordings(recordings: readonly RecordingInfo[]): RecordingInfo[] {
  const merged = new Map<string, RecordingInfo>();
  const spans: SpansByName = new Map();
  for (const info of recordings) {
    const { recording, observed } = info;
    if (observed) widen(spans, recording, observed);
    merged.set(recording, { ...merged.get(recording), ...info, ...(observed && { observed: spans.get(recording) }) });
  }
  return [...merged.values()];
}
