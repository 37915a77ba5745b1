// A row for each event of a process log, with its transition in the life cycle of XES (IEEE 1849).
import type { Roles } from '../columns/roles.js';
import { counted, listed, quote } from '../common/wording.js';
import { joinColumns, sequencesBy } from '../table/keys.js';
import type { Column } from '../table/table.js';
import { remembering } from '../values/kinds.js';
import { SpanList, type Spans } from './spans.js';

const ENDS = /^(complete|ate_abort|pi_abort)$/;
/** The standard transitions that are no work by themselves. */
const BETWEEN = /^(schedule|assign|reassign|withdraw|suspend|resume|autoskip|manualskip)$|_abort$/;

/** Pairs each start with the next end of the same activity and instance. Other events are instants. */
export function spansOfLifecycle(roles: Roles, times: Float64Array, actions: string[], state: Column): Spans {
  const { table } = roles;
  const transitions = state.cells.map(remembering((cell) => cell.toLowerCase()));
  const called = (key: string) => table.columns.filter((column) => roles.keyOf(column) === key);
  const [names, instances] = ['conceptname', 'conceptinstance'].map(called);
  for (const column of instances) if (roles.free.includes(column)) roles.ignore(column, 'pairs starts with ends');
  const keys = joinColumns([...(names.length > 0 ? names : roles.of('action')), ...instances], '\0');
  // Within a case, one person may complete what another started.
  const cases = roles.of(roles.first('recording') ? 'recording' : 'subject');
  /** For the rows that begin an interval. */
  const ends = new Float64Array(times.length).fill(Number.NaN);
  const leftOut: string[] = [];
  let unended = 0;
  for (const rows of sequencesBy(cases, times)) {
    const running = new Map<string | undefined, number[]>();
    for (const row of rows) {
      const [transition, key] = [transitions[row], keys?.[row]];
      const started = ENDS.test(transition) ? running.get(key)?.shift() : undefined;
      if (started === undefined && BETWEEN.test(transition)) leftOut.push(transition);
      else ends[started ?? row] = times[row];
      if (transition === 'start' && !running.get(key)?.push(row)) running.set(key, [row]);
    }
    for (const { length } of running.values()) unended += length;
  }
  if (unended > 0) table.warnings.push(`Read ${counted(unended, 'start')} with no end as an instant.`);
  if (leftOut.length > 0) {
    const kinds = listed([...new Set(leftOut)], quote);
    table.warnings.push(`Left out ${counted(leftOut.length, 'event')} of ${kinds}, which start or end no work.`);
  }
  // What is left is from a life cycle of the log's own, and stays as an attribute.
  const cells = state.cells.map((cell, row) =>
    Number.isNaN(ends[row]) || /^(start|complete)$/i.test(cell) ? '' : cell,
  );
  if (cells.some(Boolean)) roles.give('attribute', { name: state.name, cells });

  // An interval has the attributes of its first event. Those of the end would let a rule see the future.
  const spans = new SpanList();
  ends.forEach((end, row) => {
    if (!Number.isNaN(end)) spans.add(actions[row], times[row], end, row);
  });
  return spans;
}
