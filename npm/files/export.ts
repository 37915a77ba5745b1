// Results as CSV that is safe to open in a spreadsheet, and that `read` gives back unchanged.

import Papa from 'papaparse';
import { asData, forEachAttribute, secondsOf } from '../data/to-core.js';
import type { DataInput, IntervalInput } from '../data/types.js';
import { reasonToIgnore } from './columns/attributes.js';
import { restartsTime } from './columns/compare.js';
import { OBSERVED_ROLES } from './common/types.js';
import { looksLikeCase, looksLikePerson, type Rows } from './questions/recordings.js';
import { isConstantWithin } from './table/keys.js';
import { ATTRIBUTE_PREFIX, keyOf, NAMES, type NameKind } from './table/names.js';
import { dateText } from './values/dates.js';
import { isMissing } from './values/numbers.js';
import { marksSwitches } from './values/switches.js';

type Row = Readonly<Record<string, unknown>>;
type Cell = string | number | undefined;
type Column = [name: string, cellAt: (row: number) => Cell];

const ROWS_AT_ONCE = 1000;

/** Text that starts like a formula, or like one that was already escaped, so that escaping can be undone. */
const FORMULA = /^'*[=+\-@\t\r]/;

/** Joining flattens the chain of a string for each cell that Papa builds, which takes ten times the memory. */
const writeCsv = (rows: unknown[][]) => [Papa.unparse(rows, { escapeFormulae: FORMULA, newline: '\n' }), '\n'].join('');

function cellOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  const isPlainList =
    ArrayBuffer.isView(value) || (Array.isArray(value) && value.every((item) => typeof item !== 'object'));
  return isPlainList ? (value as unknown[]).join('; ') : JSON.stringify(value);
}

/**
 * Writes rows as CSV. Objects get a header made of their keys; lists are written as they are, so the first is the
 * header. In a cell, a list is joined with semicolons and an object is JSON. Text that a spreadsheet would run as a
 * formula gets a leading apostrophe, which `read` takes off again.
 */
export function toCsv(rows: Iterable<object>): string {
  const all = Array.from(rows);
  if (all.every(Array.isArray)) return writeCsv(all.map((row) => row.map(cellOf)));
  const keys = new Set<string>();
  for (const row of all) for (const key of Object.keys(row)) keys.add(key);
  const header = [...keys];
  const cells = (all as Row[]).map((row) => header.map((key) => (Object.hasOwn(row, key) ? cellOf(row[key]) : '')));
  return writeCsv([header, ...cells]);
}

const RESERVED: NameKind[] = [
  'start',
  'end',
  'duration',
  'recording',
  'vagueRecording',
  'label',
  'group',
  'subject',
  ...OBSERVED_ROLES,
];

/** An attribute's name, marked if `read` would otherwise take its column for something else, or ask about it. */
function headOf(name: string, values: Cell[], rows: Rows, isLabelled: boolean): string {
  const cells = Array.from(values, (value) => String(value ?? ''));
  const key = keyOf(name);
  const isReserved =
    key === 'action' || RESERVED.some((kind) => NAMES[kind].includes(key)) || name.startsWith(ATTRIBUTE_PREFIX);
  const isAtRisk =
    isReserved ||
    reasonToIgnore({ name, cells }) ||
    cells.some((cell) => cell !== '' && isMissing(cell)) ||
    marksSwitches(cells) ||
    looksLikeCase({ name, cells }, rows) ||
    restartsTime(cells, rows.starts, rows.recordings) ||
    (NAMES.person.includes(key) && isConstantWithin(cells, rows.recordings)) ||
    (isLabelled && looksLikePerson({ name, cells }, rows.recordings));
  return isAtRisk ? ATTRIBUTE_PREFIX + name : name;
}

/** The header, and a function that makes each row, so that they need not all be held at once. */
function tabulate(input: DataInput): { header: string[]; count: number; rowAt(row: number): Cell[] } {
  const { intervals, recordings = [], dates = intervals[0]?.start instanceof Date } = asData(input);
  const described = new Map(recordings.map((info) => [info.recording, info]));
  const timeOf = (time: IntervalInput['start']) => (dates ? dateText(secondsOf(time)) : secondsOf(time));
  const infoAt = (row: number) => described.get(String(intervals[row].recording ?? ''));
  const ofRecording = (field: 'label' | 'group') => (row: number) => intervals[row][field] ?? infoAt(row)?.[field];
  const observed = (['start', 'end'] as const).map(
    (side): Column => [
      `observed_${side}`,
      (row) => {
        const span = infoAt(row)?.observed;
        return span && timeOf(span[side]);
      },
    ],
  );
  const isFilled = ([, cellAt]: Column) => intervals.some((_, row) => cellAt(row) !== undefined);
  const optional: Column[] = [
    ['recording', (row) => intervals[row].recording],
    ['label', ofRecording('label')],
    ['group', ofRecording('group')],
  ];
  const attributes = new Map<string, Cell[]>();
  intervals.forEach((interval, row) => {
    forEachAttribute(interval, (name, value) => {
      const values = attributes.get(name) ?? new Array(intervals.length);
      values[row] = value;
      attributes.set(name, values);
    });
  });
  const known = optional.filter(isFilled);
  const has = (field: string) => known.some(([name]) => name === field);
  const rows = {
    starts: intervals.map(({ start }) => secondsOf(start)),
    recordings: has('recording') ? intervals.map(({ recording }) => String(recording)) : undefined,
  };
  const columns: Column[] = [
    ...known,
    ['action', (row) => intervals[row].action],
    ['start', (row) => timeOf(intervals[row].start)],
    ['end', (row) => timeOf(intervals[row].end ?? intervals[row].start)],
    ...observed.filter(isFilled),
    ...Array.from(
      attributes,
      ([name, values]): Column => [headOf(name, values, rows, has('label') && !has('group')), (row) => values[row]],
    ),
  ];
  return {
    header: columns.map(([name]) => name),
    count: intervals.length,
    rowAt: (row) => columns.map(([, cellAt]) => cellAt(row)),
  };
}

/** A flat row for each interval, with its attributes beside its times, and dates as text. */
export function intervalRows(input: DataInput): Record<string, string | number>[] {
  const { header, count, rowAt } = tabulate(input);
  return Array.from({ length: count }, (_, row) =>
    Object.fromEntries(rowAt(row).flatMap((cell, at) => (cell === undefined ? [] : [[header[at], cell]]))),
  );
}

/** Writes intervals as CSV: recording, label and group where there are any, then action, start, end, any observed span, and attributes. */
export function intervalsToCsv(input: DataInput): string {
  const { header, count, rowAt } = tabulate(input);
  const actionAt = header.indexOf('action');
  // Without the apostrophe, an action that is called NA would be read back as none.
  const escapedRow = (row: number) =>
    rowAt(row).map((cell, at) => (at === actionAt && isMissing(String(cell)) ? `'${cell}` : cell));
  const pieces = [writeCsv([header])];
  for (let first = 0; first < count; first += ROWS_AT_ONCE) {
    pieces.push(
      writeCsv(Array.from({ length: Math.min(ROWS_AT_ONCE, count - first) }, (_, at) => escapedRow(first + at))),
    );
  }
  return pieces.join('');
}
