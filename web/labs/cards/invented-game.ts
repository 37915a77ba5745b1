// The game that the class is teaching. It survives a reload, and every change to its rounds can be undone.
import { batch, computed } from '@preact/signals';
import { kept } from '../../state/work.js';
import { texts } from '../../texts/cards.js';
import { deal, eventOf, type PackCard } from './pack.js';
import { settings } from './settings.js';

interface TaughtRound {
  cards: PackCard[];
  /** An index into the words, so that they can be renamed. */
  word: number;
  /** Whether the computer had guessed it. */
  isHit?: boolean;
}

interface InventedGame {
  rounds: TaughtRound[];
  /** How many pairs have been dealt, used or not. */
  dealt: number;
  /** Cards that were picked by hand, in place of those dealt. */
  picked?: PackCard[];
  /** The rounds of the game before, for as long as Undo can reach them. */
  earlier?: TaughtRound[];
  /** How things stood before a correction, until the next round is taught. */
  uncorrected?: Pick<InventedGame, 'rounds' | 'earlier'> & { words?: string[] };
}

const game = kept<InventedGame>('cards.invented', { rounds: [], dealt: 0 });

const change = (changes: Partial<InventedGame>) => {
  game.value = { ...game.value, ...changes };
};

/** As typed. Each place has a usual word, which stands in while its own is empty. */
export const typedWords = kept('cards.words', texts.teach.usualWords.slice(0, 2));
export const words = computed(() => typedWords.value.map((word, at) => word.trim() || texts.teach.usualWords[at]));

export const rounds = computed(() =>
  game.value.rounds.map(({ cards, word, isHit }) => ({
    cards: cards.map(eventOf),
    word: words.value[word] ?? texts.teach.usualWords[word],
    wordPlace: word,
    isHit,
  })),
);
export const onTable = computed(() => game.value.picked ?? deal(settings.seed.value, game.value.dealt));
export const canUndo = computed(() => {
  const { rounds, earlier, uncorrected } = game.value;
  return rounds.length > 0 || earlier !== undefined || uncorrected !== undefined;
});

export const pick = (picked: PackCard[]) => change({ picked });
export const dealAgain = () => change({ dealt: game.value.dealt + 1, picked: undefined });

export function say(word: number, isHit?: boolean): void {
  change({ rounds: [...game.value.rounds, { cards: onTable.value, word, isHit }], uncorrected: undefined });
  dealAgain();
}

export const startAfresh = () =>
  change({ rounds: [], earlier: game.value.rounds, dealt: 0, picked: undefined, uncorrected: undefined });

function correct(changes: Partial<InventedGame>, wordsBefore?: string[]): void {
  const { rounds, earlier } = game.value;
  change({ ...changes, uncorrected: { rounds, earlier, words: wordsBefore } });
}

/** The round loses its tick or cross, which was for the word before. */
export function correctRound(index: number, word: number): void {
  const { rounds } = game.value;
  correct({ rounds: rounds.with(index, { cards: rounds[index].cards, word }) });
}

export const removeRound = (index: number) => correct({ rounds: game.value.rounds.toSpliced(index, 1) });

export function addWord(): void {
  typedWords.value = [...typedWords.value, texts.teach.usualWords.find((word) => !words.value.includes(word)) ?? ''];
}

/** The rounds in which it was said go with it. */
export function removeWord(place: number): void {
  const without = (rounds: TaughtRound[]) =>
    rounds
      .filter(({ word }) => word !== place)
      .map((round) => (round.word > place ? { ...round, word: round.word - 1 } : round));
  const { rounds, earlier } = game.value;
  batch(() => {
    correct({ rounds: without(rounds), earlier: earlier && without(earlier) }, typedWords.value);
    typedWords.value = words.value.toSpliced(place, 1);
  });
}

/** Takes back a correction, or puts the last round's cards back on the table, or brings back the game before. */
export function undo(): void {
  const { rounds, earlier = [], dealt, uncorrected } = game.value;
  const last = rounds.at(-1);
  if (uncorrected) {
    batch(() => {
      change({ rounds: uncorrected.rounds, earlier: uncorrected.earlier, uncorrected: undefined });
      typedWords.value = uncorrected.words ?? typedWords.value;
    });
  } else if (last) change({ rounds: rounds.slice(0, -1), picked: last.cards, dealt: Math.max(0, dealt - 1) });
  else change({ rounds: earlier, earlier: undefined, dealt: earlier.length, picked: undefined });
}
