// BORIS's exports of aggregated and tabular events, in the layouts of versions 7 to 9.
import { isRule } from '../table/header.js';
import { joinColumns } from '../table/keys.js';
import { type Column, constantColumn, type Table } from '../table/table.js';
import { remembering } from '../values/kinds.js';
import { findDecimalMark, isMissing, parseNumber } from '../values/numbers.js';
import { tidy } from '../values/units.js';
import { columnsCalled, hasColumns, markAll, markColumn, plain } from './columns.js';

/** BORIS's own columns about the coding, which come before any independent variable of the same name. */
const ABOUT_THE_CODING =
  /^(observation (date|type|duration)|media (file|duration)|image (index|file)|comment (start|stop)|fps|(total|coding) (media )?(duration|length))\b|^(comment|description|source|time offset s|duration( s| sec| seconds)?)$/;

const OFFSET = /^time offset s$/;

export function isBoris(table: Table): boolean {
  const marks = columnsCalled(table, /^(observation id|behavior type|behavioral category|media file path|status)$/);
  return hasColumns(table, /^behavior$/, /^subject$/) && marks.length > 1;
}

/** Version 7 writes the observation's id and independent variables above its tabular events. */
function takePreamble(table: Table): void {
  const preamble = table.asides.filter(({ number }) => number < table.rowNumbers[0]).map(({ cells }) => cells);
  const id = preamble.find(([name]) => plain(name) === 'observation id');
  if (!id) return;
  const heading = preamble.findIndex(([name]) => plain(name) === 'variable');
  const facts = [id, ...(heading < 0 ? [] : preamble.slice(heading + 1).filter((cells) => !isRule(cells)))];
  table.columns.unshift(...facts.map(([name, value = '']) => constantColumn(table, name, value)));
  const offset = preamble.find(([name]) => OFFSET.test(plain(name)));
  if (offset) table.columns.push({ ...constantColumn(table, offset[0], offset[1] ?? ''), role: 'ignored' });
  table.asides = table.asides.slice(preamble.length);
}

/** Projects and older exports join an event's modifiers with bars. Newer exports have a column for each. */
function separateModifiers(table: Table): void {
  const columns = columnsCalled(table, /^modifiers?( \d+)?$/);
  const modifier = (number: number | string, cells: string[]): Column => ({
    name: `Modifier #${number}`,
    role: 'attribute',
    isPartOfState: true,
    cells,
  });
  const modifiers = columns.flatMap(({ name, cells }) => {
    const number = /\d+/.exec(name)?.[0];
    if (number) return modifier(number, cells);
    const parts = cells.map((cell) => cell.split('|'));
    const count = parts.reduce((most, { length }) => Math.max(most, length), 1);
    return Array.from({ length: count }, (_, index) =>
      modifier(
        index + 1,
        parts.map((part) => part[index]?.trim() ?? ''),
      ),
    );
  });
  table.columns = table.columns.flatMap((column) =>
    column === columns[0] ? modifiers : columns.includes(column) ? [] : column,
  );
}

const without = (placeholder: string, cells: string[]) => cells.map((cell) => (cell === placeholder ? '' : cell));

/** When one behaviour excludes another, BORIS stops the other 1 ms before. They are meant to meet. */
function closeGaps(table: Table, starts: Column, stops: Column, isStop: (row: number) => boolean): void {
  const owners = joinColumns(
    table.columns.filter(({ role }) => role === 'recording' || role === 'subject'),
    '\0',
  );
  const keyOf = (row: number, cell: string, shift = 0) =>
    `${owners?.[row]}\0${Math.round(Number(cell.replace(',', '.')) * 1000) + shift}`;
  const startsAt = new Map<string, string>();
  starts.cells.forEach((cell, row) => {
    if (/^-?[\d.,]+$/.test(cell) && (starts !== stops || !isStop(row))) startsAt.set(keyOf(row, cell), cell);
  });
  stops.cells = stops.cells.map((cell, row) => (cell && isStop(row) && startsAt.get(keyOf(row, cell, 1))) || cell);
}

/** What a project and an export have in common. */
export function adaptBorisEvents(table: Table): Table {
  separateModifiers(table);
  for (const category of markAll(table, 'attribute', /^behavioral category$/)) {
    Object.assign(category, { name: 'Behavioral category', cells: without('Not defined', category.cells) });
  }
  markColumn(table, 'recording', /^observation id$/);
  markColumn(table, 'action', /^behavior$/);
  const subject = markColumn(table, 'subject', /^subject$/);
  if (subject) subject.cells = without('No focal subject', subject.cells);

  const inSeconds = (name: string) => new RegExp(`^${name}( time)?( s| secs?| seconds)?$`);
  const type = columnsCalled(table, /^(behavior type|status)$/).findLast(({ cells }) =>
    /^(start|stop|point|state)$/i.test(cells[0]),
  );
  const isLog = type?.cells.some((cell) => /^(start|stop)$/i.test(cell));
  const stop = isLog ? undefined : markColumn(table, 'end', inSeconds('(stop|end)'));
  if (type) type.role = isLog ? 'state' : 'ignored';
  // States with no column that ends them have been edited, and are left to the questions that any table gets.
  const isEdited = !isLog && !stop && type?.cells.some((cell) => /^state$/i.test(cell));
  if (isEdited) for (const column of columnsCalled(table, /^duration\b/)) column.role = undefined;
  const start = isEdited ? undefined : markColumn(table, 'start', stop ? inSeconds('start') : /^(time|start s)$/);
  if (start && stop) {
    const isPoint = (row: number) => /^point$/i.test(type?.cells[row] ?? '');
    stop.cells = stop.cells.map((cell, row) => (isMissing(cell) && isPoint(row) ? start.cells[row] : cell));
    closeGaps(table, start, stop, (row) => stop.cells[row] !== start.cells[row]);
  } else if (start && type) {
    closeGaps(table, start, start, (row) => /^stop$/i.test(type.cells[row]));
  }
  return { ...table, format: 'boris' };
}

/** Files in one player follow one another, and the players run side by side. */
export const lengthOfMedia = (players: number[][]) =>
  tidy(Math.max(0, ...players.map((lengths) => lengths.reduce((sum, length) => sum + length, 0))));

/**
 * An observation lasts as long as its media, from the time offset. A total is only from the first to the last event in
 * live observations and since version 8, so it counts where it says more than the events do.
 */
function markObserved(table: Table): void {
  const own = (pattern: RegExp) => columnsCalled(table, pattern).find(({ role }) => role === 'ignored');
  const [media, total, offset, rate] = [
    /^media duration/,
    /^(total (media )?(duration|length)|(observation|coding) duration)( s)?$/,
    OFFSET,
    /^fps/,
  ].map(own);
  const column = media ?? total;
  const [ids, starts, ends] = ['recording', 'start', 'end'].map(
    (role) => table.columns.find((one) => one.role === role)?.cells,
  );
  if (!column || !starts) return;
  const found = findDecimalMark([starts, ends ?? []], table.separator);
  const numberOf = (cell = '') => parseNumber(cell, found === 'comma' ? found : 'point');
  // A spreadsheet takes a list for text, and leaves its decimal points alone.
  const lengthOf = remembering((cell) =>
    /[;|]/.test(cell)
      ? lengthOfMedia(cell.split('|').map((player) => player.split(';').map((one) => Number(one.replace(',', '.')))))
      : numberOf(cell),
  );
  const lasts = new Map<string | undefined, number>();
  (ends ?? starts).forEach((cell, row) => {
    lasts.set(ids?.[row], Math.max(lasts.get(ids?.[row]) ?? 0, numberOf(cell) || 0));
  });
  const isFilmed = (row: number) => !media && numberOf(rate?.cells[row]) >= 0;
  const cells = starts.map((_, row) => {
    const stated = numberOf(total?.cells[row]);
    const saysMore = isFilmed(row) || stated > (lasts.get(ids?.[row]) ?? 0);
    return String(lengthOf(media?.cells[row] ?? '') || (saysMore && stated) || '');
  });
  if (!cells.some(Boolean)) return;
  Object.assign(column, { role: 'observedDuration', unit: 's', cells });
  if (offset) {
    Object.assign(offset, {
      role: 'observedStart',
      unit: 's',
      cells: offset.cells.map((cell) => String(numberOf(cell) || 0)),
    });
  }
}

export function adaptBoris(table: Table): Table {
  const own = columnsCalled(table, ABOUT_THE_CODING);
  const isRepeat = (column: Column) => own.find(({ name }) => plain(name) === plain(column.name)) !== column;
  for (const column of own) if (!isRepeat(column) || /^(comment|duration)/i.test(column.name)) column.role = 'ignored';
  takePreamble(table);
  const adapted = adaptBorisEvents(table);
  markObserved(adapted);
  return adapted;
}
