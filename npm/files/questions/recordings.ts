// A reading must explain every column that parts the rows into recordings, or that looks like the person behind them.
import { comesAndGoes, restartsTime } from '../columns/compare.js';
import type { Roles } from '../columns/roles.js';
import { counted, option, quote } from '../common/wording.js';
import { isConstantWithin, joinColumns } from '../table/keys.js';
import { keyOf } from '../table/names.js';
import type { Column } from '../table/table.js';
import { isText, kindOfCells } from '../values/kinds.js';

/** What is known of each row. */
export interface Rows {
  starts: ArrayLike<number>;
  actions?: string[];
  recordings?: string[];
}

/** A file that is sorted by action starts again with each category of actions too. */
const partsRecordings = (cells: string[], { starts, actions, recordings }: Rows) =>
  restartsTime(cells, starts, recordings) && !(actions && isConstantWithin(cells, actions));

const holdsIds = ({ name, cells }: Column) =>
  isText(cells) || (kindOfCells(cells) === 'number' && /(id|no|nr|num|number|code)$/.test(keyOf(name)));

/** In a table without recordings, whether the column behaves like the cases of a process log. */
export const looksLikeCase = (column: Column, { starts, actions, recordings }: Rows) =>
  !recordings &&
  holdsIds(column) &&
  comesAndGoes(column.cells, starts) &&
  !(actions && isConstantWithin(actions, column.cells));

/** Whether the column has codes or names, one for each recording, and fewer of them than there are recordings. */
export function looksLikePerson(column: Column, recordings?: string[]): boolean {
  const { cells } = column;
  if (!recordings || !holdsIds(column) || !isConstantWithin(cells, recordings)) return false;
  const values = [...new Set(cells)].filter(Boolean);
  const areCodes = values.every((value) => /\d/.test(value));
  const areNames = values.length > 2 && !values.every((value) => /^\p{Ll}[\p{Ll} ]+$/u.test(value));
  return values.length > 1 && (areCodes || areNames) && values.length < new Set(recordings).size;
}

function accountForRestarts(roles: Roles, rows: Rows): void {
  // A lone column of text will turn out to be the action.
  const texts = roles.free.filter(({ cells }) => isText(cells));
  const candidates = roles.free.filter((one) => !(roles.lacks('action') && texts.length === 1 && texts[0] === one));
  const restarting = candidates.find(({ cells }) => partsRecordings(cells, rows));
  const column = candidates.find((one) => looksLikeCase(one, rows)) ?? restarting;
  if (!column) return;
  const finding = column === restarting ? 'Time starts again with' : 'A few rows, close in time, go with';
  throw roles.ask(column, `${finding} each value of ${quote(column.name)}. Is each a recording of its own?`, [
    ['Each is a recording', { recording: [...roles.of('recording'), column] }],
    !roles.first('action') && ['It says what happened', { action: column }],
    ['They share one timeline', { attribute: column }],
  ]);
}

/** Subjects that each start again may have been watched together, or one at a time. */
function accountForSubjects(roles: Roles, rows: Rows): void {
  const subject = roles.first('subject');
  if (!subject || rows.recordings || roles.isNamed('subject') || /^(tier|speaker|actor)/.test(roles.keyOf(subject)))
    return;
  if (!partsRecordings(subject.cells, rows)) return;
  const name = quote(subject.name);
  // Two are most often a pair.
  if (new Set(subject.cells).size === 2) {
    roles.table.warnings.push(
      `Put both of ${name} on one timeline. If they were watched apart, name that column with ${option('recording')}.`,
    );
    return;
  }
  throw roles.ask(subject, `Time starts again with each value of ${name}. Were they watched apart?`, [
    ['Apart: each is a recording', { recording: subject }],
    ['Together, on one timeline', { subject }],
  ]);
}

/** Trials on one running clock are as likely to be parts of one recording. */
function accountForTrials(roles: Roles, { starts }: Rows): void {
  const [trial, second] = roles.of('recording');
  if (!trial || second || roles.first('label') || roles.options.labels || !roles.keyOf(trial).startsWith('trial'))
    return;
  const runsOn = trial.cells.every((cell, row, cells) => cell === cells[row - 1] || !(starts[row] <= starts[row - 1]));
  if (!runsOn || isConstantWithin(trial.cells)) return;
  const count = counted(new Set(trial.cells).size, 'recording');
  throw roles.ask(
    trial,
    `Time runs on from each ${quote(trial.name)} to the next. Is this one recording, or ${count}?`,
    [
      ['One recording', { attribute: trial }],
      [count, { recording: trial }],
    ],
  );
}

/** A model that is tested on people whom it was trained on scores too well. */
function accountForPeople(roles: Roles, { recordings }: Rows): void {
  const label = roles.first('label');
  if (!(label || roles.options.labels) || !roles.lacks('group') || roles.first('subject')) return;
  const isLabelAgain = ({ cells }: Column) => label && isConstantWithin(cells, label.cells);
  const column = roles.free.find((one) => looksLikePerson(one, recordings) && !isLabelAgain(one));
  if (!column) return;
  throw roles.ask(
    column,
    `Each value of ${quote(column.name)} has several recordings. If it is the person behind them, they must be tested together, or scores come out too high. Is it?`,
    [
      ['It is the person: keep their recordings together', { group: column }],
      ['It is something else', { attribute: column }],
    ],
  );
}

/** Stops with a question if a column could change which rows, or which recordings, belong together. */
export function accountForRecordings(roles: Roles, starts: Float64Array): void {
  if (roles.areTimesStated) return;
  const rows = { starts, actions: joinColumns(roles.of('action')), recordings: roles.recordingKeys };
  if (!roles.isNamed('recording')) {
    accountForRestarts(roles, rows);
    accountForSubjects(roles, rows);
    accountForTrials(roles, rows);
  }
  accountForPeople(roles, rows);
}
