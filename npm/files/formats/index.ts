// Tells a file's format from its content, and turns it into tables.
import { aboutFile, invalidFile } from '../common/errors.js';
import { unknownLayout } from '../common/formats.js';
import { namesFor, type ReadOptions } from '../common/options.js';
import { Input, nameOf } from '../common/source.js';
import type { Format, Source } from '../common/types.js';
import { listed, option, quote } from '../common/wording.js';
import type { Table } from '../table/table.js';
import { adaptAudacity, isAudacity } from './audacity.js';
import { adaptBoris, isBoris } from './boris.js';
import { isCasas, readCasas } from './casas.js';
import { hasColumns, isJsonList } from './columns.js';
import { readCsv } from './csv.js';
import { adaptElan, isElan } from './elan.js';
import { adaptHomeAssistant, isHomeAssistant } from './home-assistant.js';
import { isKarmaLego, readKarmaLego } from './karmalego.js';
import { adaptNoldus, isNoldus } from './noldus.js';
import { isOpportunity, readOpportunity } from './opportunity.js';
import { adaptRaven, isRaven } from './raven.js';
import { isRttm, readRttm } from './rttm.js';
import { measurementsOf } from './sensor-log.js';
import { isSubRip, isWebVtt, readSubtitles } from './subtitles.js';
import { isPraat, readTextGrid } from './textgrid.js';

interface TableFormat {
  format: Format;
  fits(table: Table): boolean;
  adapt(table: Table, options: ReadOptions): Table | Promise<Table>;
}

/** Formats that are a table with its own conventions, in separated text or in a workbook. */
const TABLE_FORMATS: TableFormat[] = [
  { format: 'boris', fits: isBoris, adapt: adaptBoris },
  { format: 'noldus', fits: isNoldus, adapt: adaptNoldus },
  { format: 'raven', fits: isRaven, adapt: adaptRaven },
  {
    format: 'labelstudio',
    fits: (table) =>
      hasColumns(table, /^annotation id$/, /^annotator$/) && table.columns.some(({ cells }) => cells.some(isJsonList)),
    adapt: async (table) => (await import('./json.js')).adaptLabelStudio(table),
  },
  { format: 'homeassistant', fits: isHomeAssistant, adapt: adaptHomeAssistant },
  { format: 'audacity', fits: isAudacity, adapt: adaptAudacity },
  { format: 'elan', fits: isElan, adapt: adaptElan },
];

/** Formats of text that show in their first lines. */
const TEXT_FORMATS: [Format, fits: (head: string) => boolean][] = [
  ['textgrid', isPraat],
  ['vtt', isWebVtt],
  ['srt', isSubRip],
  ['rttm', isRttm],
  ['karmalego', isKarmaLego],
  ['opportunity', isOpportunity],
  ['casas', isCasas],
];

/** Layouts that would pass for a table, and be misread. */
const UNREAD_LAYOUTS: [RegExp, finding: string][] = [
  [/^FirstLineOfData=\d/, 'It is from JWatcher, whose keys mean nothing without their master file.'],
  [/^(@.*\r?\n)*(\d+,\d+,\d+;){2}/, 'It has a whole sequence of intervals on each line, as SPMF does.'],
  [/^ooBinaryFile/, 'It is a binary file of Praat, which can also save it as text.'],
];

function formatOf(head: string, name = ''): Format {
  if (head.trim() === '') throw invalidFile('It is empty.');
  if (/^[^\n,;\t{]{1,250}\.[a-z]{3,5}$/i.test(head)) {
    throw invalidFile(
      `${quote(head)} looks like a file's name. Pass what is in the file: await readFile(name) gives that.`,
    );
  }
  if (head.startsWith('PK\x03\x04')) return 'xlsx';
  const unread = UNREAD_LAYOUTS.find(([pattern]) => pattern.test(head));
  if (unread) throw unknownLayout(unread[1]);
  if (head.slice(0, 1000).split('\0').length > 8 || head.startsWith('%PDF')) {
    throw invalidFile(
      'It is not text or an .xlsx workbook. Unpack it if it is compressed, save a spreadsheet as .xlsx or CSV, or give ' +
        `${option('encoding')} if it is UTF-16.`,
    );
  }
  if (head.includes('<ANNOTATION_DOCUMENT') || /\.eaf$/i.test(name)) return 'eaf';
  if (/^\s*</.test(head) && /<(\w+:)?log[\s>]/.test(head) && /xes|<(\w+:)?trace/.test(head)) return 'xes';
  if (/^\s*<(\?xml|!doctype|html|table)/i.test(head)) throw unknownLayout('It is XML or HTML.');
  if (/^\s*(\{\s*["}]|\[\s*[[{\]])/.test(head) || /\.(jsonl?|ndjson)$/i.test(name)) return 'json';
  return TEXT_FORMATS.find(([, fits]) => fits(head))?.[0] ?? 'csv';
}

async function parse(input: Input, options: ReadOptions): Promise<Table[]> {
  const isOfTable = options.format === undefined || TABLE_FORMATS.some(({ format }) => format === options.format);
  switch (isOfTable ? formatOf(input.head, input.name) : options.format) {
    case 'xlsx':
      return (await import('./xml-files.js')).readXlsx(await input.bytes(), options);
    case 'eaf':
      return [(await import('./xml-files.js')).readEaf(await input.text())];
    case 'json':
      return [(await import('./json.js')).readJson(await input.text(), options)];
    case 'xes':
      return [(await import('./xml-files.js')).readXes(await input.text())];
    case 'textgrid':
      return [readTextGrid(await input.text())];
    case 'srt':
    case 'vtt':
      return [readSubtitles(await input.text(), options)];
    case 'rttm':
      return [await readRttm(input)];
    case 'casas':
      return [await readCasas(input, options)];
    case 'karmalego':
      return [readKarmaLego(await input.text())];
    case 'opportunity':
      return [await readOpportunity(input)];
    default:
      return [await readCsv(await input.text({ isRowPerLine: true }), options)];
  }
}

async function adapt(table: Table, options: ReadOptions): Promise<Table> {
  // A tool's JSON has been adapted already.
  if (TABLE_FORMATS.some(({ format }) => format === table.format)) return table;
  // Someone who gives positions means the columns as they stand.
  const isDescribed = table.isHeaderless && namesFor('start', options).some((name) => Number(name) > 0);
  const own = TABLE_FORMATS.find(({ format, fits }) =>
    options.format ? format === options.format : !isDescribed && fits(table),
  );
  return own && table.rowNumbers.length > 0 ? own.adapt(table, options) : table;
}

function reportAsides(table: Table): Table {
  const above = table.asides.filter(({ number }) => number < table.rowNumbers[0]);
  for (const asides of [above, table.asides.slice(above.length)]) {
    if (asides.length === 0) continue;
    const shown = asides.length > 3 && asides === above ? [asides[0], asides[asides.length - 1]] : asides;
    const rows = listed(shown, ({ number, cells }) => `row ${number} (${quote(cells.join(' '))})`);
    table.warnings.push(
      `Skipped what is not data: ${shown === asides ? rows : rows.replace('), row ', ') up to row ')}.`,
    );
  }
  return table;
}

/** One table, or several from a workbook. With `isPlain`, none is taken for an annotation tool's export. */
async function readTables(source: Source, options: ReadOptions, isPlain: boolean): Promise<Table[]> {
  const input = await Input.open(source, options);
  try {
    const tables = await parse(input, options);
    return (isPlain ? tables.map(measurementsOf) : await Promise.all(tables.map((table) => adapt(table, options)))).map(
      reportAsides,
    );
  } finally {
    await input.close();
  }
}

/** The tables of all the sources, one after another, each with its file's name. */
export async function* tablesOf(sources: Source | readonly Source[], options: ReadOptions, { isPlain = false } = {}) {
  const all = [sources].flat() as Source[];
  if (all.length === 0) throw invalidFile('There is no file to read.');
  for (const [index, source] of all.entries()) {
    const name = nameOf(source) ?? (all.length > 1 ? `file ${index + 1}` : undefined);
    for (const table of await aboutFile(name, () => readTables(source, options, isPlain))) yield { table, name };
  }
}
