// Tells a file's format from its content, and turns it into tables.
import { aboutFile, invalidFile } from '../common/errors.js';
import { namesFor, type ReadOptions } from '../common/options.js';
import { Input, nameOf } from '../common/source.js';
import type { Format, Source } from '../common/types.js';
import { listed, option, quote } from '../common/wording.js';
import type { Table } from '../table/table.js';
import { adaptAudacity, isAudacity } from './audacity.js';
import { adaptBoris, isBoris } from './boris.js';
import { readCsv } from './csv.js';
import { adaptElan, isElan } from './elan.js';
import { isKarmaLego, readKarmaLego } from './karmalego.js';
import { isOpportunity, readOpportunity } from './opportunity.js';

/** Formats that are a table with its own conventions, in separated text or in a workbook. */
const TABLE_FORMATS = [
  { format: 'boris', fits: isBoris, adapt: adaptBoris },
  { format: 'audacity', fits: isAudacity, adapt: adaptAudacity },
  { format: 'elan', fits: isElan, adapt: adaptElan },
];

function formatOf(head: string, name = ''): Format {
  if (head.trim() === '') throw invalidFile('It is empty.');
  if (/^[^\n,;\t{]{1,250}\.[a-z]{3,5}$/i.test(head)) {
    throw invalidFile(
      `${quote(head)} looks like a file's name. Pass what is in the file: await readFile(name) gives that.`,
    );
  }
  if (head.startsWith('PK\x03\x04')) return 'xlsx';
  if (head.slice(0, 1000).split('\0').length > 8 || head.startsWith('%PDF')) {
    throw invalidFile(
      'It is not text or an .xlsx workbook. Unpack it if it is compressed, save a spreadsheet as .xlsx or CSV, or give ' +
        `${option('encoding')} if it is UTF-16.`,
    );
  }
  if (head.includes('<ANNOTATION_DOCUMENT') || /\.eaf$/i.test(name)) return 'eaf';
  if (/^\s*<(\?xml|!doctype|html|table)/i.test(head))
    throw invalidFile('It is XML or HTML, and not from ELAN. Export it as CSV.');
  if (/^\s*(\{\s*["}]|\[\s*[[{\]])/.test(head) || /\.(jsonl?|ndjson)$/i.test(name)) return 'json';
  if (isKarmaLego(head)) return 'karmalego';
  return isOpportunity(head) ? 'opportunity' : 'csv';
}

async function parse(input: Input, options: ReadOptions): Promise<Table[]> {
  const isOfTable = options.format === undefined || TABLE_FORMATS.some(({ format }) => format === options.format);
  switch (isOfTable ? formatOf(input.head, input.name) : options.format) {
    case 'xlsx':
      return (await import('./xlsx.js')).readXlsx(await input.bytes(), options);
    case 'eaf':
      return [(await import('./eaf.js')).readEaf(await input.text())];
    case 'json':
      return [(await import('./json.js')).readJson(await input.text(), options)];
    case 'karmalego':
      return [readKarmaLego(await input.text())];
    case 'opportunity':
      return [await readOpportunity(input)];
    default:
      return [readCsv(await input.text({ isRowPerLine: true }), options)];
  }
}

function adapt(table: Table, options: ReadOptions): Table {
  // Someone who gives positions means the columns as they stand.
  const isDescribed = table.isHeaderless && namesFor('start', options).some((name) => Number(name) > 0);
  const own = TABLE_FORMATS.find(({ format, fits }) =>
    options.format ? format === options.format : !isDescribed && fits(table),
  );
  return own && table.rowNumbers.length > 0 ? own.adapt(table) : table;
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
    return (await parse(input, options)).map((table) => reportAsides(isPlain ? table : adapt(table, options)));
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
