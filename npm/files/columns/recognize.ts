// Finds roles for the columns by their usual names, and failing that by what they hold.
import { invalidFile } from '../common/errors.js';
import { roleOptions } from '../common/options.js';
import { columnList, option, quote } from '../common/wording.js';
import { isConstantWithin, joinColumns } from '../table/keys.js';
import { kindOfName, NAMES } from '../table/names.js';
import { type Column, isEmpty } from '../table/table.js';
import { isDate } from '../values/dates.js';
import { firstValues, isText, kindOfCells, remembering, switchCalled, truthOf } from '../values/kinds.js';
import type { Roles } from './roles.js';

const kindOf = ({ cells }: Column) => kindOfCells(cells);

export function missingColumn({ table }: Roles, role: 'action' | 'start') {
  const columns = table.isHeaderless
    ? `It has no header: add one, or give the column's position to ${option(roleOptions[role])}.`
    : `Name one of ${columnList(table.columns)} with ${option(roleOptions[role])}.`;
  return invalidFile(`No column was recognised as the ${role}${role === 'start' ? ' time' : ''}. ${columns}`);
}

function checkUnique({ table }: Roles, column?: Column): void {
  const twin = table.columns.find((other) => other !== column && other.name === column?.name);
  if (!twin?.cells.some((cell, row) => cell !== column?.cells[row])) return;
  throw invalidFile(`Two columns are called ${quote(twin.name)}. Rename one, or name the right one by its position.`);
}

/** Columns whose names mean nothing here are taken for times only where there is no choice. */
function guessTimes(roles: Roles): void {
  const timed = roles.free.filter(kindOf);
  const hasDate = timed.length > 1 && kindOf(timed[0]) === 'date' && kindOf(timed[1]) === 'clock';
  const [start, end, ...rest] = timed.slice(hasDate ? 1 : 0);
  const isPair = end && kindOf(end) === kindOf(start) && rest.length === 0;
  const isAlone =
    start &&
    (kindOf(start) !== 'number'
      ? !timed.slice(hasDate ? 2 : 1).some((other) => kindOf(other) !== 'number')
      : !end && roles.table.isHeaderless);
  if ((!isPair && !isAlone) || timed.some(({ name }) => /^(end|duration)/.test(kindOfName(name) ?? ''))) return;
  if (hasDate) roles.offer('date', timed[0]);
  roles.offer('start', start);
  if (isPair) roles.offer('end', end);
  const taken = isPair
    ? `${quote(start.name)} and ${quote(end.name)} for the start and end`
    : `${quote(start.name)} for the time`;
  roles.table.warnings.push(`Took ${taken}. If that is wrong, give ${option('start')}.`);
}

/** Finds the start, if there is one, and the end, duration and dates that go with it. */
export function recognizeTimes(roles: Roles): void {
  // A format that states the start states the rest too.
  if (roles.first('start')?.role === 'start') return;
  const timed = (...kinds: Parameters<Roles['called']>) => roles.called(...kinds).filter(kindOf);
  const dated = (kind: 'date' | 'endDate') => roles.called(kind).find((column) => kindOf(column) === 'date');
  const lacksEnd = () => roles.lacks('end') && !roles.first('duration');
  roles.offer('start', roles.called('start')[0] ?? timed('time')[0]);
  const [from] = timed('from');
  const to = timed('to').find((column) => column !== from);
  if (roles.lacks('start') && from && to) roles.give('start', from);
  roles.offer('start', dated('date'));
  if (roles.lacks('start')) guessTimes(roles);

  const start = roles.first('start');
  if (!start) return;
  if (lacksEnd()) roles.give('end', roles.called('end')[0] ?? (kindOfName(start.name) === 'from' ? to : undefined));
  if (lacksEnd() && kindOf(start) === 'date') roles.give('end', dated('endDate'));
  if (lacksEnd())
    roles.offer(
      'duration',
      roles.called('duration').find((column) => kindOf(column) || roles.keyOf(column) === 'duration'),
    );
  if (kindOf(start) === 'clock' && roles.lacks('date')) {
    // Beside a clock time, numbers such as 20240131 are dates too.
    const days = (kind: 'date' | 'endDate') =>
      dated(kind) ?? roles.called(kind).find(({ cells }) => firstValues(cells).every(isDate));
    roles.give('date', days('date'));
    if (roles.first('date')) roles.give('date', days('endDate'));
  }
  for (const role of ['start', 'end'] as const) if (!roles.isNamed(role)) checkUnique(roles, roles.first(role));
}

/** Whether the column mostly says on and off. Ones and zeros count only under a name such as "state". */
function isSwitch(roles: Roles, column: Column): boolean {
  const hasName = NAMES.state.includes(roles.keyOf(column));
  const isTruth = hasName && column.cells.every(remembering((cell) => cell === '' || truthOf(cell) !== undefined));
  if (!hasName && !column.cells.slice(0, 100).some(switchCalled)) return false;
  const switches = column.cells.map(remembering(isTruth ? truthOf : switchCalled)).filter(Boolean);
  return switches.includes('on') && switches.includes('off') && switches.length * 2 >= column.cells.length;
}

function recognizeState(roles: Roles): void {
  const mayBeLog = (roles.statedShape ?? 'log') === 'log' && !roles.first('end') && !roles.first('duration');
  if (!mayBeLog || !roles.lacks('state')) return;
  const state = roles.free.find((column) => isSwitch(roles, column));
  const others = roles.free.filter((column) => column !== state && isText(column.cells));
  const hasAction = roles.first('action') || roles.called('action', 'vagueAction').some((column) => column !== state);
  // "open" and "close" in a column called "action" are actions, unless another column clearly names what they switch.
  const isUnclaimed = state && kindOfName(state.name) !== 'action';
  if (hasAction || (isUnclaimed && others.some(({ cells }) => !switchCalled(cells.find(Boolean) ?? ''))))
    roles.give('state', state);
}

const recordingKeys = (roles: Roles) => joinColumns(roles.of('recording'));

function recognizeAction(roles: Roles): void {
  const keys = recordingKeys(roles);
  const isUniqueId = (column: Column) =>
    /(id|no|nr|num|number)$/.test(roles.keyOf(column)) && new Set(column.cells).size === column.cells.length;
  const isLabel = (column: Column) => NAMES.label.includes(roles.keyOf(column)) && isConstantWithin(column.cells, keys);
  const candidates = roles.called('action', 'vagueAction');
  const blank = roles.free.find((column) => roles.keyOf(column) === 'action' && isEmpty(column));
  const isBetter = (column: Column) => !isLabel(column) && !isUniqueId(column);
  // A label that never changes in a recording is the action only if no other column could say what happened.
  const couldSay = ({ name, cells }: Column) =>
    !kindOfName(name) && (isText(cells) || firstValues(cells).every(truthOf)) && !isConstantWithin(cells, keys);
  const lastResort = () => candidates.find((column) => !isLabel(column) || !roles.free.some(couldSay));
  roles.offer('action', blank ?? candidates.find(isBetter) ?? lastResort());
  if (!roles.isNamed('action')) checkUnique(roles, roles.first('action'));
}

/** People whose rows are never mixed on one timeline. */
const isEntity = (roles: Roles, column: Column) => /^(participant|patient|user)/.test(roles.keyOf(column));

function recognizeRecording(roles: Roles): void {
  const actions = joinColumns(roles.of('action'));
  const [label] = [...roles.of('label'), ...roles.called('label')];
  const explainsLabel = (keys?: string[]) =>
    label && !isConstantWithin(label.cells, recordingKeys(roles)) && isConstantWithin(label.cells, keys);
  if (roles.lacks('recording')) {
    const subjects = roles.called('subject').filter((column) => isEntity(roles, column) || explainsLabel(column.cells));
    // An id that always comes with the same action is the row's, or the action's.
    const isRecording = ({ cells }: Column) =>
      actions ? !isConstantWithin(actions, cells) : new Set(cells).size * 2 <= cells.length;
    const hasDates = roles.first('date') || kindOfCells(roles.first('start')?.cells ?? []) === 'date';
    const vague = roles.called('vagueRecording').filter(({ name }) => !hasDates || kindOfName(name) !== 'date');
    roles.give('recording', [...vague, ...subjects].find(isRecording));
    return;
  }

  // Trial 1 of one person is not trial 1 of the next.
  const [recording] = roles.of('recording');
  const [subject] = roles.called('subject');
  if (!recording || !subject || recording.role || roles.isNamed('recording') || roles.isNamed('subject')) return;
  if (isConstantWithin(subject.cells, recording.cells)) return;
  const isCounter =
    /^(trial|run)/.test(roles.keyOf(recording)) || (isEntity(roles, subject) && /\d/.test(subject.cells[0]));
  if (!isCounter && !explainsLabel(joinColumns([subject, recording]))) return;
  roles.give('subject', subject);
  roles.give('recording', subject);
  roles.table.warnings.push(
    `Each ${quote(subject.name)} has recordings of their own. If they share each ${quote(recording.name)}, name that ` +
      `with ${option('recording')}.`,
  );
}

function recognizeLabel(roles: Roles): void {
  const keys = recordingKeys(roles);
  const isConstant = ({ cells }: Column) => isConstantWithin(cells, keys);
  // Under the plainest names, a second value in a recording is a mistake, which is reported later.
  const isPlain = (column: Column) => keys !== undefined && /^(label|class)$/.test(roles.keyOf(column));
  roles.offer(
    'label',
    roles.called('label').find((column) => isPlain(column) || isConstant(column)),
  );
  roles.offer('group', roles.called('group').find(isConstant));
}

/** Finds every role but the times. The action may still be missing afterwards. */
export function recognizeRest(roles: Roles): void {
  roles.offer('recording', roles.called('recording')[0]);
  recognizeState(roles);
  recognizeAction(roles);
  recognizeRecording(roles);
  roles.offer('subject', roles.called('subject')[0]);
  recognizeLabel(roles);
}

/** Takes the only column of text for the action, if none was found by its name. */
export function requireAction(roles: Roles): void {
  if (roles.first('action') || isTier(roles)) return;
  const texts = roles.free.filter(({ name, cells }) => isText(cells) && kindOfName(name) !== 'remark');
  const isFirstOfLog = roles.table.isHeaderless && roles.first('state') && texts.length > 0;
  if (roles.isNamed('action') || (texts.length !== 1 && !isFirstOfLog)) throw missingColumn(roles, 'action');
  roles.give('action', texts[0]);
  roles.table.warnings.push(`Took ${quote(texts[0].name)} for the action. If that is wrong, give ${option('action')}.`);
}

/** A tier is an action by itself, and its annotations may refine that. */
export function isTier(roles: Roles): boolean {
  const subject = roles.first('subject');
  return subject !== undefined && roles.keyOf(subject).startsWith('tier');
}
