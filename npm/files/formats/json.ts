// JSON and JSON Lines: rows as objects or lists, columns as lists, and rows nested in their recordings.

import * as v from 'valibot';
import { invalidFile } from '../common/errors.js';
import { unknownLayout } from '../common/formats.js';
import { checkLimit, checkMemory } from '../common/limits.js';
import type { ReadOptions } from '../common/options.js';
import { countOf } from '../common/source.js';
import { listed, quote } from '../common/wording.js';
import { cleanCell, TableBuilder } from '../table/builder.js';
import { findLayout, HEAD_ROWS } from '../table/header.js';
import { ATTRIBUTE_PREFIX, keyOf, kindOfName } from '../table/names.js';
import { tableOfRows } from '../table/sheet.js';
import type { Table } from '../table/table.js';
import { readToolJson } from './json-tools.js';

// It needs the same library, so it loads in the same piece.
export { adaptLabelStudio } from './label-studio.js';

type Fields = Record<string, unknown>;

const DEEPEST = 8;

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isRows = (value: unknown): value is Fields[] => Array.isArray(value) && isObject(value[0]);

const isTimeName = (name: string) => /^(start|time|from)$/.test(kindOfName(name) ?? '');

/** The first list among the fields whose rows have times. */
function timedListIn(fields: Fields): string | undefined {
  for (const key in fields) {
    const rows = fields[key];
    if (isRows(rows) && Object.keys(rows[0]).some(isTimeName)) return key;
  }
  return undefined;
}

function textOf(value: unknown): string {
  if (Array.isArray(value))
    return value
      .flat(DEEPEST)
      .filter((item) => typeof item !== 'object')
      .join(' ');
  return typeof value === 'object' || value === undefined ? '' : String(value);
}

/** Makes a column of each key. The keys of nested objects are joined with points. */
class RecordReader {
  readonly #builder = new TableBuilder();
  readonly #indices = new Map<string, number>();
  readonly #hasNumbers: boolean[] = [];

  /** A row, or a recording with a list of rows, each of which inherits its other fields. */
  add(record: unknown, number?: number, inherited?: string[]): void {
    const rowNumber = number ?? this.#builder.height + 1;
    if (!isObject(record))
      throw invalidFile(
        `Row ${rowNumber} is not an object such as {"action": "walk", "start": 0, "end": 2}. Make it one.`,
      );
    const row = inherited?.slice() ?? [];
    const listKey = inherited ? undefined : timedListIn(record);
    if (listKey === undefined) {
      this.#fill(row, record, '', 0);
      this.#builder.add(row, rowNumber);
      return;
    }
    for (const [key, value] of Object.entries(record)) {
      if (key !== listKey)
        this.#fill(row, { [/^(id|name)$/.test(keyOf(key)) ? `recording ${key}` : key]: value }, '', 0);
    }
    for (const item of record[listKey] as unknown[]) this.add(item, number, row);
  }

  #fill(row: string[], fields: Fields, prefix: string, depth: number): void {
    for (const key in fields) {
      // What an earlier reading left out is no column.
      if (key === 'leftOut') continue;
      const value = fields[key];
      if (isObject(value) && depth < DEEPEST) {
        this.#fill(row, value, `${prefix}${key}.`, depth + 1);
        continue;
      }
      const name = prefix + key;
      let index = this.#indices.get(name);
      if (index === undefined) {
        index = this.#indices.size;
        checkLimit('columns', this.#indices.set(name, index).size);
      }
      if (typeof value === 'number') this.#hasNumbers[index] = true;
      row[index] = textOf(value);
    }
  }

  finish(): Table {
    const heads = Array.from(this.#indices, ([name, index]) => ({
      name: cleanCell(name),
      isText: name.startsWith(ATTRIBUTE_PREFIX) && !this.#hasNumbers[index],
    }));
    return this.#builder.finish('json', heads);
  }
}

function tableOfList(items: unknown[], options: ReadOptions): Table {
  if (items.length > 0 && items.every(Array.isArray)) {
    const rows = items.map((row) => row.map(textOf));
    return tableOfRows(rows, findLayout(rows.slice(0, HEAD_ROWS), options), 'json');
  }
  const reader = new RecordReader();
  for (const item of items) reader.add(item);
  return reader.finish();
}

const name = v.pipe(v.union([v.string(), v.number()]), v.transform(String));
const span = v.object({ start: v.pipe(v.number(), v.finite()), end: v.pipe(v.number(), v.finite()) });
const OwnData = v.object({
  dates: v.optional(v.boolean()),
  unit: v.optional(v.literal('seconds')),
  recordings: v.optional(
    v.array(
      v.object({ recording: name, label: v.optional(name), group: v.optional(name), observed: v.optional(span) }),
    ),
  ),
});

/** Our own data, as `JSON.stringify` writes it. */
function tableOfData(data: Fields, options: ReadOptions): Table {
  const { success, output, issues } = v.safeParse(OwnData, data);
  if (!success) throw invalidFile(`${v.getDotPath(issues[0])}: ${issues[0].message}. Correct or remove it.`);
  const { unit, ...described } = output;
  return {
    ...tableOfList(data.intervals as unknown[], options),
    ...described,
    facts: unit && { unit },
    shape: 'intervals',
  };
}

/** As pandas and R write a table: each key has a list, or an object from row names to values. */
function tableOfColumns(columns: Record<string, Fields>, options: ReadOptions): Table {
  const lists = Object.values(columns);
  const rowNames = new Set(lists.flatMap((cells) => Object.keys(cells)));
  return tableOfList(
    [Object.keys(columns), ...Array.from(rowNames, (row) => lists.map((cells) => cells[row]))],
    options,
  );
}

function tableOfObject(root: Fields, options: ReadOptions): Table {
  if (root.format === 'tempolearn') throw invalidFile('It is a saved model. Give a file of data here.');
  if (Array.isArray(root.intervals)) return tableOfData(root, options);
  if (Array.isArray(root.columns) && Array.isArray(root.data))
    return tableOfList([root.columns, ...root.data], options);
  const entries = Object.entries(root);
  const lists = entries.filter(([, value]) => isRows(value));
  if (lists.length === 1) {
    const [[key, rows]] = lists;
    const table = tableOfList(rows as Fields[], options);
    const others = Object.keys(root).filter((other) => other !== key);
    if (others.length > 0) table.warnings.push(`Read the list ${quote(key)}, and left out ${listed(others, quote)}.`);
    return table;
  }
  const recordings = entries.map(([id, value]) => ({ id, ...(isObject(value) ? value : { rows: value }) }));
  if (recordings.every(timedListIn)) return tableOfList(recordings, options);
  if (lists.length > 0 || !entries.some(([key]) => kindOfName(key))) throw unknownLayout('It has no one list of rows.');
  const isByColumn = entries.every(([, value]) => typeof value === 'object' && value !== null);
  return isByColumn ? tableOfColumns(root as Record<string, Fields>, options) : tableOfList([root], options);
}

function parse(text: string, firstRow: number): unknown {
  try {
    // Python, and so BORIS, writes a missing number as a bare NaN.
    return JSON.parse(
      text.includes('NaN') ? text.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|NaN/g, (_, quoted) => quoted ?? 'null') : text,
    );
  } catch (error) {
    const { message } = error as Error;
    const position = Number(
      /position (\d+)/.exec(message)?.[1] ?? (/end of/i.test(message) ? text.length : Number.NaN),
    );
    const row = firstRow + countOf('\n', text.slice(0, position));
    const subject = Number.isNaN(position) && text.includes('\n') ? 'It' : `Row ${row}`;
    throw invalidFile(
      `${subject} is not valid JSON: ${message.replace(/\s+/g, ' ')}. Correct it, or export the file again if it was cut short.`,
    );
  }
}

export function readJson(text: string, options: ReadOptions): Table {
  // Parsing cannot be stopped, so the size is judged first: a value follows each of these marks.
  const jsonLists = countOf('[', text);
  const jsonValues = countOf(',', text) + countOf('{', text) + jsonLists;
  checkLimit('jsonValues', jsonValues, 'values');
  checkMemory({ characters: text.length, jsonValues, jsonLists });
  const isLines = /^\s*[[{][^\n]*[\]}][ \t]*\n\s*[[{]/.test(text) && !/^\s*\[\s*\{/.test(text);
  if (!isLines) {
    const root = parse(text, 1);
    return readToolJson(root) ?? (isObject(root) ? tableOfObject(root, options) : tableOfList([root].flat(), options));
  }
  const lines = text.split('\n');
  if (/^\s*\[/.test(text))
    return tableOfList(
      lines.map((line, index) => (line.trim() ? parse(line, index + 1) : [])),
      options,
    );
  const reader = new RecordReader();
  lines.forEach((line, index) => {
    if (line.trim()) reader.add(parse(line, index + 1), index + 1);
  });
  return reader.finish();
}
