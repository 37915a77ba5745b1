// Labels from a second table: one for each recording, or one for each span of time.
import type { Conventions } from '../columns/conventions.js';
import { recognizeTimes } from '../columns/find-times.js';
import { Roles } from '../columns/roles.js';
import type { ReadOptions } from '../common/options.js';
import { contentOf, nameOf } from '../common/source.js';
import type { FileSummary, Source } from '../common/types.js';
import { counted, titleOf } from '../common/wording.js';
import { tablesOf } from '../formats/index.js';
import { checkSameClock, type Joined } from '../parts/combine.js';
import { type Part, partOf } from '../parts/part.js';
import { withRoles } from '../parts/summary.js';
import type { Table } from '../table/table.js';
import { labelByName, restoreFirstRow } from './by-name.js';
import { labelBySpan } from './by-span.js';
import { matcherFor, type Recorded } from './match.js';

interface Labelled extends Recorded {
  warnings: string[];
  summary: FileSummary;
}

function hasSpans(table: Table, options: ReadOptions): boolean {
  const roles = new Roles({ ...table, warnings: [] }, options);
  roles.giveStated();
  if (!table.isHeaderless && !roles.first('start') && roles.called('start', 'from', 'time').length === 0) return false;
  recognizeTimes(roles);
  return (roles.first('end') ?? roles.first('duration')) !== undefined || table.format === 'boris';
}

/** Cuts a part at the activities that its own file marks, unless the options say where the labels are. */
export function cutByOwnSpans(part: Part, { labelSpans }: Table, options: ReadOptions): Part {
  if (!labelSpans || options.label !== undefined || options.labels !== undefined) return part;
  const { warnings, ...cut } = labelBySpan(part, { intervals: labelSpans, hasOwnNames: false }, () => undefined);
  const note =
    `Cut it into ${counted(labelSpans.length, 'recording')}, one for each activity that it marks. To keep it whole, ` +
    'set label to null (--label none); to read the activities, set action to "activity" (--action activity).';
  const summary = { ...part.summary, intervals: cut.intervals.length };
  return { ...part, ...cut, summary, warnings: [...part.warnings, note, ...warnings] };
}

async function labelsFrom(data: Recorded, parts: Joined[], source: Source, options: ReadOptions): Promise<Labelled> {
  const { label, timeUnit, dateOrder, decimalMark, encoding, reading, signal } = options;
  const shared = { timeUnit, dateOrder, decimalMark, encoding, reading, signal };

  const { value } = await tablesOf(
    { name: nameOf(source) ?? 'The table of labels', content: contentOf(source) },
    shared,
  ).next();
  const { table, name } = value as { table: Table; name: string };
  const match = matcherFor(data, parts);
  if (await withRoles(table, name, shared, () => hasSpans(table, shared))) {
    const part = await partOf(table, name, { ...shared, action: label ?? undefined, label: null });
    checkSameClock([parts[0], part]);
    part.intervals.forEach((span, index) => {
      span.action ||= part.subjects?.[index] ?? '';
    });
    const cut = await withRoles(table, name, shared, () => labelBySpan(data, part, match));
    return { ...cut, warnings: [...part.warnings, ...cut.warnings], summary: part.summary };
  }
  restoreFirstRow(table, match);
  return withRoles(table, name, { ...shared, label }, (roles, summary) => {
    roles.giveStated();
    const warnings = labelByName(roles, data, match);
    return { ...data, warnings, summary: { ...summary, columns: roles.summarize() } };
  });
}

/** The table's times are read as those of the data were. */
export async function applyLabels(
  data: Recorded,
  parts: Joined[],
  source: Source,
  options: ReadOptions,
  conventions: Conventions,
): Promise<Labelled> {
  const reading = { ...options.reading, ...conventions.used };
  const labelled = await labelsFrom(data, parts, source, { ...options, reading });
  conventions.isClockAssumed = false;
  return { ...labelled, warnings: labelled.warnings.map((warning) => `${titleOf(labelled.summary)}: ${warning}`) };
}
