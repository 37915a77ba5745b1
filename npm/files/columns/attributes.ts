// The columns that have no other role: which are kept as attributes, and as what.

import { listed, option, quote } from '../common/wording.js';
import { ATTRIBUTE_PREFIX, kindOfName, partsOfName } from '../table/names.js';
import { type Column, isEmpty, placeOf } from '../table/table.js';
import { firstValues, isFreeText, isJson, kindOfCells, remembering } from '../values/kinds.js';
import { isMissing, isNumber, parseNumber } from '../values/numbers.js';
import type { Roles } from './roles.js';
import { decimalMarkOf } from './times.js';

export interface Attribute {
  name: string;
  valueAt(row: number): string | number | undefined;
}

/** Enough values to judge a column by. */
const SAMPLE = 5000;

/** Why a column would only mislead the rule learner, if it would. */
export function reasonToIgnore({ name, cells }: Column): string | undefined {
  const values = firstValues(cells, SAMPLE);
  const kind = kindOfCells(values);
  if (kindOfName(name) === 'remark') return 'free text';
  if (values.some(isJson)) return 'JSON';
  if (kind === 'date' || kind === 'clock') return 'times';
  const isIdName = /^(u?u?id|guid|index|idx|row|no|nr|key|unnamed)$/.test(
    partsOfName(name).words.findLast((word) => !isNumber(word)) ?? 'row',
  );
  const isCounter = values.length >= 10 && values.every((value, index) => Number(value) === Number(values[0]) + index);
  if (isCounter || (isIdName && values.length > 2 && new Set(values).size > values.length * 0.9)) return 'ids';
  return !kind && values.length > 2 && isFreeText(values) ? 'free text or ids' : undefined;
}

/** Gives each column that is left the role of attribute, or ignores it and says so. */
export function settleLeftovers(roles: Roles, reasonFor = reasonToIgnore): void {
  const notes: string[] = [];
  for (const column of roles.free) {
    const isDuration = roles.first('end') && kindOfName(column.name) === 'duration';
    const quiet = isEmpty(column) ? 'empty' : isDuration && 'the end says the same';
    const reason = quiet || reasonFor(column);
    if (reason) roles.ignore(column, reason);
    else roles.give('attribute', column);
    if (reason && !quiet) notes.push(`${quote(column.name)} (${reason})`);
  }
  if (notes.length === 0) return;
  roles.table.warnings.push(
    `Left out ${listed(notes, String, 10)}. To keep a column, name it with ${option('attributeColumn')}.`,
  );
}

/** Codes such as 007, and ids too long for a double, would change as numbers. */
const isQuantity = (cell: string) => isNumber(cell) && !/^[-+]?0\d|^\d{16,}$/.test(cell);

function valuesOf(roles: Roles, column: Column): Attribute['valueAt'] {
  const { table } = roles;
  const { cells } = column;
  const isVerbatim = column.isText || column.name.startsWith(ATTRIBUTE_PREFIX);
  const fits = remembering((cell) => isMissing(cell) || isQuantity(cell));
  const misfit = column.isText ? 0 : cells.findIndex((cell) => !fits(cell));
  if (misfit < 0 && !(isVerbatim && cells.every(isMissing))) {
    const mark = decimalMarkOf(roles, [column]);
    return (row) => (isMissing(cells[row]) ? undefined : parseNumber(cells[row], mark));
  }
  const values = isVerbatim ? [] : firstValues(cells, SAMPLE);
  if (values.filter(fits).length > values.length * 0.7) {
    const place = placeOf(table, misfit, column);
    table.warnings.push(`${place}: ${quote(cells[misfit])} is no plain number, so the whole column is kept as text.`);
  }
  const blank = isVerbatim ? -1 : cells.findIndex((cell) => cell !== '' && isMissing(cell));
  if (blank >= 0) table.warnings.push(`Read ${quote(cells[blank])} in ${quote(column.name)} as no value.`);
  return (row) => (cells[row] === '' || (!isVerbatim && isMissing(cells[row])) ? undefined : cells[row]);
}

/** The columns that a longer file might have shown to be attributes: a few values may look like ids by chance. */
export function doubtfulAttributes(roles: Roles): Attribute[] {
  if (roles.table.rowNumbers.length > SAMPLE) return [];
  const summaries = roles.summarize();
  const isDoubtful = (_: Column, index: number) => summaries[index].reason?.endsWith('ids');
  const mark = roles.options.decimalMark ?? (roles.table.separator === ';' ? 'comma' : 'point');
  return roles.table.columns.filter(isDoubtful).map(({ name, cells }) => {
    const values = cells.map((cell) => (isMissing(cell) ? undefined : cell));
    const isNumeric = values.every((cell) => cell === undefined || isQuantity(cell));
    return { name, valueAt: (row) => (isNumeric ? values[row] && parseNumber(values[row], mark) : values[row]) };
  });
}

export function readAttributes(roles: Roles): Attribute[] {
  const uses = new Map<string, number>();
  return roles.of('attribute').map((column) => {
    const name = column.name.startsWith(ATTRIBUTE_PREFIX) ? column.name.slice(ATTRIBUTE_PREFIX.length) : column.name;
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return { name: use > 1 ? `${name} (${use})` : name, valueAt: valuesOf(roles, column) };
  });
}
