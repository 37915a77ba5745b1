import { choice, defineSettings, evenStops, numeric, place } from '../state/setting.js';
import { texts } from '../texts/rules.js';
import type { Problem } from './streams.js';

/** How a lab searches for rules. Each lab has its own. */
export const searchSettings = () => ({
  chooser: choice(texts.chooser, 'ordered', texts.choosers),
  population: numeric(texts.population, 60, [4, 10, 20, 60, 200, 600, 2000, 6000]),
  tournament: numeric(texts.tournament, 5, [1, 2, 5, 10, 20]),
  /** Which search to run: each starts from other random candidates. Saved links know it by this name. */
  restarts: numeric(texts.search, 1, evenStops(1, 8)),
  /** The generation at which evolution was paused. */
  generation: place(),
});

export type SearchSettings = ReturnType<typeof searchSettings>;

/** One search at a time, so that the rules on the screen are always those of the population beside them. */
export function searchOptions({ chooser, population, tournament, restarts }: SearchSettings): Problem['options'] {
  const method = chooser.value === 'paper' ? { preset: chooser.value } : { chooser: chooser.value };
  return { ...method, population: population.value, tournament: tournament.value, restarts: 1, seed: restarts.value };
}

export const { view } = defineSettings('rules', { view: choice(texts.view, 'english', texts.views) });

/** So that the test is never the stream that was learnt from, whatever the two seeds. */
export const testSeedOf = (seed: number) => seed + 10_000;
