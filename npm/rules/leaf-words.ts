// One test of a rule, in logic and in English.
import { clockText, spanText as unitText } from '../data/words.js';
import type { RuleNode, RuleNodeType } from '../generated/bindings.js';
import { type Lexicon, numberText } from './lexicon.js';

/** A subject, and what is said of it where the test holds and where it does not. */
type Clause = [subject: string, holds: string, fails: string];

/** A variable in words. */
export interface Subject {
  /** For example `the second latest card`. */
  latest: string;
  /** What it ranges over, such as `"card"`; missing for all events. */
  kind?: string;
  rank: number;
  /** False for instants, which happen rather than start. */
  lasts: boolean;
}

/** A leaf's variables, and the two as a pair. */
interface Subjects {
  a: Subject;
  b: Subject;
  both: string;
}

/** With `above`, a leaf that is `at-most` its value gives both ends of a range. */
type Test = RuleNode & { above?: number };

const DAY = 86400;
const ONE_UNIT: Record<string, string> = { '1 s': 'second', '1 min': 'minute', '1 h': 'hour' };
const DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

// In the order of the core's Relation.
const RELATIONS: [name: string, holds: string, fails: string][] = [
  ['before', 'is before', 'is not before'],
  ['meets', 'meets', 'does not meet'],
  ['overlaps', 'overlaps the start of', 'does not overlap the start of'],
  ['contains', 'contains', 'does not contain'],
  ['finished-by', 'is finished by', 'is not finished by'],
  ['starts', 'starts', 'does not start'],
  ['equals', 'coincides with', 'does not coincide with'],
  ['after', 'is after', 'is not after'],
  ['met-by', 'is met by', 'is not met by'],
  ['overlapped-by', 'overlaps the end of', 'does not overlap the end of'],
  ['during', 'is during', 'is not during'],
  ['finishes', 'finishes', 'does not finish'],
  ['started-by', 'is started by', 'is not started by'],
];

const STATES: Partial<Record<RuleNodeType, [holds: string, fails: string]>> = {
  entering: ['has just started', 'has not just started'],
  existing: ['is continuing from earlier', 'is not continuing from earlier'],
  leaving: ['has just ended', 'has not just ended'],
  left: ['ended earlier', 'did not end earlier'],
  ongoing: ['is still going', 'is not going on'],
};

const is = (subject: string, rest: string): Clause => [subject, `is ${rest}`, `is not ${rest}`];
const has = (subject: string, rest: string): Clause => [subject, `has ${rest}`, `does not have ${rest}`];
const they = (subject: string, verb: string): Clause => [subject, verb, `do not ${verb}`];
const did = (subject: string, verb: string, rest: string): Clause => [
  subject,
  `${verb}ed ${rest}`,
  `did not ${verb} ${rest}`,
];

function spanText(span: number, isInSeconds: boolean): string {
  if (!isInSeconds) return `${numberText(span)} time unit${span === 1 ? '' : 's'}`;
  return span === DAY ? '24 h' : unitText(span, true);
}

/** The whole numbers that pass a test: from `low` to `high`. */
function wholeRange({ comparison, value, above }: Test): [low: number, high: number] {
  if (comparison === 'equals') return [value, value];
  if (comparison === 'above') return [Math.floor(value) + 1, Number.POSITIVE_INFINITY];
  return [above === undefined ? 0 : Math.floor(above) + 1, Math.floor(value)];
}

/** How many there are, such as "at least 2". */
function howMany(test: Test): string {
  const [low, high] = wholeRange(test);
  if (low === high) return `exactly ${low}`;
  if (low === 0) return `at most ${high}`;
  return Number.isFinite(high) ? `${low} to ${high}` : `at least ${low}`;
}

const times = (count: string) =>
  `${count} times`.replace(/(?<!to) 1 times/, ' once').replace(/(?<!to) 2 times/, ' twice');

function clockClause({ type, comparison, value, above = 0 }: Test): Clause {
  const [from, to] = comparison === 'above' ? [value, DAY] : [above, value];
  const origin = type === 'time-from-noon' ? DAY / 2 : 0;
  const [first, last] = [clockText(from + origin), clockText(to + origin)];
  // A rule does not know when the next event will be, and a bare time of day would be taken for that.
  const subject = 'the time of day at the latest event';
  if (first === '00:00') return is(subject, `before ${last}`);
  return is(subject, last === '00:00' ? `after ${first}` : `between ${first} and ${last}`);
}

function dayClause(test: Test): Clause {
  const [low, high] = wholeRange(test);
  const [first, last] = [DAYS[low], DAYS[Math.min(high, 6)]];
  return is('it', first === last ? first : `${first} ${DAYS[low + 1] === last ? 'or' : 'to'} ${last}`);
}

function countClause(test: Test, { kind = 'something' }: Subject): Clause {
  const [low, high] = wholeRange(test);
  if (high === 0) return ['there', `has been no ${kind} yet`, `has been some ${kind}`];
  const rest = low === 1 && !Number.isFinite(high) ? 'already' : times(howMany(test));
  return [kind, `has happened ${rest}`, `has not happened ${rest}`];
}

function lagClause(test: Test, { kind = 'something' }: Subject): Clause {
  const [low, high] = wholeRange(test);
  const among = (count: number) => (count === 1 ? 'the latest event' : `among the latest ${count} events`);
  if (low === 0) return is(kind, among(high + 1));
  if (!Number.isFinite(high)) return [kind, `is not ${among(low)}`, `is ${among(low)}`];
  return is(
    kind,
    low === high ? `followed by ${howMany(test)} event${low > 1 ? 's' : ''}` : `${low} to ${high} events back`,
  );
}

/** Says how many started within a time, which is what the age of the latest, or of the third latest, comes to. */
function recencyClause({ kind, rank, lasts }: Subject, span: string | undefined): Clause {
  const verb = lasts ? 'started' : 'happened';
  const within = span ? `in the last ${ONE_UNIT[span] ?? span}` : 'just now';
  if (!kind && rank === 0) return ['there', `has been an event ${within}`, `has been no event ${within}`];
  if (!kind)
    return [
      'there',
      `have been at least ${rank + 1} events ${within}`,
      `have been fewer than ${rank + 1} events ${within}`,
    ];
  if (rank > 0)
    return [
      kind,
      `has ${verb} ${times(`at least ${rank + 1}`)} ${within}`,
      `has ${verb} ${times(`at most ${rank}`)} ${within}`,
    ];
  return span
    ? [kind, `has ${verb} ${within}`, `has not ${verb} ${within}`]
    : [kind, `has just ${verb}`, `has not just ${verb}`];
}

/** When something started, relative to a moment: `value` is its start less that moment. */
function offsetText({ comparison, value }: RuleNode, moment: string, isInSeconds: boolean): string {
  const span = spanText(Math.abs(value), isInSeconds);
  if (comparison === 'above') {
    if (value === 0) return `after ${moment}`;
    return value > 0 ? `more than ${span} after ${moment}` : `later than ${span} before ${moment}`;
  }
  if (value === 0) return `no later than ${moment}`;
  return value > 0 ? `no later than ${span} after ${moment}` : `at least ${span} before ${moment}`;
}

function orderClause({ attribute, otherAttribute, value }: RuleNode, lexicon: Lexicon, a: string, b: string): Clause {
  const { attributes, position } = lexicon.vocabulary;
  const [one, other] = [attributes[attribute], attributes[otherAttribute]];
  if (one !== other)
    return is(`the ${one} of ${a}`, `${['below', 'equal to', 'above'][value + 1]} the ${other} of ${b}`);
  if (attribute === position[0] && value !== 0) return is(a, `${value < 0 ? 'left' : 'right'} of ${b}`);
  if (attribute === position[1] && value !== 0) return is(a, `${value < 0 ? 'above' : 'below'} ${b}`);
  if (value === 0) return has(a, `the same ${one} as ${b}`);
  return is(a, `${value < 0 ? 'lower' : 'higher'} in ${one} than ${b}`);
}

function clauseOf(leaf: Test, lexicon: Lexicon, subjects: Subjects): Clause {
  const { isInSeconds } = lexicon;
  const [{ latest: a, kind, rank, lasts }, { latest: b }, both] = [subjects.a, subjects.b, subjects.both];
  const { type, comparison, value, above } = leaf;
  const [one, other] = [lexicon.attribute(leaf.attribute), lexicon.attribute(leaf.otherAttribute)];
  const bounded = (text: (value: number) => string) => {
    if (above !== undefined) return `between ${text(above)} and ${text(value)}`;
    return `${{ equals: '', 'at-most': 'at most ', above: 'more than ' }[comparison]}${text(value)}`;
  };
  const amount = bounded(numberText);
  const span = bounded((length) => spanText(length, isInSeconds));
  const bothValues = `the ${one} of ${a} and the ${other} of ${b}`;
  // What is said of the latest of an action is said of the action.
  const it = rank === 0 && kind ? kind : a;
  switch (type) {
    case 'time-of-day':
    case 'time-from-noon':
      return clockClause(leaf);
    case 'day-of-week':
      return dayClause(leaf);
    case 'elapsed':
      if (value === 0)
        return is(
          'this',
          comparison === 'above' ? 'later than the first moment of the recording' : 'the first moment of the recording',
        );
      return ['the recording', `began ${span} ago`, `did not begin ${span} ago`];
    case 'event-count':
      if (wholeRange(leaf)[1] === 1) return ['there', 'has been only one event so far', 'have been several events'];
      return ['there', `have been ${howMany(leaf)} events so far`, `have not been ${howMany(leaf)} events`];
    case 'open-count': {
      const [low, high] = wholeRange(leaf);
      if (high === 0 || (low === 1 && !Number.isFinite(high)))
        return is(high === 0 ? 'nothing' : 'something', 'going on');
      return howMany(leaf).endsWith(' 1')
        ? is(`${howMany(leaf)} thing`, 'going on')
        : [`${howMany(leaf)} things`, 'are going on', 'are not going on'];
    }
    case 'count':
      return countClause(leaf, subjects.a);
    case 'lag':
      return lagClause(leaf, subjects.a);
    case 'attribute':
      if (leaf.attribute === 0) return is(a, lexicon.valueText(0, value));
      return has(a, `${one} ${bounded((each) => lexicon.valueText(leaf.attribute, each))}`);
    case 'odd':
      return has(a, `an odd ${one}`);
    case 'present': {
      const noun = a.replace(/^the (latest )?/, '');
      return ['there', `is some ${noun}`, `is no ${noun}`];
    }
    case 'since-start':
      if (comparison !== 'at-most' || above !== undefined || rank < 0)
        return did(a, lasts ? 'start' : 'happen', `${span} ago`);
      return recencyClause(subjects.a, value > 0 ? spanText(value, isInSeconds) : undefined);
    case 'since-end':
      if (value === 0)
        return clauseOf({ ...leaf, type: comparison === 'above' ? 'left' : 'leaving' }, lexicon, subjects);
      return did(it, 'end', `${span} ago`);
    case 'duration':
      if (value === 0 && comparison === 'at-most') return [a, 'was an instant', 'was not an instant'];
      return did(a, 'last', span);
    case 'same':
      if (one !== other) return they(bothValues, value === 1 ? 'match' : 'differ');
      return they(both, value === 1 ? `have the same ${one}` : `differ in ${one}`);
    case 'order':
      return orderClause(leaf, lexicon, a, b);
    case 'difference':
      return is(`the ${one} of ${a} minus the ${other} of ${b}`, amount);
    case 'spread':
      return they(bothValues, `differ by ${amount}`);
    case 'sum':
      return they(bothValues, `add up to ${amount}`);
    case 'distance':
      return is(
        a,
        comparison === 'at-most' && above === undefined
          ? `near ${b} (within ${numberText(value)})`
          : `${amount} away from ${b}`,
      );
    case 'relation':
      return [a, `${RELATIONS[value][1]} ${b}`, `${RELATIONS[value][2]} ${b}`];
    case 'intersects':
      return they(both, 'overlap in time');
    case 'start-order':
      return did(a, lasts ? 'start' : 'happen', `${['before', 'together with', 'after'][value + 1]} ${b}`);
    case 'end-order':
      return value === 0 ? did(a, 'last', `until the same time as ${b}`) : did(a, 'outlast', b);
    case 'duration-order':
      return did(a, 'last', `${['less long than', 'as long as', 'longer than'][value + 1]} ${b}`);
    case 'start-gap':
    case 'gap': {
      const moment = type === 'gap' ? `the end of ${a}` : lasts ? `the start of ${a}` : a;
      const lower =
        above === undefined
          ? ''
          : `${offsetText({ ...leaf, comparison: 'above', value: above }, moment, isInSeconds)} but `;
      return did(
        b,
        subjects.b.lasts ? 'start' : 'happen',
        lower + offsetText(leaf, lower ? 'it' : moment, isInSeconds),
      );
    }
    default:
      return [it, ...(STATES[type] as [string, string])];
  }
}

export type Statement = [subject: string, predicate: string];

export function testStatement(leaf: Test, lexicon: Lexicon, subjects: Subjects, isNegated: boolean): Statement {
  const isReversed = leaf.type === 'end-order' && leaf.value < 0;
  const [subject, holds, fails] = clauseOf(
    leaf,
    lexicon,
    isReversed ? { ...subjects, a: subjects.b, b: subjects.a } : subjects,
  );
  return [subject, isNegated ? fails : holds];
}

/** `a` and `b` are the names of the leaf's variables. */
export function testLogic(leaf: RuleNode, lexicon: Lexicon, a: string, b: string): string {
  const { attributes } = lexicon.vocabulary;
  const { type, value } = leaf;
  const [one, other] = [`${a}.${attributes[leaf.attribute]}`, `${b}.${attributes[leaf.otherAttribute]}`];
  const operator = { equals: '=', 'at-most': '≤', above: '>' }[leaf.comparison];
  const sign = ['<', '=', '>'][value + 1];
  const measured = (quantity: string) => `${quantity} ${operator} ${numberText(value)}`;
  const forms: Partial<Record<RuleNodeType, () => string>> = {
    'time-of-day': () => `timeOfDay(now) ${operator} ${clockText(value)}`,
    'time-from-noon': () => `timeOfDay(now − 12:00) ${operator} ${clockText(value)}`,
    'day-of-week': () => `day(now) ${operator} ${DAYS[Math.floor(value)]}`,
    elapsed: () => measured('now − recording.start'),
    'event-count': () => measured('events(recording)'),
    'open-count': () => measured('ongoing(recording)'),
    count: () => measured(`count(${a})`),
    lag: () => measured(`eventsSince(${a})`),
    attribute: () => `${one} ${operator} ${lexicon.valueText(leaf.attribute, value)}`,
    odd: () => `odd(${one})`,
    'since-start': () => measured(`now − ${a}.start`),
    'since-end': () => measured(`now − ${a}.end`),
    duration: () => measured(`duration(${a})`),
    same: () => `${one} ${value === 1 ? '=' : '≠'} ${other}`,
    order: () => `${one} ${sign} ${other}`,
    difference: () => measured(`${one} − ${other}`),
    spread: () => measured(`|${one} − ${other}|`),
    sum: () => measured(`${one} + ${other}`),
    distance: () => measured(`distance(${a}, ${b})`),
    relation: () => `${RELATIONS[value][0]}(${a}, ${b})`,
    intersects: () => `intersects(${a}, ${b})`,
    'start-order': () => `${a}.start ${sign} ${b}.start`,
    'end-order': () => `${a}.end ${sign} ${b}.end`,
    'duration-order': () => `duration(${a}) ${sign} duration(${b})`,
    'start-gap': () => measured(`${b}.start − ${a}.start`),
    gap: () => measured(`${b}.start − ${a}.end`),
  };
  return forms[type]?.() ?? `${type}(${a})`;
}
