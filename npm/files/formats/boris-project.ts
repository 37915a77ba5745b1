// A BORIS project (.boris), as the table that its export of events would give.
import * as v from 'valibot';
import { invalidFile } from '../common/errors.js';
import { counted, listed, quote } from '../common/wording.js';
import { TableBuilder } from '../table/builder.js';
import { isEmpty, type Table } from '../table/table.js';
import { tidy } from '../values/units.js';
import { adaptBorisEvents, lengthOfMedia } from './boris.js';

const Name = v.pipe(v.string(), v.trim());
/** Time, subject, behaviour and modifiers. Events in pictures may have no time. */
const Event = v.looseTuple([v.nullable(v.union([v.number(), v.string()])), Name, Name, Name]);
/** Old projects keep these in other forms, and their events can be read without them. */
const Extent = {
  file: v.fallback(v.record(v.string(), v.array(v.string())), {}),
  media_info: v.fallback(v.object({ length: v.record(v.string(), v.number()) }), { length: {} }),
  'time offset': v.fallback(v.number(), 0),
  'observation time interval': v.fallback(v.tuple([v.number(), v.number()]), [0, 0]),
};
const Project = v.object({
  behaviors_conf: v.record(v.string(), v.object({ code: Name, type: v.string(), category: v.nullish(v.string(), '') })),
  observations: v.record(
    v.string(),
    v.object({
      ...Extent,
      events: v.array(Event),
      independent_variables: v.optional(v.record(v.string(), v.union([v.string(), v.number()])), {}),
    }),
  ),
});
const EVENT_COLUMNS = ['Subject', 'Behavior', 'Behavioral category', 'Modifiers', 'Behavior type', 'Time'];

/** The interval to which the observation was limited, or else all of its media. An end of 0 is no limit. */
function observedIn(observation: v.InferOutput<typeof Project>['observations'][string]): string[] {
  const { file, media_info: media, 'time offset': offset, 'observation time interval': limits } = observation;
  const length = lengthOfMedia(Object.values(file).map((paths) => paths.map((path) => media.length[path])));
  const end = Math.min(limits[1] || length, length || limits[1]);
  return [limits[0], end].map((time) => (end > 0 ? String(tidy(time + offset)) : ''));
}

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
  for (const [id, observation] of observations) {
    const { events, independent_variables: values } = observation;
    const observed = observedIn(observation);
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
        [id, ...constants, subject, behaviour, category, modifiers, status, String(time), ...observed],
        builder.height + 1,
      );
    }
  }
  const table = builder.finish('boris', [
    'Observation id',
    ...variables,
    ...EVENT_COLUMNS,
    { name: 'Observed start', role: 'observedStart', unit: 's' },
    { name: 'Observed end', role: 'observedEnd', unit: 's' },
  ]);
  table.columns = table.columns.filter((column) => !column.role || !isEmpty(column));
  // Nothing tells one in which nothing happened from one that is still to be coded.
  const empty = observations.filter(([, { events }]) => events.length === 0);
  if (empty.length > 0) table.warnings.push(`Left out what has no events: ${listed(empty, ([id]) => quote(id))}.`);
  if (untimed.length > 0) {
    table.warnings.push(
      `Left out ${counted(untimed.length, 'event')} with no time, in ${listed([...new Set(untimed)], quote)}.`,
    );
  }
  return adaptBorisEvents(table);
}
