// Raven's selection tables: its own measurements, and then the columns in which the user annotates.
import { ask } from '../common/errors.js';
import { namesFor, type ReadOptions } from '../common/options.js';
import { columnList, quote } from '../common/wording.js';
import { indicesByKey, joinColumns } from '../table/keys.js';
import { type Column, constantColumn, isEmpty, selectRows, type Table } from '../table/table.js';
import { isText } from '../values/kinds.js';
import { columnsCalled, hasColumns, markAll, markColumn, plain } from './columns.js';

const START = /^begin time s$/;
const END = /^end time s$/;
const BOOKKEEPING = /^(selection|view|channel|notes?|comments?)$|^(begin|beg|end|file offset)\b| (s|samples|frames)$/;
/** An earlier name wins. */
const ANNOTATIONS = ['annotation', 'species', 'common name', 'label', 'call type', 'type', 'class', 'tags'];

export const isRaven = (table: Table) => hasColumns(table, /^selection$/, START, END);

/** A selection has a row for each view. That of the spectrogram has all the measurements. */
function oneRowEach(table: Table): Table {
  const [views] = columnsCalled(table, /^view$/);
  const keys = joinColumns(columnsCalled(table, /^(selection|(begin|end) time s|begin (file|path))$/), '\0') ?? [];
  if (!views) return table;
  const selections = [...indicesByKey(keys.length, (row) => keys[row]).values()];
  const viewOf = (rows: number[]) => views.cells[rows.find((row) => /^spectrogram/i.test(views.cells[row])) ?? rows[0]];
  return selectRows(
    table,
    selections.flatMap((rows) => rows.filter((row) => views.cells[row] === viewOf(rows))),
  );
}

function annotationOf(table: Table): Column | undefined {
  const free = table.columns.filter((column) => !column.role && !isEmpty(column));
  const named = ANNOTATIONS.flatMap((name) => free.filter((column) => plain(column.name) === name));
  const texts = named.length > 0 ? named.slice(0, 1) : free.filter(({ cells }) => isText(cells));
  if (texts.length < 2) return texts[0];
  throw ask({
    text: `Which annotation of the selections is the action? There are ${columnList(texts)}.`,
    choices: texts.map(({ name }) => ({ label: `It is ${quote(name)}`, options: { action: name } })),
  });
}

export function adaptRaven(whole: Table, options: ReadOptions): Table {
  const table = oneRowEach(whole);
  markAll(table, 'ignored', BOOKKEEPING);
  markColumn(table, 'start', START);
  markColumn(table, 'end', END);
  if (!markColumn(table, 'recording', /^begin path$/)) markColumn(table, 'recording', /^begin file$/);
  if (namesFor('action', options).length === 0) {
    const annotation = annotationOf(table);
    if (annotation) annotation.role = 'action';
    else table.columns.push({ ...constantColumn(table, 'action', 'selection'), role: 'action' });
  }
  return { ...table, format: 'raven', shape: 'intervals' };
}
