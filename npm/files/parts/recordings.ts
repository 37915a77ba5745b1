// The recording, label and group of each row.
import type { RecordingInfo } from '../../data/types.js';
import type { Roles } from '../columns/roles.js';
import { option, quote } from '../common/wording.js';
import { firstDisagreement, joinColumns } from '../table/keys.js';
import { cellError } from '../table/table.js';

/** Each row's recording, if a column says. */
export function recordingNames(roles: Roles): string[] | undefined {
  // A person's name reads best before the number of their trial.
  const subject = roles.first('subject');
  const columns = roles
    .of('recording')
    .toSorted((a, b) => (roles.isNamed('recording') ? 0 : Number(b === subject) - Number(a === subject)));
  const names = joinColumns(columns);
  const blank = names?.indexOf('') ?? -1;
  if (blank < 0) return names;
  throw cellError(roles.table, blank, columns[0], "it is empty. Give every row its recording's name.");
}

/** By name; that of rows without a recording is ''. A label or group may be written in any of a recording's rows. */
export function describeRecordings(roles: Roles, names: readonly string[] | undefined): Map<string, RecordingInfo> {
  const { table } = roles;
  const recordings = new Map<string, RecordingInfo>();
  for (const role of ['label', 'group'] as const) {
    const column = roles.first(role);
    if (!column) continue;
    const { cells } = column;
    const row = firstDisagreement(cells, names);
    if (row >= 0) {
      const earlier = cells.findIndex((cell, at) => cell !== '' && names?.[at] === names?.[row]);
      const whole = names ? `recording ${quote(names[row])}` : 'the file, which is one recording,';
      throw cellError(
        table,
        row,
        column,
        `${quote(cells[row])} differs from ${quote(cells[earlier])} in row ${table.rowNumbers[earlier]}, but ${whole} ` +
          `has one ${role}. Correct it, part the recordings with ${option('recording')}, or name this column with ${option('attributeColumn')}.`,
      );
    }
    cells.forEach((cell, at) => {
      const recording = names?.[at] ?? '';
      if (cell === '' || (at > 0 && cell === cells[at - 1] && recording === (names?.[at - 1] ?? ''))) return;
      recordings.set(recording, { ...recordings.get(recording), recording, [role]: cell });
    });
  }
  return recordings;
}
