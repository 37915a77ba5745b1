// A BORIS project (.boris), as the table that its export of events would give.
import * as v from 'valibot';
import { invalidFile } from '../common/errors.js';
import { TableBuilder } from '../table/builder.js';
import type { Table } from '../table/table.js';

const Event = v.looseTuple([v.union([v.number(), v.string()]), v.string(), v.string(), v.string()]);
const Project = v.object({
  behaviors_conf: v.record(v.string(), v.object({ code: v.string(), type: v.string() })),
  observations: v.record(
    v.string(),
    v.object({
      events: v.array(Event),
      independent_variables: v.optional(v.record(v.string(), v.union([v.string(), v.number()])), {}),
    }),
  ),
});

export const isBorisProject = (root: object) => 'behaviors_conf' in root && 'observations' in root;

export function readBorisProject(root: object): Table {
  const { success, output, issues } = v.safeParse(Project, root);
  if (!success)
    throw invalidFile(`${v.getDotPath(issues[0])}: ${issues[0].message}. Export its events from BORIS instead.`);
  const behaviours = Object.values(output.behaviors_conf);
  const states = new Set(behaviours.filter(({ type }) => /state/i.test(type)).map(({ code }) => code));
  const observations = Object.entries(output.observations);
  const variables = [...new Set(observations.flatMap(([, item]) => Object.keys(item.independent_variables)))];
  const builder = new TableBuilder();
  for (const [id, { events, independent_variables: values }] of observations) {
    const constants = variables.map((name) => (Object.hasOwn(values, name) ? String(values[name]) : ''));
    // A state's events start and stop it in turn.
    const open = new Set<string>();
    for (const [time, subject, behaviour, modifiers] of events.toSorted((a, b) => Number(a[0]) - Number(b[0]))) {
      const key = [subject, behaviour, modifiers].join('\0');
      const status = states.has(behaviour) ? (open.delete(key) ? 'STOP' : 'START') : 'POINT';
      if (status === 'START') open.add(key);
      builder.add([id, ...constants, subject, behaviour, modifiers, status, String(time)], builder.height + 1);
    }
  }
  return builder.finish('boris', [
    'Observation id',
    ...variables,
    'Subject',
    'Behavior',
    'Modifiers',
    'Behavior type',
    'Time',
  ]);
}
