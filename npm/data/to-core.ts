// Rows to the columns that the core takes.
import type { Attribute, Core, Dataset, IntervalTable } from '../generated/bindings.js';
import { TempolearnError } from '../runtime/error.js';
import { yieldIfDue } from '../runtime/job.js';
import type { Data, DataInput, IntervalInput, RecordingInfo } from './types.js';

/** The name of the recording made of the intervals that name none. */
export const UNNAMED_RECORDING = '';

const ROW_FIELDS = new Set(['action', 'start', 'end', 'recording', 'label', 'group', 'attributes']);

const ROWS_IN_A_STEP = 4096;

const isAbsent = (value: unknown) => value === undefined || value === null || value === '';
const invalid = (message: string) => new TempolearnError('invalid-data', message);

/** Numbers names in the order in which they first appear. */
class Names {
  readonly list: string[] = [];
  readonly #indices = new Map<string, number>();

  indexOf(value: unknown): number {
    const name = String(value);
    let index = this.#indices.get(name);
    if (index === undefined) {
      index = this.list.push(name) - 1;
      this.#indices.set(name, index);
    }
    return index;
  }
}

/** A label or group for each recording, which all its rows must agree on. */
class RecordingProperty {
  readonly names = new Names();
  readonly #column: number[] = [];
  readonly #property: 'label' | 'group';

  constructor(property: 'label' | 'group') {
    this.#property = property;
  }

  /** `row` is the interval's index, if an interval said it. */
  note(recording: number, source: IntervalInput | RecordingInfo, row?: number): void {
    const value = source[this.#property];
    const known = this.#column[recording];
    if (isAbsent(value) || (known !== undefined && this.names.list[known] === value)) return;
    const index = this.names.indexOf(value);
    if (known !== undefined && known !== index) {
      throw invalid(
        `${row === undefined ? 'The list of recordings' : `Row ${row + 1}`} gives recording ` +
          `"${source.recording ?? UNNAMED_RECORDING}" the ${this.#property} "${value}", but it already has ` +
          `"${this.names.list[known]}". A recording has one ${this.#property}: give each recording its own name.`,
      );
    }
    this.#column[recording] = index;
  }

  column(length: number): Int32Array {
    return Int32Array.from({ length }, (_, recording) => this.#column[recording] ?? -1);
  }
}

/** A Date becomes seconds on the UTC clock, so that the machine's time zone changes nothing. */
export function secondsOf(time: number | Date): number {
  return time instanceof Date ? time.getTime() / 1000 : time;
}

function timeOf(time: number | Date, row: number, field: string): number {
  const seconds = secondsOf(time);
  if (typeof seconds === 'number') return seconds;
  throw invalid(
    `Row ${row + 1} has the ${field} ${JSON.stringify(time)}; it must be a number or a Date. Use read() to parse text.`,
  );
}

/** Calls `visit` with each attribute of a row, whether nested or written beside its times. */
export function forEachAttribute(row: object, visit: (name: string, value: string | number) => void): void {
  const offer = (name: string, value: unknown) => {
    if (typeof value === 'number' ? !Number.isNaN(value) : typeof value === 'string' && value !== '') {
      visit(name, value as string | number);
    } else if (typeof value === 'boolean') {
      visit(name, String(value));
    }
  };
  const fields = row as Record<string, unknown>;
  for (const name in fields) if (!ROW_FIELDS.has(name)) offer(name, fields[name]);
  const nested = fields.attributes as Record<string, unknown> | undefined;
  for (const name in nested) offer(name, nested[name]);
}

/** An attribute is numeric if all its values are finite numbers. */
async function attributeColumns(rows: readonly IntervalInput[]): Promise<Attribute[]> {
  const found = new Map<string, { rows: number[]; values: (string | number)[] }>();
  let row = 0;
  const collect = (name: string, value: string | number) => {
    const column = found.get(name) ?? { rows: [], values: [] };
    if (column.rows.push(row) === 1) found.set(name, column);
    column.values.push(value);
  };
  for (; row < rows.length; row++) {
    if (row % ROWS_IN_A_STEP === 0) await yieldIfDue();
    forEachAttribute(rows[row], collect);
  }

  return Array.from(found, ([name, column]) => {
    const isNumeric = column.values.every(Number.isFinite);
    const categories = new Names();
    const values = new Float64Array(rows.length).fill(Number.NaN);
    column.values.forEach((value, at) => {
      values[column.rows[at]] = isNumeric ? (value as number) : categories.indexOf(value);
    });
    return { name, categories: categories.list, values };
  });
}

export function asData(input: DataInput): Data<IntervalInput> {
  const data = (Array.isArray(input) ? { intervals: input } : input) as Data<IntervalInput>;
  if (Array.isArray(data?.intervals)) return data;
  throw invalid('The data must be the result of read(), or a list of { action, start, end } rows.');
}

/** Whether the times are known to be seconds. `dataset` is what the input was converted to. */
export const isInSeconds = (input: DataInput, dataset: Dataset) => dataset.dates || Boolean(asData(input).unit);

export interface ConversionOptions {
  /** Only rules look at attributes, and gathering them is most of the cost. */
  attributes?: boolean;
}

/** Makes the table, without attributes, and pauses after every few rows. */
function* tableInSteps(input: DataInput): Generator<undefined, IntervalTable> {
  const { intervals, recordings: described = [], dates } = asData(input);
  const recordings = new Names();
  const actions = new Names();
  const labels = new RecordingProperty('label');
  const groups = new RecordingProperty('group');
  const recording = new Int32Array(intervals.length);
  const action = new Int32Array(intervals.length);
  const start = new Float64Array(intervals.length);
  const end = new Float64Array(intervals.length);

  for (let row = 0; row < intervals.length; row++) {
    if (row % ROWS_IN_A_STEP === 0) yield;
    const interval = intervals[row];
    if (isAbsent(interval?.action)) throw invalid(`Row ${row + 1} has no action. Give every row one.`);
    const continues = row > 0 && interval.recording === intervals[row - 1].recording;
    recording[row] = continues ? recording[row - 1] : recordings.indexOf(interval.recording ?? UNNAMED_RECORDING);
    action[row] = actions.indexOf(interval.action);
    start[row] = timeOf(interval.start, row, 'start');
    end[row] = timeOf(interval.end ?? interval.start, row, 'end');
    labels.note(recording[row], interval, row);
    groups.note(recording[row], interval, row);
  }

  const indices = described.map((info) => recordings.indexOf(info.recording));
  const count = recordings.list.length;
  const observedStart = new Float64Array(count).fill(Number.NaN);
  const observedEnd = observedStart.slice();
  described.forEach((info, at) => {
    labels.note(indices[at], info);
    groups.note(indices[at], info);
    if (!info.observed) return;
    observedStart[indices[at]] = info.observed.start;
    observedEnd[indices[at]] = info.observed.end;
  });

  return {
    recordings: recordings.list,
    actions: actions.list,
    labels: labels.names.list,
    groups: groups.names.list,
    label: labels.column(count),
    group: groups.column(count),
    observedStart,
    observedEnd,
    recording,
    action,
    start,
    end,
    attributes: [],
    dates: dates ?? intervals[0]?.start instanceof Date,
  };
}

export function toIntervalTable(input: DataInput): IntervalTable {
  for (const steps = tableInSteps(input); ; ) {
    const { value } = steps.next();
    if (value) return value;
  }
}

/** Checks the data and puts it in canonical order. */
export async function toDataset(core: Core, input: DataInput, options?: ConversionOptions): Promise<Dataset> {
  let table: IntervalTable | undefined;
  for (const steps = tableInSteps(input); !table; await yieldIfDue()) table = steps.next().value;
  if (table.recordings.length === 0) throw invalid('The data is empty: it needs at least one interval.');
  if (options?.attributes) table.attributes = await attributeColumns(asData(input).intervals);
  const dataset = core.buildDataset(table);
  await yieldIfDue();
  return dataset;
}
