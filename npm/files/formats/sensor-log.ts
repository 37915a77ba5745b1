// The logs of smart homes mix switches with measurements. `read` takes the former, and `readSeries` the latter.
import { counted } from '../common/wording.js';
import { selectRows, type Table } from '../table/table.js';
import { isNumber } from '../values/numbers.js';
import { adaptHomeAssistant, isHomeAssistant } from './home-assistant.js';

/** The rows of such a log that hold numbers. Any other table is returned as it is. */
export function measurementsOf(table: Table): Table {
  const log = isHomeAssistant(table) ? adaptHomeAssistant(table) : table;
  if (log.format !== 'homeassistant' && log.format !== 'casas') return table;
  const [times, sensors, states] = ['start', 'action', 'state'].map(
    (role) => log.columns.find((column) => column.role === role)?.cells ?? [],
  );
  const rows = [...states.keys()].filter((row) => isNumber(states[row]));
  const others = states.length - rows.length;
  const columns = [
    { name: 'time', cells: times },
    { name: 'sensor', cells: sensors },
    { name: 'value', cells: states },
  ];
  const warnings = others > 0 ? [`Left out ${counted(others, 'row')} whose state is no number.`] : [];
  return selectRows({ ...log, columns, warnings, shape: undefined }, rows);
}
