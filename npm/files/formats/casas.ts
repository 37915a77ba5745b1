// The smart homes of CASAS: date, time, sensor and message on each line, and on some the begin or end of an activity.
import type { Interval } from '../../data/types.js';
import { namesFor, type ReadOptions } from '../common/options.js';
import type { Input } from '../common/source.js';
import { rowList } from '../common/wording.js';
import { TableBuilder } from '../table/builder.js';
import type { Table } from '../table/table.js';
import { readingsOfDay, splitDate } from '../values/dates.js';

/** Older files have spaces or tabs between the fields, and newer ones commas. */
const EVENT =
  /^\s*(\d{4}-\d\d-\d\d)[\s,]+(\d\d?:\d\d:\d\d(?:\.\d*)?)[\s,]+([a-z][^\s,]*)[\s,]+([^\s,]+)[\s,]*(.*?)[\s,]*$/i;
/** Such as: Bed to toilet begin, or Sleep="end". */
const MARK = /^"?(.+?)[\s_=]"*(begin|end)"*$/i;

export function isCasas(head: string): boolean {
  const lines = head.split(/[\r\n]+/, 2000).filter((line) => line.trim() !== '' && line.length < 200);
  const events = lines.map((line) => EVENT.exec(line)).filter((event) => event !== null);
  if (!EVENT.test(lines[0] ?? '')) return false;
  const mostly = (test: (event: string[]) => boolean) => events.filter(test).length > 0.7 * lines.length;
  return (
    events.some(([, , , , message]) => /^(ON|OPEN)$/.test(message)) &&
    (events.some(([, , , , , note]) => MARK.test(note)) ||
      mostly(([, , , sensor, , note]) => /^[A-Z]{1,4}\d{2,4}$/.test(sensor) && /^([a-z]\w*)?$/i.test(note)))
  );
}

interface Note {
  text: string;
  time: string;
  row: number;
}

type Activity = [name: string, first: Note, last: Note];

/** Pairs each begin with the next end of its activity. Activities may overlap. */
function markedActivities(notes: Note[], unpaired: number[]): Activity[] {
  const activities: Activity[] = [];
  const running = new Map<string, Note>();
  for (const note of notes) {
    const [, name, edge] = MARK.exec(note.text) ?? [];
    if (!name) {
      if (note.text !== '' && !running.has(note.text)) unpaired.push(note.row);
      continue;
    }
    const first = running.get(name);
    running.delete(name);
    if (edge.toLowerCase() === 'begin') {
      if (first) unpaired.push(first.row);
      running.set(name, note);
    } else if (first) activities.push([name, first, note]);
    else unpaired.push(note.row);
  }
  for (const { row } of running.values()) unpaired.push(row);
  return activities;
}

/** Where every event names its activity, each run of one name is an activity. */
function runsOfActivities(notes: Note[]): Activity[] {
  const activities: Activity[] = [];
  notes.forEach((note, index) => {
    if (note.text === notes[index - 1]?.text) activities[activities.length - 1][2] = note;
    else activities.push([note.text, note, note]);
  });
  return activities.filter(([name]) => name !== '');
}

function secondsOf({ time }: Note): number {
  const { day, seconds } = splitDate(time);
  return (readingsOfDay(day).get('ymd') ?? Number.NaN) + seconds;
}

/** The sensors, with the activities as spans that label them; or the activities, if they are asked for as the action. */
export async function readCasas(input: Input, options: ReadOptions): Promise<Table> {
  const sensors = new TableBuilder();
  const asides: Table['asides'] = [];
  const notes: Note[] = [];
  await input.forEachLine((line, row) => {
    const [, day, clock, sensor, message, text] = (line.length < 1000 && EVENT.exec(line)) || [];
    if (!day) {
      if (/\w/.test(line)) asides.push({ number: row, cells: [line.trim()] });
      return;
    }
    const time = `${day} ${clock.replace(/\.$/, '')}`;
    sensors.add([time, sensor, message], row);
    if (text || notes.at(-1)?.text) notes.push({ text, time, row });
  });
  const unpaired: number[] = [];
  const isMarked = notes.some(({ text }) => MARK.test(text));
  const activities = isMarked ? markedActivities(notes, unpaired) : runsOfActivities(notes);
  const warnings =
    unpaired.length > 0
      ? [`Left out an activity that lacks its begin or end: ${rowList(unpaired.sort((a, b) => a - b))}.`]
      : [];

  if (namesFor('action', options).some((name) => /^activity$/i.test(String(name)))) {
    const builder = new TableBuilder();
    for (const [name, first, last] of activities) builder.add([name, first.time, last.time], first.row);
    const heads = ['activity', { name: 'start', role: 'start' }, { name: 'end', role: 'end' }] as const;
    return { ...builder.finish('casas', heads), asides, warnings, shape: 'intervals' };
  }
  const table = sensors.finish('casas', [
    { name: 'time', role: 'start' },
    { name: 'sensor', role: 'action' },
    { name: 'message', role: 'state' },
  ]);
  const labelSpans = activities.map(
    ([action, first, last]): Interval => ({ action, start: secondsOf(first), end: secondsOf(last) }),
  );
  return { ...table, asides, warnings, shape: 'log', ...(labelSpans.length > 0 && { labelSpans }) };
}
