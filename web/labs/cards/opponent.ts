// In the worker: plays the user's moves to a model, which answers each with a word or with silence.
import type { LivePredictor } from 'tempolearn';
import { forecastOf } from '../../rules/summaries.js';
import { type GameEvent, type Round, wordOf } from './events.js';
import type { Deck } from './game.js';
import type { Referee } from './referee.js';

export type Move = GameEvent | 'clear';

/** Moves and words follow one another at the `pace` of the game that it learnt from. */
export function play(live: LivePredictor, moves: Move[], { blank, width }: Deck, pace: number, referee: Referee) {
  const rounds: (Round & { rightWord?: string; isHit?: boolean })[] = [];
  let cards: GameEvent[] = [];
  let [time, deals] = [0, 0];

  function answer() {
    time += pace;
    const forecast = forecastOf(live.predict(time));
    const [likeliest] = forecast.outcomes;
    const word = wordOf(likeliest);
    const askedAt = time;
    for (const spoken of likeliest.intervals) live.add({ ...spoken, start: time, end: time + pace });
    if (word) time += pace;
    const rightWord = referee(cards);
    const isHit = rightWord === undefined ? undefined : rightWord === word;
    // Keeping quiet counts only where a word was due, or it would be an easy half of the score.
    const isCall = cards.length > 0 && Boolean(word || rightWord);
    if (isCall) rounds.push({ cards, word, rightWord, isHit });
    return { forecast, word, askedAt, call: isCall ? rounds.at(-1) : undefined };
  }

  function clear() {
    for (const card of cards) live.end({ ...card, time });
    cards = [];
    deals++;
    if (blank) live.add({ action: blank, start: time, end: time + pace });
    return answer();
  }

  function lay(card: GameEvent) {
    if (cards.length === width) clear();
    cards = [...cards, card];
    live.start({ ...card, time });
    return answer();
  }

  let latest = clear();
  for (const move of moves) latest = move === 'clear' ? clear() : lay(move);
  return { ...latest, cards, deals, rounds, history: live.toJSON() };
}
