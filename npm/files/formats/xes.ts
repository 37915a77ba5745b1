// Process logs in XES (IEEE 1849): traces of events, each with typed attributes. Loaded only when one is read.
import { TableBuilder } from '../table/builder.js';
import type { Table } from '../table/table.js';
import { distinctNames, NamedCells } from './columns.js';
import { xmlParser } from './xml.js';

const NAME = 'concept:name';
const TIME = 'time:timestamp';
const TRANSITION = 'lifecycle:transition';

interface Element {
  values: Map<string, string>;
  line: number;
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
  let traces = 0;
  forEachTrace(text, (trace, events) => {
    const recording = distinct(trace.values.get(NAME) ?? `trace ${++traces}`);
    const facts = [...trace.values].flatMap(([key, value]) => (key === NAME ? [] : [[`case:${key}`, value] as const]));
    events.forEach(({ values, line }, index) => {
      const row = [recording, values.get(NAME), isTimed ? values.get(TIME) : String(index + 1), values.get(TRANSITION)];
      const own = [...values].filter(([key]) => key !== NAME && key !== TIME && key !== TRANSITION);
      builder.add(attributes.fill(row, [...facts, ...own]), line);
    });
  });
  const table = builder.finish('xes', [
    { name: 'case', role: 'recording' },
    { name: NAME, role: 'action' },
    { name: TIME, role: 'start' },
    { name: TRANSITION, role: 'state' },
    ...attributes.names,
  ]);
  // Logs that were made from a table keep its columns, and so have the activity twice.
  const [, activities, , , ...others] = table.columns;
  for (const column of others) {
    if (column.cells.every((cell, row) => cell === activities.cells[row])) column.role = 'ignored';
  }
  if (!isTimed) table.warnings.push('The events have no times, so each has its place in its trace: 1, 2, 3 and so on.');
  return table;
}
