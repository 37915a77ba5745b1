// Text with any of the usual separators.
import Papa from 'papaparse';
import { yieldIfDue } from '../../runtime/job.js';
import { invalidFile } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import type { ReadOptions } from '../common/options.js';
import { filled, findLayout, HEAD_ROWS, type Layout, likeliest } from '../table/header.js';
import { SheetReader } from '../table/sheet.js';
import type { Table } from '../table/table.js';

/** Of two that fit equally, the earlier is less likely to be part of a value. */
const SEPARATORS = ['\t', ';', '|', ','];
const HEAD_SIZE = 2 ** 18;
const CHUNK_SIZE = 2 ** 17;

interface Dialect {
  delimiter: string;
  /** Papa's name for taking quotes as ordinary characters. */
  fastMode: boolean;
  /** The first rows. */
  head: string[][];
  layout: Layout;
}

/**
 * ELAN, Audacity and many scripts write tabs and leave quotes as they were typed. That shows where a cell opens a quote
 * and does not end by closing it, or only after taking in both tabs and lines.
 */
const hasTypedQuotes = (text: string) =>
  /(?:^|\t)"(?!(?:(?:[^"\t]|""){0,9999}|(?:[^"\n]|""){0,9999})" *(?:\t|$))/m.test(text);

function tryDialect(text: string, delimiter: string, options: ReadOptions): Dialect {
  const fastMode = delimiter === '\t' && hasTypedQuotes(text);
  const config = { delimiter, newline: '\n', preview: HEAD_ROWS, fastMode } as const;
  const head = Papa.parse<string[]>(text.slice(0, HEAD_SIZE), config).data;
  return { delimiter, fastMode, head, layout: findLayout(head, options) };
}

/** Papa's own guess goes by the first rows, which may be prose; this one goes by which separator yields a table. */
function findDialect(text: string, options: ReadOptions): Dialect | undefined {
  const head = text.slice(0, HEAD_SIZE);
  const dialects = SEPARATORS.filter((mark) => head.includes(mark)).map((mark) => tryDialect(text, mark, options));
  if (dialects.length === 0) return undefined;
  const dialect = likeliest(dialects);
  return dialect.layout.evidence.some(Boolean) ? dialect : undefined;
}

const unquote = (cell: string) => (/^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell);

const openQuote = (row: number) =>
  invalidFile(
    `Row ${row} has a quotation mark that opens a value and does not close it. Remove it, or put the whole value in ` +
      'quotes and double those inside it. If this is the last row, the file may have been cut short.',
  );

async function parse(text: string, { delimiter, fastMode, layout }: Dialect, signal?: AbortSignal): Promise<Table> {
  const reader = new SheetReader(layout);
  const paused: Papa.Parser[] = [];
  let chunksInRow = 0;
  const chunk = ({ data, errors }: Papa.ParseResult<string[]>, parser: Papa.Parser) => {
    // A row that runs on into the next chunk is parsed again there, so its errors do not count yet.
    const error = errors.find(({ row = 0 }) => row < data.length && reader.rowCount + row >= layout.top);
    if (error) throw openQuote(reader.rowCount + (error.row ?? 0) + 1);
    chunksInRow = data.length > 0 ? 0 : chunksInRow + 1;
    if (chunksInRow * CHUNK_SIZE > LIMITS.line) throw openQuote(reader.rowCount + 1);
    for (const row of data) reader.add(fastMode ? row.map(unquote) : row);
    parser.pause();
    paused.push(parser);
  };

  Papa.parse<string[]>(text, { delimiter, newline: '\n', fastMode, chunkSize: CHUNK_SIZE, chunk } as Papa.ParseConfig);
  while (paused.length > 0) {
    await yieldIfDue();
    signal?.throwIfAborted();
    paused.pop()?.resume();
  }
  return { ...reader.finish('csv'), separator: delimiter };
}

/** Whether runs of tabs only line the columns up: all rows then have as many values as the header, but more cells. */
function isLinedUp({ delimiter, head, layout }: Dialect): boolean {
  const [header, ...rows] = head.slice(layout.top).filter((row) => filled(row).length > 1);
  return (
    delimiter === '\t' &&
    layout.hasHeader &&
    rows.some((row) => filled(row.slice(header.length)).length > 0) &&
    rows.every((row) => filled(row).length === filled(header).length)
  );
}

/** Some loggers part their values with commas, and end each row with a semicolon. */
const withoutRowMarks = (text: string) =>
  /^([^;\n]+,[^;\n]+; *\n){2}/.test(text.slice(0, HEAD_SIZE)) ? text.replace(/; *$/gm, '') : text;

export function readCsv(written: string, options: ReadOptions): Promise<Table> {
  if (/^\s*(```|\/\/|#).*\n\s*(\[\s*)?\{\s*"/.test(written.slice(0, HEAD_SIZE)))
    throw invalidFile('It is JSON under a comment or a code fence. Remove the lines that are not JSON.');
  const text = withoutRowMarks(written);
  const dialect = findDialect(text, options);
  if (dialect && !isLinedUp(dialect)) return parse(text, dialect, options.signal);
  const [delimiter, gaps] = dialect ? ['\t', /\t[ \t]*/g] : [' ', /[ \t]+/g];
  const packed = text.replace(gaps, delimiter).replace(/^[ \t]|[ \t]$/gm, '');
  return parse(packed, tryDialect(packed, delimiter, options), options.signal);
}
