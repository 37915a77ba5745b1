// Process logs in XES (IEEE 1849): traces of events, each with typed attributes. Loaded only when one is read.
import { counted, listed, quote } from '../common/wording.js';
import { TableBuilder } from '../table/builder.js';
import type { Table } from '../table/table.js';
import { distinctNames, NamedCells } from './columns.js';
import { xmlParser } from './xml.js';

const NAME = 'concept:name';
const INSTANCE = 'concept:instance';
const TIME = 'time:timestamp';
const TRANSITION = 'lifecycle:transition';
const ENDS = /^(complete|ate_abort|pi_abort)$/;
/** The standard life cycle's transitions that neither start nor end the work. */
const BETWEEN = /^(schedule|assign|reassign|withdraw|suspend|resume|autoskip|manualskip)$/;

interface Element {
  values: Map<string, string>;
  line: number;
}

/** An event, with the one that ends it if it starts something. */
interface Step {
  first: Element;
  last?: Element;
  isOpen: boolean;
}

/** Pairs each start with the next end of the same activity and instance. Other events are instants. */
function stepsOf(events: Element[], leftOut: string[]): Step[] {
  const steps: Step[] = [];
  const running = new Map<string, Step[]>();
  for (const event of events) {
    const { values } = event;
    const transition = values.get(TRANSITION)?.toLowerCase() ?? '';
    const key = `${values.get(NAME)}\0${values.get(INSTANCE)}`;
    const started = ENDS.test(transition) ? running.get(key)?.shift() : undefined;
    if (started) {
      Object.assign(started, { last: event, isOpen: false });
    } else if (BETWEEN.test(transition) || transition.endsWith('_abort')) {
      leftOut.push(transition);
    } else {
      const step = { first: event, isOpen: transition === 'start' };
      steps.push(step);
      if (step.isOpen && !running.get(key)?.push(step)) running.set(key, [step]);
      // What is left is from a life cycle of the log's own, and stays as an attribute.
      if (step.isOpen || transition === 'complete') values.delete(TRANSITION);
    }
  }
  return steps;
}

function forEachTrace(text: string, visit: (trace: Element, events: Element[]) => void): void {
  // Attributes may be nested, and only those right below a trace or an event describe it.
  const path: (Element | undefined)[] = [];
  let events: Element[] = [];
  const parser = xmlParser({
    open(name, { key, value }, line) {
      if (key !== undefined && value !== undefined) path.at(-1)?.values.set(key, value);
      path.push(name === 'trace' || name === 'event' ? { values: new Map(), line } : undefined);
    },
    close(name) {
      const element = path.pop();
      if (element && name === 'event') events.push(element);
      else if (element || (path.length === 0 && events.length > 0)) {
        visit(element ?? { values: new Map(), line: 1 }, events);
        events = [];
      }
    },
  });
  parser.write(text.trimStart()).close();
}

export function readXes(text: string): Table {
  const builder = new TableBuilder();
  const attributes = new NamedCells(4);
  const distinct = distinctNames();
  const isTimed = /<(\w+:)?event\b/.test(text) && text.includes(TIME, text.search(/<(\w+:)?event\b/));
  const leftOut: string[] = [];
  let [traces, unended] = [0, 0];
  forEachTrace(text, (trace, events) => {
    const recording = distinct(trace.values.get(NAME) ?? `trace ${++traces}`);
    const facts = [...trace.values].flatMap(([key, value]) => (key === NAME ? [] : [[`case:${key}`, value] as const]));
    if (!isTimed) for (const [index, { values }] of events.entries()) values.set(TIME, String(index + 1));
    for (const { first, last = first, isOpen } of stepsOf(events, leftOut)) {
      if (isOpen) unended++;
      const row = [recording, first.values.get(NAME), first.values.get(TIME), last.values.get(TIME)];
      // Those of the end were not known at the start, and would let a rule see the future.
      const own = [...first.values].filter(([key]) => key !== NAME && key !== TIME && key !== INSTANCE);
      builder.add(attributes.fill(row, [...facts, ...own]), first.line);
    }
  });
  const table = builder.finish('xes', [
    { name: 'case', role: 'recording' },
    { name: NAME, role: 'action' },
    { name: 'start', role: 'start' },
    { name: 'end', role: 'end' },
    ...attributes.names,
  ]);
  // Logs that were made from a table keep its columns, and so have the activity twice.
  const [, activities, , , ...others] = table.columns;
  for (const column of others) {
    if (column.cells.every((cell, row) => cell === activities.cells[row])) column.role = 'ignored';
  }
  const warn = (isSo: boolean, warning: string) => isSo && table.warnings.push(warning);
  warn(!isTimed, 'The events have no times, so each has its place in its trace: 1, 2, 3 and so on.');
  warn(unended > 0, `Read ${counted(unended, 'start')} with no end as an instant.`);
  const kinds = listed([...new Set(leftOut)], quote);
  warn(leftOut.length > 0, `Left out ${counted(leftOut.length, 'event')} of ${kinds}, which start or end no work.`);
  return { ...table, shape: 'intervals' };
}
