// A reading must say what happened, and explain every column of words such as start and stop.

import { reasonToIgnore } from '../columns/attributes.js';
import { canBeAction, isTier } from '../columns/recognize.js';
import type { Answer, Roles } from '../columns/roles.js';
import { hintAtSignals, invalidFile } from '../common/errors.js';
import { columnList, listed, option, quote } from '../common/wording.js';
import { isConstantWithin, joinColumns, repeatsWithin } from '../table/keys.js';
import { isNamedForTime } from '../table/names.js';
import { type Column, isEmpty } from '../table/table.js';
import { firstValues, isFreeText, isText, kindOfCells } from '../values/kinds.js';
import { isMissing } from '../values/numbers.js';
import { hasBothSwitches, isBoundary, marksSwitches, switchCalled, switchOf, truthOf } from '../values/switches.js';

/** In fewer rows than this, two words may take turns, or times keep a pace, by chance. */
const FEWEST_TURNS = 8;

const examplesOf = ({ cells }: Column) => listed([...new Set(firstValues(cells))].slice(0, 3), quote);
const asAction = (column: Column): Answer => [`${quote(column.name)}, with ${examplesOf(column)}`, { action: column }];

/** The free columns of words, those with categories that vary first. */
function wordColumns(roles: Roles): Column[] {
  const rank = (column: Column) =>
    Number(isConstantWithin(column.cells)) * 2 + Number(reasonToIgnore(column) !== undefined);
  return roles.free.filter((column) => isText(column.cells) && canBeAction(column)).sort((a, b) => rank(a) - rank(b));
}

export const varyingNumbers = (roles: Roles, keys: string[] | undefined) =>
  roles.free.filter(({ cells }) => kindOfCells(cells) === 'number' && !isConstantWithin(cells, keys));

/** The error for a table in which no action was found. */
export function whichAction(roles: Roles): Error {
  const codes = roles.free
    .filter((column) => !isNamedForTime(column))
    .filter(
      ({ cells }) => kindOfCells(cells) === 'number' && firstValues(cells).every((cell) => /^\d{1,9}$/.test(cell)),
    );
  const candidates = [...wordColumns(roles), ...(roles.isNamed('subject') ? [] : roles.of('subject')), ...codes];
  const error =
    candidates.length > 0
      ? roles.ask(
          undefined,
          'No column was recognised as the action. Which says what happened?',
          candidates.map(asAction),
        )
      : invalidFile(
          `No column was recognised as the action. Add one, or name one of ${columnList(roles.table.columns)} with ${option('action')}. Columns of measurements are for the signals command, or readSeries.`,
        );
  const keys = roles.recordingKeys;
  const doWordsVary = wordColumns(roles).some(({ cells }) => !isConstantWithin(cells, keys));
  return hintAtSignals(error, varyingNumbers(roles, keys).length > 0 && !doWordsVary);
}

/** Takes a column for the action without the usual name, if no other could be it. */
function guessAction(roles: Roles): void {
  const words = wordColumns(roles).filter(
    (column) => !roles.isCalled(column, 'remark') || !isFreeText(firstValues(column.cells, 500)),
  );
  const varying = words.filter(({ cells }) => !isConstantWithin(cells));
  const isLog = roles.table.isHeaderless && roles.first('state');
  const [column, rival] = isLog ? words.slice(0, 1) : varying.length > 0 ? varying : words;
  if (!column || rival || roles.isNamed('action') || reasonToIgnore(column) === 'ids') throw whichAction(roles);
  roles.give('action', column);
  roles.table.warnings.push(`Took ${quote(column.name)} for the action. If that is wrong, give ${option('action')}.`);
}

/** Whether the rows of each recording, and of each value in the given columns, come at a steady pace. */
type PaceTest = (columns: Column[]) => boolean;

/** Rows of numbers, at one time each, are signals if their "action" is only a label, or the name of a sensor. */
function accountForSignals(roles: Roles, action: Column, keepsPace: PaceTest): void {
  const keys = roles.recordingKeys;
  const numbers = varyingNumbers(roles, keys);
  const hasLengths = (['end', 'duration', 'state'] as const).some((role) => roles.first(role));
  if (hasLengths || numbers.length === 0 || /^(action|event|behavio)/.test(roles.keyOf(action))) return;
  const rowsEach = action.cells.length / (new Set(keys).size || 1);
  const isConstant = isConstantWithin(action.cells, keys);
  const isLabel = isConstant && roles.isCalled(action, 'label');
  const isSensor =
    /^(sensor|signal|channel)/.test(roles.keyOf(action)) && numbers.some((one) => roles.isCalled(one, 'state'));
  // A file of one recording may just have one kind of event, so it must look like samples too.
  const isSampled = () => (isLabel && numbers.length > 1) || ((isConstant || isSensor) && keepsPace([action]));
  if (!(keys && isLabel ? rowsEach >= 2 : rowsEach >= FEWEST_TURNS && isSampled())) return;
  const cause = isConstant ? 'never changes in a recording' : 'names what is measured at a steady pace';
  const question = roles.ask(
    action,
    `No column was recognised as the action, since ${quote(action.name)} ${cause}. If ` +
      `${columnList(numbers)} ${numbers.length > 1 ? 'are signals' : 'is a signal'}, use the signals command or readSeries.`,
    [[`They are not signals: each row is an instant of its ${quote(action.name)}`, { action }]],
  );
  throw hintAtSignals(question);
}

/** Finds the action, or stops with a question if another column has as good a claim. */
export function accountForAction(roles: Roles, keepsPace: PaceTest): void {
  if (isTier(roles)) return;
  if (!roles.first('action')) guessAction(roles);
  const [action] = roles.of('action');
  if (roles.isNamed('action') || action.role || isEmpty(action)) return;
  accountForSignals(roles, action, keepsPace);
  const isSparse = roles.keyOf(action) !== 'action' && action.cells.filter(isMissing).length * 2 > action.cells.length;
  const isWeak =
    roles.isCalled(action, 'weakAction') ||
    !canBeAction(action) ||
    (roles.isCalled(action, 'state') && hasBothSwitches(action.cells));
  if (!isSparse && !isWeak) return;
  const rivals = wordColumns(roles).filter(
    (column) => !reasonToIgnore(column) && (isSparse || !isConstantWithin(column.cells, action.cells)),
  );
  if (rivals.length === 0) return;
  const doubt = isSparse
    ? 'is mostly empty'
    : `may be the action, but ${quote(rivals[0].name)} tells apart rows that it does not`;
  throw roles.ask(rivals[0], `${quote(action.name)} ${doubt}. Which says what happened?`, [
    ...[rivals[0], action, ...rivals.slice(1)].map(asAction),
    [`${quote(rivals[0].name)} and ${quote(action.name)} together`, { action: [rivals[0], action] }],
  ]);
}

/** Whether the last row alone says that the watch is over, which only a record of lasting states has to. */
export function isEndMark(actions: readonly string[], row: number): boolean {
  return (
    /^(end|stop|eof)$/i.test(actions[row]) &&
    !actions.some((action) => isBoundary(action) && switchCalled(action) === 'on')
  );
}

/** Instants, where the file hints that each lasts until the next. */
function accountForChanges(roles: Roles, actions: string[]): void {
  const [action] = roles.of('action');
  const hasEndMark =
    isEndMark(actions, actions.length - 1) &&
    actions.length > 2 &&
    actions.at(-1) !== actions.at(-3) &&
    kindOfCells(roles.of('start')[0].cells) !== 'date';
  if (!action || !(hasEndMark || /^(state|stage|phase)$/.test(roles.keyOf(action)))) return;
  const kinds = roles.free.find(
    ({ cells }) =>
      isConstantWithin(cells, actions) &&
      new Set(cells.slice(0, -1)).size > 1 &&
      new Set(cells).size < new Set(actions).size,
  );
  throw roles.ask(action, `The rows have no ends. Does each ${quote(action.name)} last until the next?`, [
    ['Each lasts until the next', {}, { shape: 'log' }],
    kinds !== undefined &&
      roles.lacks('subject') && [
        `Each lasts until the next of the same ${quote(kinds.name)}`,
        { subject: kinds },
        { shape: 'log' },
      ],
    ['Each is an instant', {}, { shape: 'intervals' }],
  ]);
}

/** The columns that say whose state a row gives. */
const ownersOf = (roles: Roles) => (['recording', 'subject', 'action'] as const).flatMap((role) => roles.of(role));

/** Whether the column has two words that take turns for each action, as start and stop do in any language. */
function takesTurns(roles: Roles, { cells }: Column): boolean {
  if (cells.length < FEWEST_TURNS || !isText(cells) || new Set(cells).size !== 2) return false;
  const { repeats, steps } = repeatsWithin(cells, ownersOf(roles));
  return steps * 3 >= cells.length && repeats * 10 <= steps;
}

/** For rows that were taken as intervals or instants: stops with a question if they might be a log. */
export function accountForSwitches(roles: Roles): void {
  if (roles.areTimesStated || roles.statedShape || !roles.lacks('state')) return;
  const actions = joinColumns(roles.of('action')) ?? [];
  const lasts = roles.first('end') ?? roles.first('duration');
  const mightSwitch = (column: Column) => {
    const { cells } = column;
    if (lasts) return marksSwitches(cells) && !isConstantWithin(cells, actions);
    if (takesTurns(roles, column)) return true;
    if (!roles.isCalled(column, 'state')) return isText(cells) && hasBothSwitches(cells);
    const isBinary = firstValues(cells).every(truthOf);
    return (
      hasBothSwitches(cells, isBinary ? switchOf : switchCalled) ||
      (roles.keyOf(column) === 'state' && isText(cells) && !isConstantWithin(cells, actions))
    );
  };
  const column = roles.free.find(mightSwitch);
  if (!column && !lasts) accountForChanges(roles, actions);
  if (!column) return;
  throw roles.ask(column, `${quote(column.name)} has words such as ${examplesOf(column)}. What do they say?`, [
    !roles.first('end') && ['States, each of which lasts until the next', { state: column }],
    ['Part of what happened', { action: [...roles.of('action'), column] }],
    ['Just a detail of each row', { attribute: column }],
  ]);
}

/** For a log: stops with a question if its ons and offs pair up only with the help of another column. */
export function accountForPairs(roles: Roles): void {
  const state = roles.first('state');
  if (!state || roles.areTimesStated) return;
  const candidates = roles.free.filter(({ name, cells }) => isText(cells) || /id$/i.test(name));
  const unpaired = candidates.length > 0 ? repeatsWithin(state.cells, ownersOf(roles)).repeats : 0;
  if (unpaired === 0) return;
  const column = candidates.find((one) => {
    const { repeats, steps } = repeatsWithin(state.cells, [...ownersOf(roles), one]);
    return repeats * 4 < unpaired && steps * 3 >= state.cells.length;
  });
  if (!column) return;
  throw roles.ask(
    column,
    `The rows of ${quote(state.name)} pair up only within each ${quote(column.name)}. What is it?`,
    [
      ['Part of what is switched', { action: [...roles.of('action'), column] }],
      ['Each value is a recording', { recording: [...roles.of('recording'), column] }],
      ['Just a detail of each row', { attribute: column }],
    ],
  );
}

/** Two columns of one name, of which the first was taken. */
export function accountForTwins(roles: Roles): void {
  for (const role of ['start', 'end', 'action'] as const) {
    const column = roles.first(role);
    if (!column || roles.isNamed(role) || column.role) continue;
    const twin = roles.free.find(
      ({ name, cells }) => name === column.name && cells.some((cell, row) => cell !== column.cells[row]),
    );
    if (!twin) continue;
    throw roles.ask(twin, `Two columns are called ${quote(twin.name)}. Which is the ${role}?`, [
      [`The first, with ${examplesOf(column)}`, { [role]: column, ignored: twin }],
      [`The second, with ${examplesOf(twin)}`, { [role]: twin }],
    ]);
  }
}
