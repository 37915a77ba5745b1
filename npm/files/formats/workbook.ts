// The cells of an Excel workbook (ECMA-376) as text, a row at a time. Loaded only when one is read.
import { unzipSync } from 'fflate';
import { invalidFile } from '../common/errors.js';
import { checkLimit } from '../common/limits.js';
import { dateText } from '../values/dates.js';
import { DAY, TO_SECONDS } from '../values/units.js';
import { type XmlVisitor, xmlParser } from './xml.js';

const PIECE_SIZE = 2 ** 16;
/** How much later a workbook that counts from 1904 starts. */
const DAYS_TO_1904 = 1462;
/** A time of fewer days is a length, or a time of day. */
const FIRST_DATE = 366;
const LAST_DATE = 2_958_466;
/** The ranges of built-in number formats that show dates or times, East Asian and Thai ones included. */
const TIME_FORMATS = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
];

export interface Sheet {
  name: string;
  isHidden: boolean;
  /** Empty rows too, so that they can be counted. Nothing is unpacked until the first is asked for. */
  rows: Generator<string[]>;
}

const notAWorkbook = (problem: string) =>
  invalidFile(`It is no Excel workbook, or a damaged one (${problem}). Save it again as .xlsx or CSV.`);

/** Parses one file of the archive, if it is there, and pauses after each piece. */
function* parseInPieces(archive: Uint8Array, path: string, visitor: XmlVisitor): Generator<void> {
  const bytes = unzip(archive, ({ name }) => name === path)[path];
  if (!bytes) return;
  const parser = xmlParser(visitor, () => `Its part ${path}`);
  const decoder = new TextDecoder();
  for (let at = 0; at < bytes.length; at += PIECE_SIZE) {
    parser.write(decoder.decode(bytes.subarray(at, at + PIECE_SIZE), { stream: true }));
    yield;
  }
  parser.close();
}

const parse = (archive: Uint8Array, path: string, visitor: XmlVisitor) => [...parseInPieces(archive, path, visitor)];

function unzip(archive: Uint8Array, filter: (file: { name: string; originalSize: number }) => boolean) {
  try {
    return unzipSync(archive, { filter });
  } catch (error) {
    throw notAWorkbook((error as Error).message);
  }
}

/** Gathers the text of a cell or of a shared string, without its formula and its guide to pronunciation. */
class TextGatherer {
  #text = '';
  #isWanted = false;
  #isPhonetic = false;

  open(name: string): void {
    this.#isPhonetic ||= name === 'rPh';
    this.#isWanted = (name === 'v' || name === 't') && !this.#isPhonetic;
  }

  add = (piece: string): void => {
    if (this.#isWanted) this.#text += piece;
  };

  close(name: string): void {
    this.#isWanted = false;
    if (name === 'rPh') this.#isPhonetic = false;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text;
  }
}

/** Undoes escapes such as _x000D_. Joining also makes a copy, where a slice would keep its whole piece of XML alive. */
const unescaped = (text: string) =>
  ` ${text}`.slice(1).replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

function sharedStrings(archive: Uint8Array, path: string): string[] {
  const strings: string[] = [];
  const text = new TextGatherer();
  parse(archive, path, {
    open: (name) => text.open(name),
    text: text.add,
    close: (name) => (name === 'si' ? strings.push(unescaped(text.take())) : text.close(name)),
  });
  return strings;
}

/** For each style of cells, whether it shows a number as a date or time. */
function timeStyles(archive: Uint8Array, path: string): boolean[] {
  const codes = new Map<number, string>();
  const formats: number[] = [];
  let isOfCells = false;
  parse(archive, path, {
    open(name, { numFmtId, formatCode = '' }) {
      if (name === 'numFmt' && formats.length === 0) codes.set(Number(numFmtId), formatCode);
      else if (name === 'xf' && isOfCells) formats.push(Number(numFmtId));
      isOfCells ||= name === 'cellXfs';
    },
    close(name) {
      isOfCells &&= name !== 'cellXfs';
    },
  });
  return formats.map((id) => {
    // Literal text, colours and conditions may hold any letter.
    const code = codes.get(id)?.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|General|Standard/gi, '');
    return code === undefined ? TIME_FORMATS.some(([first, last]) => id >= first && id <= last) : /[ymdhs]/i.test(code);
  });
}

interface Conventions {
  strings: string[];
  isTimeStyle: boolean[];
  extraDays: number;
}

function timeText(days: number, extraDays: number): string {
  if (days >= FIRST_DATE) return dateText(TO_SECONDS.excel(days + extraDays));
  const milliseconds = Math.round(Math.abs(days) * DAY * 1e3);
  return `${days < 0 ? '-' : ''}${Math.floor(milliseconds / 3.6e6)}${new Date(milliseconds).toISOString().slice(13, -1)}`;
}

/** From an address such as AB12, counting from 0. */
function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) > 64; at++) column = column * 26 + address.charCodeAt(at) - 64;
  return column - 1;
}

function* rowsOf(
  archive: Uint8Array,
  path: string,
  { strings, isTimeStyle, extraDays }: Conventions,
): Generator<string[]> {
  const text = new TextGatherer();
  /** A cell stays a number until the rows around it have shown whether its column holds times. */
  const parsed: { number: number; cells: (string | number)[] }[] = [];
  const holds: ('dates' | 'lengths' | undefined)[] = [];
  let row: (typeof parsed)[0] = { number: 0, cells: [] };
  let [column, type, style] = [0, 'n', 0];

  function cellOf(raw: string): string | number {
    if (type === 's') return strings[Number(raw)] ?? '';
    if (type === 'b') return String(raw === '1');
    const number = type === 'n' ? Number(raw) : Number.NaN;
    if (Number.isNaN(number)) return unescaped(raw);
    if (!isTimeStyle[style] || Math.abs(number) >= LAST_DATE) return number;
    holds[column] = number < FIRST_DATE ? 'lengths' : 'dates';
    return timeText(number, extraDays);
  }

  /** A cell that has lost its format among times is still a number of days. */
  function textOf(cell: string | number = '', index: number): string {
    if (typeof cell === 'string') return cell;
    const isTime =
      holds[index] === 'dates' ? cell >= FIRST_DATE && cell < LAST_DATE : holds[index] && Math.abs(cell) < 1;
    return isTime ? timeText(cell, extraDays) : String(cell);
  }

  const pieces = parseInPieces(archive, path, {
    open(name, { r, t = 'n', s }) {
      if (name === 'c') [column, type, style] = [r ? columnOf(r) : column + 1, t, Number(s ?? 0)];
      else if (name === 'row') [row, column] = [{ number: Number(r ?? row.number + 1), cells: [] }, -1];
      else text.open(name);
    },
    text: text.add,
    close(name) {
      text.close(name);
      const raw = name === 'c' ? text.take() : '';
      if (raw !== '') {
        checkLimit('columns', column + 1);
        row.cells[column] = cellOf(raw);
      } else if (name === 'row' && row.cells.length > 0) {
        checkLimit('rows', row.number);
        parsed.push(row);
      }
    },
  });
  let count = 0;
  for (const _ of pieces) {
    for (const { number, cells } of parsed.splice(0)) {
      while (++count < number) yield [];
      yield Array.from(cells, textOf);
    }
  }
}

export function sheetsOf(archive: Uint8Array): Sheet[] {
  let size = 0;
  unzip(archive, ({ name, originalSize }) => {
    if (/(worksheets\/[^/]*|sharedStrings|styles|workbook)\.xml/i.test(name)) size += originalSize;
    return false;
  });
  checkLimit('workbook', size, 'bytes once it is unpacked');

  // Each part is listed by its id, and by its kind for those of which there is one.
  const paths = new Map<string | undefined, string>();
  parse(archive, 'xl/_rels/workbook.xml.rels', {
    open(_, { Id, Type = '', Target = '' }) {
      const path = Target.startsWith('/') ? Target.slice(1) : `xl/${Target}`;
      paths.set(Id, path).set(`/${Type.split('/').at(-1)}`, path);
    },
  });
  const conventions: Conventions = {
    strings: sharedStrings(archive, paths.get('/sharedStrings') ?? ''),
    isTimeStyle: timeStyles(archive, paths.get('/styles') ?? ''),
    extraDays: 0,
  };
  const sheets: Sheet[] = [];
  parse(archive, 'xl/workbook.xml', {
    open(element, { name = '', state = 'visible', date1904, ...rest }) {
      if (date1904 === '1' || date1904 === 'true') conventions.extraDays = DAYS_TO_1904;
      if (element !== 'sheet') return;
      const id = Object.entries(rest).find(([key]) => key.endsWith(':id'))?.[1];
      sheets.push({ name, isHidden: state !== 'visible', rows: rowsOf(archive, paths.get(id) ?? '', conventions) });
    },
  });
  if (sheets.length === 0) throw notAWorkbook('it lists no sheets');
  return sheets;
}
