// Runs of the OPPORTUNITY data set (Roggen et al. 2010): 250 numbers a sample, milliseconds first and label tracks last.
import { invalidFile } from '../common/errors.js';
import type { Input } from '../common/source.js';
import type { Role } from '../common/types.js';
import { quote } from '../common/wording.js';
import { TableBuilder } from '../table/builder.js';
import { constantColumn, type Table } from '../table/table.js';

const WIDTH = 250;

const numbered = (first: number, names: string) =>
  new Map(names.split(',').flatMap((name, index) => (name ? [[first + index, name] as const] : [])));
const ARM = 'unlock,stir,lock,close,reach,open,sip,clean,bite,cut,spread,release,move';

/** The activity, and the 4 + 13 + 13 actions that Liu et al. use. Columns count from 1. */
const TRACKS: { name: string; role: Role; column: number; legend: Map<number, string> }[] = [
  { name: 'Locomotion', role: 'action', column: 244, legend: numbered(1, 'Stand,Walk,,Sit,Lie') },
  {
    name: 'HL_Activity',
    role: 'label',
    column: 245,
    legend: numbered(101, 'Relaxing,Coffee time,Early morning,Cleanup,Sandwich time'),
  },
  { name: 'Left arm', role: 'action', column: 246, legend: numbered(201, ARM) },
  { name: 'Right arm', role: 'action', column: 248, legend: numbered(401, ARM) },
];

const fieldsOf = (line: string) => line.trim().split(/\s+/);

export function isOpportunity(head: string): boolean {
  const fields = fieldsOf(head.trimStart().split(/[\r\n]/, 1)[0]);
  return fields.length === WIDTH && fields.every((field) => /^(-?[\d.]+|NaN)$/.test(field));
}

export async function readOpportunity(input: Input): Promise<Table> {
  const builder = new TableBuilder();
  await input.forEachLine((line, number) => {
    if (line.trim() === '') return;
    const fields = fieldsOf(line);
    if (fields.length !== WIDTH) {
      throw invalidFile(
        `Row ${number} has ${fields.length} columns, where OPPORTUNITY has ${WIDTH}. The file may have been cut short.`,
      );
    }
    const names = TRACKS.map(({ column, legend }) => {
      const code = fields[column - 1];
      const name = Number(code) === 0 ? '' : legend.get(Number(code));
      if (name !== undefined) return name;
      throw invalidFile(
        `Row ${number}, column ${column}: ${quote(code)} is not in OPPORTUNITY's legend. Use the original file.`,
      );
    });
    builder.add([fields[0], ...names], number);
  });
  const heads = TRACKS.map(({ name, role }) => ({ name, role }));
  const table = builder.finish('opportunity', [{ name: 'time', role: 'start', unit: 'ms' }, ...heads]);
  const subject = /(?:^|[\\/])(S\d+)[-_][^\\/]*$/i.exec(input.name ?? '')?.[1];
  if (subject) table.columns.push({ ...constantColumn(table, 'subject', subject.toUpperCase()), role: 'group' });
  return { ...table, shape: 'samples' };
}
