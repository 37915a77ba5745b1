import { computed } from '@preact/signals';
import * as v from 'valibot';
import { searchOptions, searchSettings, testSeedOf } from '../../rules/settings.js';
import type { Problem, Stream } from '../../rules/streams.js';
import { ownSource, selection } from '../../state/data.js';
import { choice, defineSettings, evenStops, flag, numeric, seed, setting } from '../../state/setting.js';
import { texts } from '../../texts/cards.js';
import { texts as shared } from '../../texts/rules.js';
import { texts as shell } from '../../texts/shell.js';

export const settings = defineSettings('cards', {
  game: choice(texts.game, 'uno', texts.games),
  rounds: numeric(texts.rounds, 50, [5, 10, 15, 20, 30, 50, 100, 200]),
  noise: numeric(texts.noise, 0, evenStops(0, 0.5, 0.05)),
  seed: seed(shell.seed),
  speed: numeric(shared.speed, 1, [0.5, 1, 2, 4]),
  silence: flag(texts.play.silence, true),
  ...searchSettings(),
  /** The names of the cards that were laid on Play, with null for clearing the table, and the game that they were laid in. */
  played: setting('', null, v.nullable(v.object({ game: v.string(), moves: v.array(v.nullable(v.string())) }))),
});

export const played = selection(settings.played);

export const TEST_ROUNDS = 200;

export const stream = computed<Stream>(
  () =>
    ownSource.value ?? {
      simulator: settings.game.value,
      training: { rounds: settings.rounds.value, noise: settings.noise.value, seed: settings.seed.value },
      test: { rounds: TEST_ROUNDS, seed: testSeedOf(settings.seed.value) },
    },
);

/** Evolve and Play share it, so that Play has the rules that were just evolved. */
export const problemOf = (speaker: string): Problem => ({
  stream: stream.value,
  options: { target: speaker, silence: settings.silence.value, ...searchOptions(settings) },
});
