// Judges the computer's calls by what was said, in a game, when the same cards lay on the table.
import type { Data, Interval } from 'tempolearn';
import { groupBy } from '../../engine/group-by.js';
import { recordingsOf } from '../../engine/views.js';
import { isGoingOn } from '../../rules/going-on.js';
import { type GameEvent, nameOf } from './events.js';

/** A call is the right one if it followed these cards at least twice, and this often. */
const USUAL_SHARE = 0.75;

const keyOf = (cards: GameEvent[]) => JSON.stringify(cards.map((card) => [card.action, nameOf(card)]));

/**
 * Gives the right word for some cards: empty for silence, and nothing where the game does not settle it. Cards that
 * never lay there together are judged by the latest alone.
 */
export function refereeOf(game: Data, speaker: string, widestTable: number) {
  const calls: { cards: Interval[]; word: string }[] = [];
  for (const { intervals } of recordingsOf(game)) {
    const rows = intervals.toSorted((a, b) => a.start - b.start);
    let cards: Interval[] = [];
    for (const [at, row] of rows.entries()) {
      if (row.action === speaker) continue;
      cards = [...cards.filter((card) => isGoingOn(card, row.start)), row].slice(-widestTable);
      const next = rows.at(at + 1);
      if (next?.action === speaker) calls.push({ cards, word: nameOf(next) });
      else if (next && next.start > row.start) calls.push({ cards, word: '' });
    }
  }
  const byCards = groupBy(calls, ({ cards }) => keyOf(cards));
  const byLatest = groupBy(calls, ({ cards }) => keyOf(cards.slice(-1)));
  return (cards: GameEvent[]): string | undefined => {
    const heard = byCards.get(keyOf(cards)) ?? byLatest.get(keyOf(cards.slice(-1))) ?? [];
    const byWord = [...groupBy(heard, ({ word }) => word)];
    return byWord.find(([, { length }]) => length >= Math.max(2, USUAL_SHARE * heard.length))?.[0];
  };
}

export type Referee = ReturnType<typeof refereeOf>;
