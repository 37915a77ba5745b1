// Audacity's labels: start, end and text, each perhaps followed by a line of frequencies that starts with a backslash.
import { type Column, constantColumn, selectRows, type Table } from '../table/table.js';
import { kindOfCells } from '../values/kinds.js';

/** The action of a label that has no text. */
const UNNAMED = 'label';

export function isAudacity({ columns, isHeaderless }: Table): boolean {
  const [start, end, text, ...rest] = columns;
  if (!isHeaderless || !end || rest.some(({ cells }) => cells.some(Boolean))) return false;
  const starts = start.cells.slice(0, 60).filter((cell) => cell !== '\\');
  if (kindOfCells(starts) !== 'number' || kindOfCells(end.cells) !== 'number') return false;
  // Three whole numbers are as likely to be an action, a start and an end.
  return !text || !kindOfCells(text.cells) || starts.some((cell) => /[.,]/.test(cell));
}

export function adaptAudacity(whole: Table): Table {
  const [first, low, high] = whole.columns.map(({ cells }) => cells);
  const rows = [...first.keys()].filter((row) => first[row] !== '\\');
  const table = selectRows(whole, rows);
  const [start, end = start, text = constantColumn(table, '', '')] = table.columns;
  const columns: Column[] = [
    { name: 'start', role: 'start', unit: 's', cells: start.cells },
    { name: 'end', role: 'end', unit: 's', cells: end.cells },
    { name: 'text', role: 'action', cells: text.cells.map((cell) => cell || UNNAMED) },
  ];
  if (rows.length < first.length && high) {
    // A frequency of -1 was left undefined.
    const below = (cells: string[]) =>
      rows.map((row) => (first[row + 1] === '\\' && !cells[row + 1].startsWith('-') ? cells[row + 1] : ''));
    columns.push({ name: 'low frequency', role: 'attribute', cells: below(low) });
    columns.push({ name: 'high frequency', role: 'attribute', cells: below(high) });
  }
  return { ...table, format: 'audacity', columns, isHeaderless: false };
}
