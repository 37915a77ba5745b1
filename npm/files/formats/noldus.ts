// The event logs that Noldus's Observer XT exports: a row for each start, stop and point.
import { selectRows, type Table } from '../table/table.js';
import { hasColumns, markAll, markColumn, plain } from './columns.js';

export const isNoldus = (table: Table) =>
  hasColumns(table, /^time relative (sf|hmsf)$/, /^behaviou?r$/, /^event type$/);

export function adaptNoldus(table: Table): Table {
  // It writes every time in several ways.
  markAll(
    table,
    'ignored',
    /^(date|time|date time) (absolute|relative|dmy|mdy|ymd)\b|^duration (sf|hmsf?|f)$|^comment$/,
  );
  const logs = markAll(table, 'ignored', /^(event log|result container)$/);
  for (const column of [...logs, ...markAll(table, 'attribute', /^modifier\b/)]) column.isPartOfState = true;
  markColumn(table, 'recording', /^observation$/);
  markColumn(table, 'subject', /^subject$/);
  markColumn(table, 'action', /^behaviou?r$/);
  if (!markColumn(table, 'start', /^time relative sf$/)) markColumn(table, 'start', /^time relative hmsf$/);
  const type = markColumn(table, 'state', /^event type$/);
  if (!type) return table;
  type.cells = type.cells.map((cell) => plain(cell).replace(/^state /, ''));

  // Durations are rounded apart from the times, so the stops are more exact where they were kept.
  const rowsOf = (word: string) => [...type.cells.keys()].filter((row) => type.cells[row] === word);
  const hasStops = rowsOf('stop').length >= rowsOf('start').length;
  const duration =
    !hasStops && (markColumn(table, 'duration', /^duration sf$/) ?? markColumn(table, 'duration', /^duration hmsf$/));
  if (!duration) return { ...table, format: 'noldus', shape: 'log' };
  type.role = 'ignored';
  duration.cells = duration.cells.map((cell, row) => (type.cells[row] === 'point' ? '0' : cell));
  const kept = [...type.cells.keys()].filter((row) => type.cells[row] !== 'stop');
  return { ...selectRows(table, kept), format: 'noldus', shape: 'intervals' };
}
