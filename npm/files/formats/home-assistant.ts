// Home Assistant's history as the CSV that its History panel downloads.
import type { Table } from '../table/table.js';
import { columnsCalled, hasColumns, markAll } from './columns.js';

export const isHomeAssistant = (table: Table) => hasColumns(table, /^entity id$/, /^state$/, /^last changed$/);

export function adaptHomeAssistant(table: Table): Table {
  markAll(table, 'ignored', /^last (updated|reported)$/);
  markAll(table, 'action', /^entity id$/);
  markAll(table, 'state', /^state$/);
  columnsCalled(table, /^last changed$/)[0].role = 'start';
  return { ...table, format: 'homeassistant', shape: 'log' };
}
