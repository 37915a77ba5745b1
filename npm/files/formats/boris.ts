// BORIS's exports of aggregated and tabular events, in the layouts of versions 7 to 9.

import type { Role } from '../common/types.js';
import { isRule } from '../table/header.js';
import { constantColumn, type Table } from '../table/table.js';
import { isMissing } from '../values/numbers.js';

const ATTRIBUTE = /^(behavioral category|modifiers?( \d+)?)$/;
const ABOUT_THE_CODING =
  /^(observation (date|type|duration)|media|image|comment|fps|(total|coding) (media )?(duration|length))\b|^(description|source|time offset s|duration s)$/;

/** R writes "Start (s)" as "Start..s.". */
const plain = (name: string) =>
  name
    .toLowerCase()
    .replace(/[\W_]+/g, ' ')
    .trim();

export function isBoris({ columns }: Table): boolean {
  const names = columns.map(({ name }) => plain(name));
  const marks = names.filter((name) =>
    /^(observation id|behavior type|behavioral category|media file path|status)$/.test(name),
  );
  return names.includes('behavior') && names.includes('subject') && marks.length > 1;
}

/** Version 7 writes the observation's id and independent variables above its tabular events. */
function takePreamble(table: Table): void {
  const preamble = table.asides.filter(({ number }) => number < table.rowNumbers[0]).map(({ cells }) => cells);
  const id = preamble.find(([name]) => plain(name) === 'observation id');
  if (!id) return;
  const heading = preamble.findIndex(([name]) => plain(name) === 'variable');
  const facts = [id, ...(heading < 0 ? [] : preamble.slice(heading + 1).filter((cells) => !isRule(cells)))];
  table.columns.unshift(...facts.map(([name, value = '']) => constantColumn(table, name, value)));
  table.asides = table.asides.slice(preamble.length);
}

export function adaptBoris(table: Table): Table {
  takePreamble(table);
  const called = (pattern: RegExp) => table.columns.filter(({ name }) => pattern.test(plain(name)));
  for (const column of called(ABOUT_THE_CODING)) column.role = 'ignored';
  for (const column of called(ATTRIBUTE)) column.role = 'attribute';
  for (const column of called(/^modifier/)) column.isPartOfState = true;

  // Independent variables stand before the event's own columns, and may have the same names.
  const mark = (role: Role, pattern: RegExp) => {
    const column = called(pattern).at(-1);
    if (column) column.role = role;
    return column;
  };
  mark('recording', /^observation id$/);
  mark('action', /^behavior$/);
  const subject = mark('subject', /^subject$/);
  const start = mark('start', /^start s$/) ?? mark('start', /^time$/);
  const stop = mark('end', /^stop s$/);
  if (subject) subject.cells = subject.cells.map((cell) => (cell === 'No focal subject' ? '' : cell));

  const type = called(/^(behavior type|status)$/).findLast(({ cells }) => /^(start|stop|point|state)$/i.test(cells[0]));
  if (type) type.role = stop ? 'ignored' : 'state';
  if (type && start && stop) {
    stop.cells = stop.cells.map((cell, row) =>
      isMissing(cell) && /^point$/i.test(type.cells[row]) ? start.cells[row] : cell,
    );
  }
  return { ...table, format: 'boris' };
}
