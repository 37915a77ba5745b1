// A BORIS project (.boris), as the table that its export of events would give.
import * as v from 'valibot';
import { invalidFile } from '../common/errors.js';
import { counted, listed, quote } from '../common/wording.js';
import { TableBuilder } from '../table/builder.js';
import type { Table } from '../table/table.js';
import { adaptBorisEvents } from './boris.js';

const Name = v.pipe(v.string(), v.trim());
/** Time, subject, behaviour and modifiers. Events in pictures may have no time. */
const Event = v.looseTuple([v.nullable(v.union([v.number(), v.string()])), Name, Name, Name]);
const Project = v.object({
  behaviors_conf: v.record(v.string(), v.object({ code: Name, type: v.string(), category: v.nullish(v.string(), '') })),
  observations: v.record(
    v.string(),
    v.object({
      events: v.array(Event),
      independent_variables: v.optional(v.record(v.string(), v.union([v.string(), v.number()])), {}),
    }),
  ),
});
const EVENT_COLUMNS = ['Subject', 'Behavior', 'Behavioral category', 'Modifiers', 'Behavior type', 'Time'];

/** Nothing if the JSON is no such project. */
export function readBorisProject(root: unknown): Table | undefined {
  if (!v.is(v.object({ behaviors_conf: v.looseObject({}), observations: v.looseObject({}) }), root)) return undefined;
  const { success, output, issues } = v.safeParse(Project, root);
  if (!success)
    throw invalidFile(`${v.getDotPath(issues[0])}: ${issues[0].message}. Export its events from BORIS instead.`);
  const ethogram = new Map(Object.values(output.behaviors_conf).map((entry) => [entry.code, entry]));
  const observations = Object.entries(output.observations);
  const variables = [...new Set(observations.flatMap(([, item]) => Object.keys(item.independent_variables)))];
  const builder = new TableBuilder();
  const untimed: string[] = [];
  for (const [id, { events, independent_variables: values }] of observations) {
    const constants = variables.map((name) => (Object.hasOwn(values, name) ? String(values[name]) : ''));
    // A state's events start and stop it in turn.
    const open = new Set<string>();
    for (const [time, subject, behaviour, modifiers] of events.toSorted((a, b) => Number(a[0]) - Number(b[0]))) {
      if (time === null || time === 'NA' || time === 'NaN') {
        untimed.push(id);
        continue;
      }
      const { type = '', category } = ethogram.get(behaviour) ?? {};
      const key = [subject, behaviour, modifiers].join('\0');
      const status = /state/i.test(type) ? (open.delete(key) ? 'STOP' : 'START') : 'POINT';
      if (status === 'START') open.add(key);
      builder.add(
        [id, ...constants, subject, behaviour, category, modifiers, status, String(time)],
        builder.height + 1,
      );
    }
  }
  const table = builder.finish('boris', ['Observation id', ...variables, ...EVENT_COLUMNS]);
  if (untimed.length > 0) {
    table.warnings.push(
      `Left out ${counted(untimed.length, 'event')} with no time, in ${listed([...new Set(untimed)], quote)}.`,
    );
  }
  return adaptBorisEvents(table);
}
