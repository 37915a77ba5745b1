// A reading must explain every column of times or durations.
import {
  canBeLength,
  canEnd,
  differences,
  fitLine,
  holdsDaysOnly,
  isAscending,
  isSameClock,
  looksLikeEnd,
  nearlyAll,
  roughTimes,
} from '../columns/compare.js';
import type { Answer, Roles } from '../columns/roles.js';
import { hintAtSignals, invalidFile } from '../common/errors.js';
import { unknownLayout } from '../common/formats.js';
import { columnList, option, quote } from '../common/wording.js';
import { isConstantWithin } from '../table/keys.js';
import { impliedUnit, isNamedForTime, kindOfName, mentions, unitOf } from '../table/names.js';
import type { Column } from '../table/table.js';
import { firstValues, isJson, isText, kindOfCells } from '../values/kinds.js';

const kindOf = ({ cells }: Column) => kindOfCells(cells);
/** More columns than this are not tried in pairs. */
const MOST_TIMED = 12;

/** The error for a table in which no start was found. */
export function whichStart(roles: Roles): Error {
  const { table } = roles;
  const isLikely = (column: Column) => Number(kindOf(column) !== 'number') + Number(isNamedForTime(column));
  const timed = roles.free
    .filter(kindOf)
    .sort((a, b) => isLikely(b) - isLikely(a))
    .slice(0, MOST_TIMED);
  const starts = timed
    .filter((column) => !roles.isCalled(column, 'end') || roles.keyOf(column) === 'offset')
    .filter((column) => !mentions(column, 'duration') && !roles.isCalled(column, 'duration'));
  const isPacked = table.columns.some(({ cells }) =>
    firstValues(cells).some((cell) => isJson(cell) || /\d[ ,][\d.]+;/.test(cell)),
  );
  if (isPacked || timed.length === 0) return unknownLayout('No column holds plain times.');
  if (starts.length === 0) {
    return invalidFile(
      `No column was recognised as the start time. Name one of ${columnList(table.columns)} with ${option('start')}.`,
    );
  }
  const hasNames = table.columns.some(({ cells }) => isText(cells));
  const pairs = (hasNames ? starts : starts.filter(isAscending)).flatMap((start) =>
    timed
      .filter((end) => looksLikeEnd(start, end))
      .map((end): Answer => [`${quote(start.name)} is the start, and ${quote(end.name)} the end`, { start, end }]),
  );
  const alone = starts
    .toSorted((a, b) => Number(isAscending(b)) - Number(isAscending(a)))
    .map((start): Answer => [`${quote(start.name)} is the start or only time`, { start }]);
  const cause = table.isHeaderless ? 'It has no header, so no' : 'No';
  const aside = hasNames
    ? ''
    : ' All its columns are numbers: signals are for the signals command (readSeries), and positions (frame, id, x, y) for the track command (readPositions).';
  const question = roles.ask(undefined, `${cause} column was recognised as the start time.${aside} Which is it?`, [
    ...pairs.slice(0, 4),
    ...alone,
  ]);
  const describesRecording = (column: Column) => isConstantWithin(column.cells, roles.called('recording')[0]?.cells);
  return hintAtSignals(
    question,
    table.columns.every((column) => !isText(column.cells) || describesRecording(column)),
  );
}

/** Dates without times of day, or times of day without dates, beside a column that has the other half. */
function accountForOtherHalf(roles: Roles, start: Column): void {
  if (roles.first('date')) return;
  if (kindOf(start) === 'clock' && roles.lacks('date')) {
    // A column such as "observation date" just describes its recording.
    const isFact = ({ name, cells }: Column) => /date/i.test(name) && isConstantWithin(cells, roles.recordingKeys);
    const date = roles.free.find((column) => holdsDaysOnly(column) && !isFact(column));
    if (!date) return;
    throw roles.ask(date, `${quote(date.name)} holds dates. Are the times in ${quote(start.name)} on those days?`, [
      ['They are', { date }],
      ['They are not', { ignored: date }],
    ]);
  }
  if (!holdsDaysOnly(start) || roles.of('end').some((end) => kindOf(end) !== 'clock')) return;
  const isHour = (column: Column) => /^(hour|hr)$/.test(roles.keyOf(column));
  const isCount = (column: Column) =>
    kindOf(column) === 'number' && (isHour(column) || (roles.isCalled(column, 'time') && !impliedUnit(column)));
  const time = roles.free.find((column) => kindOf(column) === 'clock') ?? roles.free.find(isCount);
  if (!time) return;
  const advice = isCount(time) && !isHour(time) ? ' If 1030 is half past ten, write it as 10:30.' : '';
  throw roles.ask(
    time,
    `${quote(start.name)} has only days, so everything would happen at midnight.${advice} What is ${quote(time.name)}?`,
    [
      isHour(time)
        ? ['The hour of the day', { start: time, date: start }, { timeUnit: 'h' }]
        : [isCount(time) ? 'Seconds since midnight' : 'The time of day', { start: time, date: start }],
      !isHour(time) && roles.lacks('end') && roles.lacks('duration') && ['The duration', { duration: time }],
      ['Something else', { ignored: time }],
    ],
  );
}

/** Whether a column might be the other end of rows that would otherwise be instants, their length, or their real time. */
function mightBeTime(roles: Roles, start: Column, column: Column): boolean {
  const isNumeric = kindOf(column) === 'number';
  if (mentions(column, 'duration')) return canBeLength(column);
  // Counters and facts about a whole recording are no times of a row.
  const keys = roles.recordingKeys;
  const isFact = isConstantWithin(column.cells, keys) && (keys ? new Set(keys).size : 1) < column.cells.length;
  const isRowNumber =
    isNumeric &&
    column === roles.table.columns[0] &&
    column.cells.every((cell, row, [first]) => Number(cell) === Number(first) + row);
  if (isRowNumber || (isFact && !(isNumeric && isNamedForTime(column)))) return false;

  const isOtherZone = /utc|gmt|local/i.test(column.name + start.name);
  const span = (times: number[]) =>
    Math.max(...times.filter(Number.isFinite)) - Math.min(...times.filter(Number.isFinite));
  const isNear = (from: Column, to: Column) =>
    looksLikeEnd(from, to) &&
    (!isNumeric || differences(roughTimes(from), roughTimes(to)).some((length) => length <= span(roughTimes(to))));
  if (
    !isOtherZone &&
    !holdsDaysOnly(column) &&
    (isNear(start, column) || ((!isNumeric || isNamedForTime(column)) && isNear(column, start)))
  )
    return true;
  if (!isNumeric) return !isSameClock(start, column, keys) || holdsDaysOnly(start);
  if (isNamedForTime(column)) return canBeLength(column) && !(isSameClock(start, column, keys) && !isFact);
  // Where there is a "start", or no header at all, any unknown amount may be its end or its length.
  const expectsEnd = mentions(start, 'start') || (!isNamedForTime(start) && !kindOfName(start.name));
  return expectsEnd && !roles.first('state') && !kindOfName(column.name) && canBeLength(column);
}

function accountForEnd(roles: Roles, start: Column): void {
  const doubtful = roles.free.filter((column) => kindOf(column) && mightBeTime(roles, start, column));
  const worded = roles.free.filter(
    (column) =>
      (mentions(column, 'duration') || impliedUnit(column)) &&
      isText(column.cells) &&
      /\d/.test(firstValues(column.cells)[0]),
  );
  if (worded.length > 0) {
    throw roles.ask(
      worded[0],
      `${quote(worded[0].name)} seems to hold durations, but ${quote(firstValues(worded[0].cells)[0])} is no number or clock time. Write them as such, unless they do not matter.`,
      [['They do not matter: each row is an instant', { attribute: worded }]],
    );
  }
  if (doubtful.length === 0) return;
  const answers = doubtful.flatMap((column): Answer[] => {
    const name = quote(column.name);
    const end: Answer = canEnd(start, column) && [`${name} is the end`, { end: column }];
    const length: Answer = canBeLength(column) && [`${name} is the duration`, { duration: column }];
    return [
      ...(looksLikeEnd(start, column) && !mentions(column, 'duration') ? [end, length] : [length, end]),
      looksLikeEnd(column, start) && [
        `${name} is the start, and ${quote(start.name)} the end`,
        { start: column, end: start },
      ],
      kindOf(column) !== 'number' &&
        kindOf(start) === 'number' && [`${name} is the time`, { start: column, attribute: start }],
    ];
  });
  const amounts = doubtful.filter((column) => kindOf(column) === 'number');
  const others = doubtful.filter((column) => !amounts.includes(column));
  if (!answers.some(Boolean)) return;
  throw roles.ask(
    doubtful[0],
    `Only ${quote(start.name)} was recognised as a time, but ${columnList(doubtful)} may say how long things last. Which is right?`,
    [...answers, ['Each row has just one time', { attribute: amounts, ignored: others }]],
  );
}

/** An end must come after its start, and agree with any duration. */
function accountForDuration(roles: Roles, start: Column, end: Column): void {
  const isComparable = kindOf(start) === kindOf(end) && unitOf(start) === unitOf(end) && !roles.first('date');
  if (!isComparable) return;
  const lengths = differences(roughTimes(start), roughTimes(end));
  const backward = lengths.filter((length) => length < 0).length;
  if (kindOf(end) === 'number' && backward > 1 && backward * 2 >= lengths.length && canBeLength(end)) {
    throw roles.ask(
      end,
      `${quote(end.name)} is mostly before ${quote(start.name)}, so it is not the end. What is it?`,
      [
        ['The duration', { duration: end }],
        ['Something else', { attribute: end }],
      ],
    );
  }
  const duration = roles.free.find((column) => roles.keyOf(column) === 'duration' && canBeLength(column));
  if (!duration || backward > 0 || isConstantWithin(duration.cells, roles.recordingKeys)) return;
  const stated = roughTimes(duration);
  // Durations are often rounded, or in a unit of their own.
  const agreesIn = (unit: number) =>
    nearlyAll(
      stated.map((length, row) => length - lengths[row] / unit),
      (error) => Math.abs(error) <= 1,
    );
  if (fitLine(lengths, stated).correlation > 0.9 || [0.001, 1, 60, 3600, 86_400].some(agreesIn)) return;
  throw roles.ask(
    duration,
    `${quote(duration.name)} is not the time from ${quote(start.name)} to ${quote(end.name)}. Which says how long things last?`,
    [
      [quote(end.name), { end }],
      [quote(duration.name), { duration, ignored: end }],
    ],
  );
}

/** Stops with a question if a column that the reading does not use could change its times. */
export function accountForTimes(roles: Roles): void {
  const start = roles.first('start');
  if (!start || roles.areTimesStated) return;
  accountForOtherHalf(roles, start);
  if (roles.isNamed('end') || roles.isNamed('duration')) return;
  const end = roles.first('end');
  if (end) accountForDuration(roles, start, end);
  else if (!roles.first('duration') && !roles.first('state') && (roles.statedShape ?? 'intervals') === 'intervals')
    accountForEnd(roles, start);
}
