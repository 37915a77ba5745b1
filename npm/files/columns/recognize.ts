// Proposes the columns that are not times, by their usual names and by what they hold.
import { option, quote } from '../common/wording.js';
import { indicesByKey, isConstantWithin, joinColumns, repeatsWithin } from '../table/keys.js';
import { kindOfName } from '../table/names.js';
import { type Column, isEmpty } from '../table/table.js';
import { firstValues, isJson, isText, kindOfCells, remembering } from '../values/kinds.js';
import { isMissing, isNumber, parseNumber } from '../values/numbers.js';
import { isBoundary, switchCalled, switchOf, truthOf } from '../values/switches.js';
import { restartsTime } from './compare.js';
import type { Roles } from './roles.js';

/** Packed records and yes or no say nothing of what happened. */
export function canBeAction({ cells }: Column): boolean {
  const values = firstValues(cells);
  return !values.some(isJson) && !values.every((cell) => /^(true|false|yes|no)$/i.test(cell));
}

/** The free column that is best named for the action. */
function bestAction(roles: Roles, except?: Column): Column | undefined {
  const keys = roles.recordingKeys;
  const isUniqueId = (column: Column) =>
    /(id|no|nr|num|number)$/.test(roles.keyOf(column)) && new Set(column.cells).size === column.cells.length;
  const isLabel = (column: Column) => roles.isCalled(column, 'label') && isConstantWithin(column.cells, keys);
  // A label that never changes in a recording is the action only if no other column could say what happened.
  const couldSay = ({ name, cells }: Column) =>
    !kindOfName(name) && (isText(cells) || firstValues(cells).every(truthOf)) && !isConstantWithin(cells, keys);
  const candidates = roles
    .called('action', 'vagueAction', 'weakAction')
    .filter(
      (column) =>
        column !== except &&
        (canBeAction(column) || roles.isCalled(column, 'state') || roles.keyOf(column) === 'action'),
    );
  return (
    roles.free.find((column) => roles.keyOf(column) === 'action' && isEmpty(column)) ??
    candidates.find((column) => !isLabel(column) && !isUniqueId(column)) ??
    candidates.find((column) => !isLabel(column) || !roles.free.some(couldSay))
  );
}

/** What a column of states would be about. */
function switchedBy(roles: Roles, state: Column): Column | undefined {
  // "open" and "close" in a column called "action" are actions, unless another column is named for what they switch.
  const isOther = (column: Column) =>
    column !== state &&
    isText(column.cells) &&
    !switchCalled(firstValues(column.cells)[0]) &&
    !roles.isCalled(state, 'action');
  const others = roles.free.filter(
    (column) => isOther(column) && canBeAction(column) && !roles.isCalled(column, 'remark'),
  );
  return (
    roles.first('action') ??
    bestAction(roles, state) ??
    others.find(({ cells }) => !isConstantWithin(cells)) ??
    others[0]
  );
}

/** Whether the column holds the transitions of a process log, in which steps of one name may overlap. */
export const isLifecycle = (roles: Roles, column: Column) =>
  /lifecycle|transition/.test(roles.keyOf(column)) &&
  (column.role === 'state' || column.cells.some((cell) => /^complete$/i.test(cell)));

/** Whether the column plainly gives the states of things. One that only might is asked about later. */
function isState(roles: Roles, column: Column): boolean {
  const { cells } = column;
  const hasName = roles.isCalled(column, 'state');
  const thing =
    (hasName || isLifecycle(roles, column) || cells.slice(0, 100).some(switchCalled)) && switchedBy(roles, column);
  if (!thing) return false;
  const switches = cells.map(remembering(hasName ? switchOf : switchCalled));
  const hasBoth = switches.includes('on') && switches.includes('off');
  const hasBoundaries = hasBoth && firstValues(cells).some(isBoundary);

  const lengths = roles.first('duration')?.cells;
  // Some tools write a row for each start, with the duration, and an empty one for each stop.
  if (lengths) return hasBoundaries && switches.every((one, row) => one !== 'off' || !(parseNumber(lengths[row]) > 0));

  if (isLifecycle(roles, column)) return true;
  const owners = [...roles.of('recording'), ...roles.called('subject'), thing];
  if (/^(sensor|device|entity|item|appliance)/.test(roles.keyOf(thing)) || (roles.table.isHeaderless && hasBoth)) {
    const keys = joinColumns(owners) ?? [];
    const things = [...indicesByKey(cells.length, (row) => keys[row]).values()];
    const isMeasure = remembering((cell) => isNumber(cell) && !truthOf(cell));
    const changes = (rows: number[]) => rows.some((row) => cells[row] !== cells[rows[0]]);
    const isSwitched = (rows: number[]) => changes(rows) && !rows.some((row) => isMeasure(cells[row]));
    return (hasName || hasBoth) && things.some(isSwitched);
  }
  if (hasBoth && /lifecycle|transition/.test(roles.keyOf(column))) return true;
  const others = switches.filter((one, row) => !one && !isMissing(cells[row])).length;
  // A log gives changes, while a category or a sample repeats itself.
  return (
    hasBoth &&
    others * 10 <= cells.length &&
    (hasBoundaries || repeatsWithin(cells, owners).repeats * 3 <= cells.length)
  );
}

function recognizeState(roles: Roles): void {
  if (
    (roles.statedShape ?? 'log') !== 'log' ||
    roles.first('end') ||
    roles.isNamed('duration') ||
    !roles.lacks('state')
  )
    return;
  roles.give(
    'state',
    roles.free.find((column) => isState(roles, column)),
  );
}

/** People whose rows are never mixed on one timeline. */
const isEntity = (roles: Roles, column: Column) => /^(participant|patient|user)/.test(roles.keyOf(column));

/** Whether the label has one value for each of the keys, and not for each recording as they stand. */
function explainsLabel(roles: Roles, keys?: string[]): boolean {
  const [label] = [...roles.of('label'), ...roles.called('label')];
  return label && !isConstantWithin(label.cells, roles.recordingKeys) && isConstantWithin(label.cells, keys);
}

const hasDates = (roles: Roles) => roles.first('date') || kindOfCells(roles.first('start')?.cells ?? []) === 'date';

const isMediaFile = (cell: string) => /\.(wav|flac|mp[34]|ogg|m4[av]|avi|mov|mkv|webm|edf)$/i.test(cell);

/** The recordings of a table that has no column plainly named for them. */
function unnamedRecording(roles: Roles, starts: Float64Array): Column | undefined {
  const action = roles.lacks('action') ? bestAction(roles) : undefined;
  const actions = action?.cells ?? joinColumns(roles.of('action'));
  // An id that always comes with the same action is the row's, or the action's.
  const isRecording = ({ cells }: Column) =>
    actions ? !isConstantWithin(actions, cells) : new Set(cells).size * 2 <= cells.length;
  const label = roles.called('label')[0];
  // On one running clock, the sound or video of a row is more likely what was played.
  const isMedia = (column: Column) =>
    column !== action &&
    isText(column.cells) &&
    firstValues(column.cells).every(isMediaFile) &&
    (!actions || column.cells.some((cell, row, cells) => starts[row] <= starts[row - 1] && cell !== cells[row - 1]));
  const candidates = [
    ...roles.called('vagueRecording').filter((column) => !hasDates(roles) || !roles.isCalled(column, 'date')),
    ...roles
      .called('subject')
      .filter((column) => isEntity(roles, column) || (label !== action && explainsLabel(roles, column.cells))),
    ...roles.free.filter(
      (column) =>
        !kindOfName(column.name) &&
        /(id|path|file|filename)$/.test(roles.keyOf(column)) &&
        restartsTime(column.cells, starts),
    ),
  ].filter((column) => column !== action && isRecording(column));
  return candidates.find(({ cells }) => !isConstantWithin(cells)) ?? roles.free.find(isMedia) ?? candidates[0];
}

/** Trial 1 of one person is not trial 1 of the next. */
function partBySubject(roles: Roles): void {
  const [recording] = roles.of('recording');
  const [subject] = roles.called('subject');
  if (!recording || !subject || recording.role || roles.isNamed('recording') || roles.isNamed('subject')) return;
  if (isConstantWithin(subject.cells, recording.cells)) return;
  const isCounter =
    /^(trial|run)/.test(roles.keyOf(recording)) || (isEntity(roles, subject) && /\d/.test(subject.cells[0]));
  if (!isCounter && !explainsLabel(roles, joinColumns([subject, recording]))) return;
  roles.give('subject', subject);
  roles.give('recording', subject);
  roles.table.warnings.push(
    `Each ${quote(subject.name)} has recordings of their own. If they share each ${quote(recording.name)}, name that ` +
      `with ${option('recording')}.`,
  );
}

function recognizeLabel(roles: Roles): void {
  const keys = roles.recordingKeys;
  const isConstant = ({ cells }: Column) => isConstantWithin(cells, keys);
  // Under the plainest names, a second value in a recording is a mistake, which is reported later.
  const isPlain = (column: Column) => keys !== undefined && /^(label|class)$/.test(roles.keyOf(column));
  roles.offer(
    'label',
    roles.called('label').find((column) => isPlain(column) || isConstant(column)),
  );
  roles.offer(
    'group',
    roles.called('group', ...(roles.first('subject') ? [] : (['person'] as const))).find(isConstant),
  );
}

/** Finds every role but the times. The action may still be missing afterwards. */
export function recognizeRest(roles: Roles, starts: Float64Array): void {
  roles.offer('recording', roles.called('recording')[0]);
  recognizeState(roles);
  const hasRecording = !roles.lacks('recording');
  if (!hasRecording) roles.give('recording', unnamedRecording(roles, starts));
  if (roles.lacks('action')) roles.give('action', bestAction(roles));
  if (hasRecording) partBySubject(roles);
  // In a calendar, the subject is what happened.
  const isTitle = (column: Column) =>
    roles.lacks('action') && roles.keyOf(column) === 'subject' && hasDates(roles) && !roles.first('recording');
  roles.offer(
    'subject',
    roles.called('subject').find((column) => !isTitle(column)),
  );
  recognizeLabel(roles);
}

/** A tier is an action by itself, and its annotations may refine that. */
export function isTier(roles: Roles): boolean {
  const subject = roles.first('subject');
  return subject !== undefined && roles.keyOf(subject).startsWith('tier');
}
