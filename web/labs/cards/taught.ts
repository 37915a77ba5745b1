// A game that a class invents, as the stream that the learner gets.
import type { Interval } from 'tempolearn';
import type { GameEvent, Round } from './events.js';

/** A few rounds are quick to learn from, so the population can be large enough to miss no simple rule. */
export const TEACHING_OPTIONS = { target: 'speech', horizon: 2, chooser: 'ordered', population: 300 } as const;

export const SPOKEN_AT = 2;

export const laidRows = (cards: GameEvent[]): Interval[] =>
  cards.map((card, start) => ({ ...card, start, end: SPOKEN_AT + 2 }));

/** Each round is a recording of its own, so that no rule can lean on the round before. */
export const taughtRows = (rounds: Round[]): Interval[] =>
  rounds.flatMap(({ cards, word }, index) =>
    [
      ...laidRows(cards),
      { action: TEACHING_OPTIONS.target, attributes: { word }, start: SPOKEN_AT, end: SPOKEN_AT + 1 },
    ].map((row) => ({ recording: `round ${index + 1}`, ...row })),
  );
