// JSON and JSON Lines: rows as objects or lists, columns as lists, and rows nested in their recordings.
import * as v from 'valibot';
import { invalidFile } from '../common/errors.js';
import { checkLimit } from '../common/limits.js';
import type { ReadOptions } from '../common/options.js';
import { countOf } from '../common/source.js';
import { listed, quote } from '../common/wording.js';
import { cleanCell, TableBuilder } from '../table/builder.js';
import { findLayout, HEAD_ROWS } from '../table/header.js';
import { ATTRIBUTE_PREFIX, keyOf, kindOfName } from '../table/names.js';
import { tableOfRows } from '../table/sheet.js';
import type { Table } from '../table/table.js';
import { readToolJson } from './json-tools.js';

type Fields = Record<string, unknown>;

const DEEPEST = 8;

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isRows = (value: unknown): value is Fields[] => Array.isArray(value) && isObject(value[0]);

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

  add(record: unknown, number = this.#builder.height + 1, inherited: string[] = []): void {
    if (!isObject(record)) {
      throw invalidFile(
        `Row ${number} is not an object such as {"action": "walk", "start": 0, "end": 2}. Make it one.`,
      );
    }
    const row = inherited.slice();
    this.#fill(row, record, '', 0);
    this.#builder.add(row, number);
  }

  /** The rows of one recording, each of which inherits its other fields. */
  addNested(parent: Fields, listKey: string): void {
    const { [listKey]: rows, ...fields } = parent;
    if (!Array.isArray(rows))
      throw invalidFile(`A recording has no list of ${quote(listKey)}. Give each one such a list.`);
    const inherited: string[] = [];
    for (const [key, value] of Object.entries(fields)) {
      this.#fill(inherited, { [/^(id|name)$/.test(keyOf(key)) ? `recording ${key}` : key]: value }, '', 0);
    }
    for (const row of rows) this.add(row, undefined, inherited);
  }

  #fill(row: string[], fields: Fields, prefix: string, depth: number): void {
    for (const key in fields) {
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
  const parent = items.find((item) => isObject(item) && Object.values(item).some(isRows)) as Fields | undefined;
  const listKey = Object.keys(parent ?? {}).find((key) => isRows(parent?.[key]));
  const isTimed = (key: string) => /^(start|time|from)$/.test(kindOfName(key) ?? '');
  const isNested = parent && listKey !== undefined && Object.keys((parent[listKey] as Fields[])[0]).some(isTimed);
  for (const item of items) {
    if (isNested && isObject(item)) reader.addNested(item, listKey);
    else reader.add(item);
  }
  return reader.finish();
}

const name = v.pipe(v.union([v.string(), v.number()]), v.transform(String));
const span = v.object({ start: v.pipe(v.number(), v.finite()), end: v.pipe(v.number(), v.finite()) });
const OwnData = v.object({
  dates: v.optional(v.boolean()),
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
  return { ...tableOfList(data.intervals as unknown[], options), ...output, shape: 'intervals' };
}

/** As pandas and R write a table: each key has a list, or an object from row names to values. */
function tableOfColumns(columns: Fields): Table {
  const rows = new Map<string, Fields>();
  for (const [name, cells] of Object.entries(columns)) {
    for (const [key, cell] of Object.entries(cells as object)) {
      const row = rows.get(key) ?? Object.create(null);
      row[name] = cell;
      rows.set(key, row);
    }
  }
  const reader = new RecordReader();
  for (const row of rows.values()) reader.add(row);
  return reader.finish();
}

function tableOfObject(root: Fields, options: ReadOptions): Table {
  if (root.format === 'tempolearn') throw invalidFile('It is a saved model. Give a file of data here.');
  if (Array.isArray(root.intervals)) return tableOfData(root, options);
  const entries = Object.entries(root);
  const lists = entries.filter(([, value]) => isRows(value)) as [string, Fields[]][];
  const isAllNested = entries.every(([, value]) => typeof value === 'object' && value !== null);
  if (Array.isArray(root.columns) && Array.isArray(root.data) && Array.isArray(root.data[0])) {
    return tableOfList([root.columns, ...root.data], options);
  }
  if (lists.length === 0) {
    if (!isAllNested) return tableOfList([root], options);
    const isByColumn = entries.some(([key]) => kindOfName(key));
    return isByColumn
      ? tableOfColumns(root)
      : tableOfList(
          entries.map(([id, item]) => ({ id, ...(item as Fields) })),
          options,
        );
  }
  const keysOf = ([, rows]: (typeof lists)[0]) => Object.keys(rows[0]);
  if (
    lists.length > 1 &&
    lists.every((list) => keysOf(list).filter((key) => keysOf(lists[0]).includes(key)).length > 1)
  ) {
    return tableOfList(
      entries.filter(([, value]) => Array.isArray(value)).map(([recording, rows]) => ({ recording, rows })),
      options,
    );
  }
  const [key, rows] = lists.reduce((longest, list) => (list[1].length > longest[1].length ? list : longest));
  const table = tableOfList(rows, options);
  const others = Object.keys(root).filter((other) => other !== key);
  if (others.length > 0) table.warnings.push(`Read the list ${quote(key)}, and left out ${listed(others, quote)}.`);
  return table;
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
      `${subject} is not valid JSON: ${message}. Correct it, or export the file again if it was cut short.`,
    );
  }
}

/** Parsing cannot be stopped, so the size is judged by the commas, and by those that stand between two rows. */
function checkSize(text: string): void {
  checkLimit('cells', countOf(',', text));
  const gap = /[\]}](?:\s*,\s*|\s+)[[{]/g;
  for (let rows = 2; gap.test(text); rows++) checkLimit('rows', rows);
}

export function readJson(text: string, options: ReadOptions): Table {
  checkSize(text);
  const isLines = /^\s*[[{][^\n]*[\]}][ \t]*\n\s*[[{]/.test(text) && !/^\s*\[\s*\{/.test(text);
  if (!isLines) {
    const root = parse(text, 1);
    return readToolJson(root) ?? (isObject(root) ? tableOfObject(root, options) : tableOfList([root].flat(), options));
  }
  const lines = text.split('\n');
  const isFlat = lines.slice(0, HEAD_ROWS).every((line) => !/^\s*\[|:\s*\[\s*\{/.test(line));
  if (!isFlat)
    return tableOfList(
      lines.flatMap((line, index) => (line.trim() ? [parse(line, index + 1)] : [])),
      options,
    );
  const reader = new RecordReader();
  lines.forEach((line, index) => {
    if (line.trim()) reader.add(parse(line, index + 1), index + 1);
  });
  return reader.finish();
}
