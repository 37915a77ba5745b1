// ELAN's export as tab-delimited text or CSV. Its dialog chooses the columns, and any number of formats for each time.
import { invalidFile } from '../common/errors.js';
import { option, rowList } from '../common/wording.js';
import { TableBuilder } from '../table/builder.js';
import { isConstantWithin } from '../table/keys.js';
import { keyOf, kindOfName } from '../table/names.js';
import { type Column, isEmpty, type Table } from '../table/table.js';
import { parseClock } from '../values/dates.js';
import { commonest, isText } from '../values/kinds.js';
import { isMissing, parseNumber } from '../values/numbers.js';

type TimeFormat = 'clock' | 'frames' | 'seconds' | 'milliseconds';

const SAMPLE = 50;
/** "Begin Time - ss.msec", which R rewrites as "Begin.Time...ss.msec". */
const HEADER_FORMAT = /(?:\s-\s|\.{3})(hh\Wmm\Wss\W\w+|ss\.msec|msec|PAL(\W50fps)?|NTSC.*)$/i;

function formatOfCell(cell: string): TimeFormat | undefined {
  if (/^\d+:\d\d:\d\d:\d\d$/.test(cell)) return 'frames';
  if (!Number.isNaN(parseClock(cell))) return 'clock';
  return Number.isNaN(parseNumber(cell)) ? undefined : 'seconds';
}

function formatOf(column?: Column): TimeFormat | undefined {
  const cells = column?.cells.slice(0, SAMPLE) ?? [];
  const format = commonest(cells.map(formatOfCell));
  return format === 'seconds' && !column?.cells.some((cell) => /[.,]/.test(cell)) ? 'milliseconds' : format;
}

/** Whether most of the first rows pass. */
function mostly(columns: Column[], test: (...times: number[]) => boolean): boolean {
  const timeOf = (cell: string) => (cell.includes(':') ? parseClock(cell) : parseNumber(cell.replace(',', '.')));
  const rows = [...columns[0].cells.slice(0, SAMPLE).keys()];
  return rows.filter((row) => test(...columns.map(({ cells }) => timeOf(cells[row])))).length > rows.length * 0.7;
}

/** The columns of times: the begin in each format, then the end in each, then perhaps the duration. */
interface TimeBlock {
  first: number;
  after: number;
  start: Column;
  end: Column;
  hasDuration: boolean;
}

/** Milliseconds that a spreadsheet has grouped in thousands look like seconds, but add up only without their marks. */
function ungrouped(columns: Column[]): Column[] {
  if (!columns.every(({ cells }) => cells.every((cell) => /^\d{1,3}([., ]\d{3})*$/.test(cell)))) return columns;
  const plain = columns.map((column) => ({ ...column, cells: column.cells.map((cell) => cell.replace(/\D/g, '')) }));
  const [starts, ends, lengths] = plain.map(({ cells }) => cells.map(Number));
  return lengths?.every((length, row) => ends[row] - starts[row] === length) ? plain : columns;
}

function timeBlockAt(columns: Column[], first: number): TimeBlock | undefined {
  const formats = columns.slice(first, first + 5).map(formatOf);
  const period = formats.indexOf(formats[0], 1);
  if (!formats[0] || period < 0 || formats.slice(0, period).includes(undefined)) return undefined;
  const [start, end, duration] = ungrouped([0, 1, 2].flatMap((index) => columns[first + index * period] ?? []));
  const hasDuration =
    duration && mostly([start, end, duration], (from, to, length) => Math.abs(to - from - length) < 0.002);
  return { first, after: first + period * (hasDuration ? 3 : 2), start, end, hasDuration };
}

function findTimeBlock(columns: Column[]): TimeBlock | undefined {
  const blocks = [0, 1, 2].flatMap((first) => timeBlockAt(columns, first) ?? []);
  // A participant may be a number, but has one value in each tier.
  const isParticipant = ({ first, start }: TimeBlock) => first === 1 && isConstantWithin(start.cells, columns[0].cells);
  return blocks.find(({ hasDuration }) => hasDuration) ?? blocks.find((block) => !isParticipant(block)) ?? blocks[0];
}

const hasFormatsInHeader = ({ columns }: Table) => columns.filter(({ name }) => HEADER_FORMAT.test(name)).length > 1;

export function isElan(table: Table): boolean {
  if (!table.isHeaderless) return hasFormatsInHeader(table);
  const { columns, separator } = table;
  const block = findTimeBlock(columns);
  if (!block) return false;
  if (block.first === 2 && isEmpty(columns[1])) return true;
  const hasTiers = block.first > 0;
  // Lists of sound events have the same columns, with a recording where the tier would be.
  if (hasTiers && columns[0].cells.slice(0, SAMPLE).every((cell) => /\.[a-z][a-z\d]{2,3}$|[\\/]/.test(cell)))
    return false;
  if (block.after === columns.length || (hasTiers && !isText(columns[0].cells))) return false;
  return block.hasDuration || (hasTiers && separator === '\t');
}

const isFileName = (text: string) => /\.eaf$/i.test(text);

/** An export of several files names each in a column, or in a row above its annotations. */
function takeFileColumn(table: Table, candidates: Column[]): Column[] {
  const titles = table.asides.map(({ number, cells }) => ({ number, name: cells[0].replace(/^"?#|"$/g, '') }));
  table.asides = table.asides.filter(({ cells }) => !/^"?#/.test(cells[0]));
  const column = candidates.find(({ cells }) => isFileName(cells[0]));
  if (column) return [{ name: 'file', role: 'recording', cells: column.cells }];
  const files = titles.filter(({ name }) => isFileName(name));
  if (files.length === 0) return [];
  let at = 0;
  const cells = table.rowNumbers.map((number) => {
    while (files[at + 1]?.number < number) at++;
    return files[at].name;
  });
  return [{ name: 'file', role: 'recording', cells }];
}

function adaptRowPerAnnotation(table: Table): Table {
  const block = findTimeBlock(table.columns);
  if (!block) throw invalidFile('It has no begin and end times. Export it from ELAN again, with both.');
  const { first, after, start, end, hasDuration } = block;
  const [tier, participant] = table.columns.slice(0, first);
  const [annotation, ...rest] = table.columns.slice(after);
  const unit = formatOf(start) === 'milliseconds' ? 'ms' : 's';
  // A spreadsheet may have added or dropped the ".0" that tells seconds from milliseconds.
  const isDoubtful = unit === 'ms' ? !hasDuration : start.cells.every((cell) => /^\d+[.,]0$/.test(cell));
  if (isDoubtful)
    table.warnings.push(
      `Read the times as ${unit === 'ms' ? 'milli' : ''}seconds. If they are not, give ${option('timeUnit')}.`,
    );
  const isDuration = !hasDuration && !mostly([start, end], (from, to) => from <= to);
  const columns: (Column | undefined)[] = [
    tier && { name: 'tier', role: 'subject', cells: tier.cells },
    participant && { name: 'participant', role: 'attribute', cells: participant.cells },
    { name: 'start', role: 'start', unit, cells: start.cells },
    { name: isDuration ? 'duration' : 'end', role: isDuration ? 'duration' : 'end', unit, cells: end.cells },
    annotation && { name: 'annotation', role: 'action', cells: annotation.cells },
    ...takeFileColumn(table, rest),
    ...rest.filter(({ cells }) => !isFileName(cells[0])).map((column): Column => ({ ...column, role: 'ignored' })),
  ];
  return { ...table, columns: columns.filter((column) => column !== undefined), isHeaderless: false };
}

/** From hh:mm:ss:ff to hh:mm:ss.ms. */
const fromTimecode = (cell: string, framesPerSecond: number) =>
  cell.replace(/(:\d\d:\d\d):(\d\d)$/, (_, clock, frames) => clock + (frames / framesPerSecond).toFixed(3).slice(1));

/** With "separate column for each tier", there is a header in the language of ELAN's menus. */
function adaptColumnPerTier(table: Table): Table {
  const formatIn = ({ name }: Column) => HEADER_FORMAT.exec(name)?.[1].toLowerCase();
  const times = table.columns.filter(formatIn);
  const [start, second] = times.filter((column) => formatIn(column) === formatIn(times[0]));
  if (!second) throw invalidFile('It has no end times. Export it from ELAN again, with begin and end times.');
  const unit = formatIn(start) === 'msec' ? 'ms' : 's';
  if (formatIn(start)?.startsWith('pal')) {
    for (const column of [start, second])
      column.cells = column.cells.map((cell) => fromTimecode(cell, /50/.test(start.name) ? 50 : 25));
  }
  const secondRole = /^d(ur|au)/i.test(second.name) ? 'duration' : 'end';
  // ELAN starts this layout with the times. What stands before them was added: row numbers, a recording, or else the
  // tiers of the usual layout, on which somebody has put a header.
  const added = table.columns.slice(0, table.columns.indexOf(start));
  const others = table.columns.slice(added.length).filter((column) => !times.includes(column));
  const recording = added.find(({ name }) => kindOfName(name) === 'recording');
  const tier =
    table.columns.find(({ name }) => keyOf(name) === 'tier') ??
    added.find((column) => column !== recording && isText(column.cells));
  if (tier) {
    Object.assign(tier, { name: 'tier', role: 'subject' });
    for (const column of times) column.role = 'ignored';
    Object.assign(start, { role: 'start', unit });
    Object.assign(second, { role: secondRole, unit });
    return table;
  }

  const [file = recording] = takeFileColumn(table, others);
  const tiers = others.filter(({ cells }) => !isFileName(cells[0]));
  // R writes NA in place of every blank.
  const hasBlanks = tiers.some(({ cells }) => cells.includes(''));
  const hasValue = (cell: string) => (hasBlanks ? cell !== '' : !isMissing(cell));
  const builder = new TableBuilder();
  const blank: number[] = [];
  table.rowNumbers.forEach((number, row) => {
    const used = tiers.length === 1 ? tiers : tiers.filter(({ cells }) => hasValue(cells[row]));
    if (used.length === 0) blank.push(number);
    for (const { name, cells } of used) {
      builder.add([name, start.cells[row], second.cells[row], cells[row], ...(file ? [file.cells[row]] : [])], number);
    }
  });
  if (blank.length > 0) {
    throw invalidFile(`No tier has a value in ${rowList(blank)}, so the tier is unknown. Read the .eaf file instead.`);
  }
  const { columns, rowNumbers } = builder.finish('elan', [
    { name: 'tier', role: 'subject' },
    { name: start.name, role: 'start', unit },
    { name: second.name, role: secondRole, unit },
    { name: 'annotation', role: 'action' },
    ...(file ? [{ name: file.name, role: 'recording' as const }] : []),
  ]);
  return { ...table, columns, rowNumbers };
}

export function adaptElan(table: Table): Table {
  return { ...(hasFormatsInHeader(table) ? adaptColumnPerTier(table) : adaptRowPerAnnotation(table)), format: 'elan' };
}
