// Excel workbooks. Loaded only when one is read.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readWorkbook, { type Sheet } from 'read-excel-file/universal';
import { TempolearnError } from '../../runtime/error.js';
import { invalidFile } from '../common/errors.js';
import { checkLimit } from '../common/limits.js';
import { invalidOption, type ReadOptions } from '../common/options.js';
import { listed, option, quote } from '../common/wording.js';
import { filled, findLayout, likeliest } from '../table/header.js';
import { tableOfRows } from '../table/sheet.js';
import type { Table } from '../table/table.js';
import { dateText } from '../values/dates.js';
import { DAY } from '../values/units.js';

const isSheet = (path: string) => /worksheets\/[^/]+\.xml$/.test(path);

/** The reader fills the whole rectangle up to the furthest cell, however little is in it. */
function checkExtent(xml: string): void {
  let height = 0;
  let width = 0;
  for (const [, letters, digits, emptyMark] of xml.matchAll(/\br=["']([A-Z]*)(\d+)["'][^<>]*?(\/?)>/g)) {
    checkLimit('rows', Number(digits));
    if (letters === '' || emptyMark) continue;
    height = Math.max(height, Number(digits));
    width = Math.max(
      width,
      [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  checkLimit('cells', height * width);
}

/** Reads the workbook after `edit` has changed the XML of its sheets. */
function readEdited(bytes: Uint8Array, edit: (xml: string) => string): Promise<Sheet[]> {
  let size = 0;
  const entries = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += originalSize;
      checkLimit('bytes', size, 'bytes once it is unpacked');
      return true;
    },
  });
  for (const path of Object.keys(entries).filter(isSheet)) entries[path] = strToU8(edit(strFromU8(entries[path])));
  return readWorkbook(zipSync(entries, { level: 0 }).buffer as ArrayBuffer);
}

function timeText(date: Date, days: number): string {
  const milliseconds = Math.round(days * DAY * 1e3);
  const isLength = days >= 0 && days < 366;
  if (isLength) return `${Math.floor(milliseconds / 3.6e6)}${new Date(milliseconds).toISOString().slice(13, -1)}`;
  // Whole days are taken from the date, which knows whether the workbook counts from 1900 or 1904.
  const offset = Math.round((date.getTime() - milliseconds) / (DAY * 1e3)) * DAY * 1e3;
  return dateText((milliseconds + offset) / 1e3);
}

async function readSheets(bytes: Uint8Array): Promise<{ name: string; rows: string[][] }[]> {
  // The reader would drop error cells, and read ISO dates in the machine's time zone: both are better left as text.
  const asText = (xml: string) => xml.replace(/(<(?:\w+:)?c\b[^<>]* t=")[de]"/g, '$1str"');
  const sheets = await readEdited(bytes, (xml) => {
    checkExtent(xml);
    return asText(xml);
  });
  // Its dates may be a millisecond early. Without styles, it gives the numbers that they were made from.
  const hasDates = sheets.some(({ data }) => data.some((row) => row.some((cell) => cell instanceof Date)));
  const plain = hasDates
    ? await readEdited(bytes, (xml) => asText(xml).replace(/(<(?:\w+:)?c\b[^<>]*) s="\d+"/g, '$1'))
    : sheets;
  return sheets.map(({ sheet, data }, index) => ({
    name: sheet,
    rows: data.map((cells, row) =>
      cells.map((cell, column) =>
        cell instanceof Date ? timeText(cell, Number(plain[index].data[row][column])) : String(cell ?? ''),
      ),
    ),
  }));
}

/** The sheet that was asked for; or else the one that looks most like data, and all that have its header. */
export async function readXlsx(bytes: Uint8Array, options: ReadOptions): Promise<Table[]> {
  const all = await readSheets(bytes).catch((error: Error) => {
    if (error instanceof TempolearnError) throw error;
    throw invalidFile(`It is no Excel workbook, or a damaged one (${error.message}). Save it again as .xlsx or CSV.`);
  });
  const names = (sheets: typeof all) => listed(sheets, ({ name }) => quote(name));
  const wanted = String(options.sheet).toLowerCase();
  const asked = all.find(({ name }) => name.toLowerCase() === wanted) ?? all[Number(wanted) - 1];
  if (options.sheet !== undefined && !asked)
    throw invalidOption(`No sheet is ${quote(wanted)}. There are: ${names(all)}.`);

  const sheets = (options.sheet === undefined ? all : [asked])
    .filter(({ rows }) => rows.length > 0)
    .map((sheet) => ({ ...sheet, layout: findLayout(sheet.rows, options) }));
  if (sheets.length === 0) throw invalidFile('It is empty.');
  const best = likeliest(sheets);
  const headerOf = ({ rows, layout }: typeof best) => filled(rows[layout.top]).join().toLowerCase();
  const chosen = sheets.filter((sheet) => headerOf(sheet) === headerOf(best));
  const tables = chosen.map(({ name, rows, layout }) => ({ ...tableOfRows(rows, layout, 'xlsx'), sheet: name }));
  const others = sheets.filter((sheet) => !chosen.includes(sheet));
  if (others.length > 0) {
    tables[0].warnings.push(`Left out the other sheets: ${names(others)}. Choose one with ${option('sheet')}.`);
  }
  return tables;
}
