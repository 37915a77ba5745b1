// Chooses the sheets of a workbook that hold the data. Loaded only when one is read.
import { invalidFile } from '../common/errors.js';
import { invalidOption, type ReadOptions } from '../common/options.js';
import { listed, option, quote } from '../common/wording.js';
import { filled, findLayout, HEAD_ROWS, likeliest } from '../table/header.js';
import { SheetReader } from '../table/sheet.js';
import type { Table } from '../table/table.js';
import { type Sheet, sheetsOf } from './workbook.js';

const namesOf = (sheets: { name: string }[]) => listed(sheets, ({ name }) => quote(name));

function sheetCalled(sheets: Sheet[], nameOrNumber: string): Sheet {
  const sheet = sheets.find(({ name }) => name.toLowerCase() === nameOrNumber) ?? sheets[Number(nameOrNumber) - 1];
  if (!sheet) throw invalidOption(`No sheet is ${quote(nameOrNumber)}. There are: ${namesOf(sheets)}.`);
  return sheet;
}

/** Reads far enough to find the header, and leaves the other rows where they are. */
function begin({ name, rows }: Sheet, options: ReadOptions) {
  const head: string[][] = [];
  for (let next = rows.next(); !next.done; next = rows.next()) {
    if (head.push(next.value) === HEAD_ROWS) break;
  }
  return { name, head, rest: rows, layout: findLayout(head, options) };
}

/** The sheet that was asked for; or else the visible one that looks most like data, and all that have its header. */
export function readXlsx(bytes: Uint8Array, options: ReadOptions): Table[] {
  const all = sheetsOf(bytes);
  const isAsked = options.sheet !== undefined;
  const wanted = isAsked
    ? [sheetCalled(all, String(options.sheet).toLowerCase())]
    : all.filter(({ isHidden }) => !isHidden);
  const sheets = wanted.map((sheet) => begin(sheet, options)).filter(({ head }) => head.length > 0);
  if (sheets.length === 0) throw invalidFile('It is empty.');
  const best = likeliest(sheets);
  const headerOf = ({ head, layout }: typeof best) => filled(head[layout.top]).join().toLowerCase();
  const chosen = sheets.filter((sheet) => headerOf(sheet) === headerOf(best));
  const tables = chosen.map(({ name, head, rest, layout }) => {
    const reader = new SheetReader(layout);
    for (const rows of [head, rest]) for (const row of rows) reader.add(row);
    return { ...reader.finish('xlsx'), sheet: name };
  });
  const leftOut = {
    other: sheets.filter((sheet) => !chosen.includes(sheet)),
    hidden: all.filter(({ isHidden }) => isHidden && !isAsked),
  };
  for (const [kind, others] of Object.entries(leftOut)) {
    if (others.length === 0) continue;
    tables[0].warnings.push(`Left out the ${kind} sheets: ${namesOf(others)}. Choose one with ${option('sheet')}.`);
  }
  return tables;
}
