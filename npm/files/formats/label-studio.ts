// Label Studio's exports of labelled audio and time series: JSON, JSON-MIN, and CSV or TSV with JSON in its cells.
// Loaded only when one is read.
import * as v from 'valibot';
import { invalidFile } from '../common/errors.js';
import { unknownLayout } from '../common/formats.js';
import { stemOf } from '../common/source.js';
import { counted } from '../common/wording.js';
import { TableBuilder } from '../table/builder.js';
import { indicesByKey } from '../table/keys.js';
import { cellError, type Table } from '../table/table.js';
import { distinctNames, isJsonList, NamedCells, plain } from './columns.js';

/** One person's work on one task, as in JSON-MIN: the task's data, and the results under the names of their controls. */
type Annotation = Record<string, unknown>;

const Time = v.union([v.number(), v.string()]);
const Labels = v.optional(v.array(v.string()));
const Region = v.looseObject({ start: Time, end: Time, labels: Labels, timeserieslabels: Labels });
const Result = v.looseObject({ from_name: v.optional(v.string()), value: v.optional(v.looseObject({})) });
const Works = v.optional(v.array(v.looseObject({ result: v.array(Result) })));
const Tasks = v.array(v.looseObject({ data: v.optional(v.looseObject({})), annotations: Works, completions: Works }));

/** Of the whole sound, in seconds. */
const LENGTH = 'original_length';
const BOOKKEEPING = /^(id|annotator|annotation_id|created_at|updated_at|lead_time|agreement)$/;
const MEDIA = /\.(wav|mp3|flac|ogg|m4a|aac|opus|aiff?|mp4|webm|mov)(\?|$)/i;
const TABLE = /\.(csv|tsv|json)(\?|$)/i;

const regionsOf = (annotation: Annotation) =>
  Object.values(annotation).flatMap((value) =>
    Array.isArray(value) ? value.filter((item) => v.is(Region, item)) : [],
  );

const fileOf = (annotation: Annotation, ending: RegExp) =>
  Object.values(annotation).find((value): value is string => typeof value === 'string' && ending.test(value));

/** Spans of text have a start and an end too, counted in characters. */
const isOfTime = (region: v.InferOutput<typeof Region>, annotation: Annotation) =>
  region.timeserieslabels || (typeof region.text !== 'string' && ('channel' in region || fileOf(annotation, MEDIA)));

function tableOf(annotations: Annotation[], rowNumbers?: number[]): Table {
  const builder = new TableBuilder();
  const others = new NamedCells(5);
  const distinct = distinctNames();
  let [isAudio, unlabelled] = [true, 0];
  annotations.forEach((annotation, index) => {
    const file = fileOf(annotation, MEDIA) ?? fileOf(annotation, TABLE);
    const task = file ? stemOf(file.replace(/(\.\w+)\?.*/s, '$1')) : `task ${annotation.id ?? index + 1}`;
    const recording = distinct(task);
    const facts = Object.entries(annotation)
      .filter(([name, value]) => !BOOKKEEPING.test(name) && value !== file && typeof value !== 'object')
      .map(([name, value]) => [name, String(value ?? '')] as const);
    const before = builder.height;
    for (const region of regionsOf(annotation)) {
      if (!isOfTime(region, annotation)) continue;
      isAudio &&= !region.timeserieslabels;
      const length = region[LENGTH];
      for (const label of region.timeserieslabels ?? region.labels ?? []) {
        const row = [recording, String(annotation.id ?? task), String(region.start), String(region.end), label];
        builder.add(
          others.fill(row, length ? [...facts, [LENGTH, String(length)]] : facts),
          rowNumbers?.[index] ?? index + 1,
        );
      }
    }
    if (builder.height === before) unlabelled++;
  });
  if (builder.height === 0)
    throw unknownLayout('It is from Label Studio, but has no labelled regions of audio or of a time series.');
  const unit = isAudio ? 's' : undefined;
  // Two people's annotations of one task are nearly copies, and must share a fold.
  const isRepeated =
    indicesByKey(annotations.length, (index) => annotations[index].id ?? index).size < annotations.length;
  const table = builder.finish('labelstudio', [
    { name: 'recording', role: 'recording' },
    { name: 'task', role: isRepeated ? 'group' : 'ignored' },
    { name: 'start', role: 'start', unit },
    { name: 'end', role: 'end', unit },
    { name: 'labels', role: 'action' },
    ...others.names.map((name) => (name === LENGTH ? ({ name, role: 'observedDuration', unit } as const) : name)),
  ]);
  if (isRepeated) table.warnings.push('Some tasks were annotated more than once. Each annotation is a recording.');
  if (unlabelled > 0) table.warnings.push(`Left out ${counted(unlabelled, 'task')} with no labelled region.`);
  return { ...table, shape: 'intervals' };
}

function annotationsOf({ id, data, annotations, completions }: v.InferOutput<typeof Tasks>[0]): Annotation[] {
  const done = (annotations ?? completions ?? []).filter((work) => !work.was_cancelled);
  if (done.length === 0) return [{ ...data, id }];
  return done.map(({ result }) => {
    const choices = result.flatMap(({ from_name = 'choice', value }) =>
      Array.isArray(value?.choices) && !('start' in value) ? [[from_name, value.choices.join(' ')]] : [],
    );
    return {
      ...data,
      ...Object.fromEntries(choices),
      id,
      regions: result.map((one) => ({ ...one.value, [LENGTH]: one[LENGTH] })),
    };
  });
}

export function readLabelStudioJson(root: unknown): Table | undefined {
  const items = Array.isArray(root) ? root : [root];
  const someHave = (key: string) => items.some((item) => item?.[key] !== undefined);
  if (someHave('annotation_id') && someHave('annotator') && v.is(v.array(v.looseObject({})), items)) {
    return items.some((item) => regionsOf(item).length > 0) ? tableOf(items) : undefined;
  }
  const isFull = items.some((item) => (item?.annotations ?? item?.completions)?.[0]?.result?.[0]?.from_name);
  if (!isFull) return undefined;
  const { success, output, issues } = v.safeParse(Tasks, items);
  if (!success)
    throw invalidFile(`${v.getDotPath(issues[0])}: ${issues[0].message}. Export it from Label Studio again.`);
  return tableOf(output.flatMap(annotationsOf));
}

export function adaptLabelStudio(table: Table): Table {
  const annotations = table.rowNumbers.map((_, row) =>
    Object.fromEntries(
      table.columns.map((column) => {
        const cell = column.cells[row];
        const key = plain(column.name).replaceAll(' ', '_');
        try {
          return [BOOKKEEPING.test(key) ? key : column.name, isJsonList(cell) ? JSON.parse(cell) : cell || null];
        } catch {
          throw cellError(table, row, column, 'its JSON is incomplete. Export it from Label Studio again.');
        }
      }),
    ),
  );
  return { ...tableOf(annotations, table.rowNumbers), asides: table.asides, sheet: table.sheet };
}
