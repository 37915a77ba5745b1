import { intervalsToCsv, learnRules, simulate } from 'tempolearn';
import { dataOf } from '../../engine/data.js';
import { rememberLast } from '../../engine/remember.js';
import type { Run } from '../../engine/service.js';
import { modelOf, type Problem, partsOf, type Stream } from '../../rules/streams.js';
import { excerptOf, forecastOf, momentsOf, summaryOf } from '../../rules/summaries.js';
import type { GameEvent, Round } from './events.js';
import { deckOf, placed, roundsOf, speakersOf, withFaults } from './game.js';
import { type Move, play } from './opponent.js';
import { refereeOf } from './referee.js';
import { laidRows, SPOKEN_AT, TEACHING_OPTIONS, taughtRows } from './taught.js';

const MOST_SPEAKERS = 100;
/** Enough for every pair of cards to come up several times. */
const REFEREED_ROUNDS = 1500;

interface Table {
  stream: Stream;
  speaker: string;
}

const gameOf = rememberLast(async ({ stream, speaker }: Table) => {
  const { rows: recorded, axis } = excerptOf((await partsOf(stream)).training);
  const clean = 'simulator' in stream && (await simulate(stream.simulator, { ...stream.training, noise: 0 }));
  const truth = clean ? excerptOf(clean).rows : recorded;
  const rows = placed(withFaults(recorded, truth), ({ action }) => action);
  const transcript = { rows, speaker, deck: deckOf(recorded, speaker) };
  return { ...transcript, rounds: roundsOf(transcript), axis, ...momentsOf(rows) };
});

export type Game = Awaited<ReturnType<typeof gameOf>>;

/** It knows the whole of a user's stream, or a long simulated game in which nothing is spoilt. */
const refereeFor = rememberLast(async (table: Table) => {
  const { stream, speaker } = table;
  const game =
    'simulator' in stream ? simulate(stream.simulator, { ...stream.test, rounds: REFEREED_ROUNDS }) : dataOf(stream);
  return refereeOf(await game, speaker, (await gameOf(table)).deck.width);
});

const taughtModel = rememberLast((rounds: Round[], run: Run) =>
  learnRules(taughtRows(rounds), { ...TEACHING_OPTIONS, ...run }),
);

export const cardsEngine = {
  speakers: async (stream: Stream) =>
    speakersOf(excerptOf((await partsOf(stream)).training).rows).slice(0, MOST_SPEAKERS),

  game: (table: Table) => gameOf(table),

  async play({ problem, moves }: { problem: Problem; moves: Move[] }, run: Run) {
    const table = { stream: problem.stream, speaker: String(problem.options.target) };
    const { deck, pace } = await gameOf(table);
    const model = await modelOf(problem, run);
    return play(model.live(), moves, deck, pace, await refereeFor(table));
  },

  /** What the rounds so far teach, and what it would say to the cards on the table. */
  async teach({ rounds, cards }: { rounds: Round[]; cards: GameEvent[] }, run: Run) {
    const model = await taughtModel(rounds, run);
    const live = model.live();
    for (const row of laidRows(cards)) live.add(row);
    return { model: summaryOf(model), forecast: forecastOf(live.predict(SPOKEN_AT)) };
  },

  taughtCsv: (rounds: Round[]) => intervalsToCsv(taughtRows(rounds)),
  taughtJson: async (rounds: Round[], run: Run) => JSON.stringify(await taughtModel(rounds, run)),
};
