// Reads any stream as a game. The action to predict is spoken, and all else is put on the table.
import type { Interval } from 'tempolearn';
import { groupBy } from '../../engine/group-by.js';
import { isGoingOn } from '../../rules/going-on.js';
import { type GameEvent, nameOf } from './events.js';

const keyOf = ({ action, attributes }: GameEvent) => JSON.stringify([action, attributes]);

const commonestFirst = (rows: readonly Interval[], key: (row: Interval) => string) =>
  [...groupBy(rows, key).values()].sort((a, b) => b.length - a.length);

/** Gives each row, in order of start, the first place that no earlier one of its group still holds. */
export function placed<Row extends Interval>(rows: readonly Row[], groupOf: (row: Row) => unknown) {
  const holders = new Map<unknown, Row[]>();
  return rows.map((row) => {
    const held = holders.get(groupOf(row)) ?? [];
    const free = held.findIndex(({ start, end }) => end <= row.start && start < row.start);
    const place = free < 0 ? held.length : free;
    held[place] = row;
    holders.set(groupOf(row), held);
    return { ...row, place };
  });
}

/** The actions, with the likeliest speakers first: those that have something to say, and say one thing at a time. */
export function speakersOf(rows: readonly Interval[]): string[] {
  const groups = commonestFirst(rows, ({ action }) => action);
  const speaks = (group: Interval[]) => group[0].attributes && placed(group, () => 0).every(({ place }) => place === 0);
  return [...new Set([...groups.filter(speaks), ...groups].map(([{ action }]) => action))];
}

const MOSTLY = 0.9;
const LARGEST_HAND = 12;
const WIDEST_TABLE = 4;

/**
 * What can be put on the table (`hand`), how many of them at once (`width`), and the event, if there is one, that
 * stands for an empty table: it has no attributes, and is nearly always alone where others are not.
 */
export function deckOf(rows: readonly Interval[], speaker: string) {
  const laid = placed(
    rows.filter(({ action }) => action !== speaker),
    () => 0,
  );
  const crowded = new Set(laid.flatMap((row, at) => (row.place > 0 ? [row, laid[at - 1]] : [])));
  const isLoner = (group: Interval[]) =>
    !group[0].attributes && group.filter((row) => !crowded.has(row as (typeof laid)[0])).length > MOSTLY * group.length;
  const kinds = commonestFirst(laid, keyOf);
  const blank = crowded.size > laid.length / 2 ? kinds.find(isLoner) : undefined;
  const hand = kinds
    .filter((kind) => kind !== blank)
    .slice(0, LARGEST_HAND)
    .map(([{ action, attributes }]): GameEvent => ({ action, attributes }))
    .sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  const width = Math.min(WIDEST_TABLE, 1 + Math.max(0, ...laid.map(({ place }) => place)));
  return { hand, width, blank: blank?.[0].action };
}

export type Deck = ReturnType<typeof deckOf>;

export type Fault = 'missed' | 'wrong';

/** The rows that were recorded and those that were lost, marked where they differ from what really happened. */
export function withFaults(
  recorded: readonly Interval[],
  truth: readonly Interval[],
): (Interval & { fault?: Fault })[] {
  const unmatched = new Set(recorded);
  const take = (isMatch: (row: Interval) => boolean) => {
    const match = [...unmatched].find(isMatch);
    return match && unmatched.delete(match) ? match : undefined;
  };
  const isAt = (row: Interval, { action, start, end }: Interval) =>
    row.start === start && row.end === end && row.action === action;
  return truth
    .map((real) => ({ real, same: take((row) => isAt(row, real) && keyOf(row) === keyOf(real)) }))
    .map(({ real, same }) => {
      const other = same ? undefined : take((row) => isAt(row, real));
      return same ?? (other ? { ...other, fault: 'wrong' } : { ...real, fault: 'missed' });
    });
}

interface Transcript {
  rows: (Interval & { fault?: Fault; place: number })[];
  speaker: string;
  deck: Deck;
}

export const cardsAt = ({ rows, speaker, deck }: Transcript, time: number) =>
  rows
    .filter((row) => row.action !== speaker && row.action !== deck.blank && isGoingOn(row, time))
    .slice(0, deck.width);

/** Each word that is said while there are cards on the table. */
export const roundsOf = (transcript: Transcript) =>
  transcript.rows
    .filter(({ action }) => action === transcript.speaker)
    .map((row) => ({
      start: row.start,
      cards: cardsAt(transcript, row.start),
      word: nameOf(row),
      isWrong: row.fault === 'wrong',
    }))
    .filter(({ cards }) => cards.length > 0);
