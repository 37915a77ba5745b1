// The game that the class is teaching. It survives a reload, and every change to its rounds can be undone.
import { computed } from '@preact/signals';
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
    isHit,
  })),
);
export const onTable = computed(() => game.value.picked ?? deal(settings.seed.value, game.value.dealt));
export const canUndo = computed(() => game.value.rounds.length > 0 || game.value.earlier !== undefined);

export const pick = (picked: PackCard[]) => change({ picked });
export const dealAgain = () => change({ dealt: game.value.dealt + 1, picked: undefined });

export function say(word: number, isHit?: boolean): void {
  change({ rounds: [...game.value.rounds, { cards: onTable.value, word, isHit }] });
  dealAgain();
}

export const startAfresh = () => change({ rounds: [], earlier: game.value.rounds, dealt: 0, picked: undefined });

/** Puts the last round's cards back on the table, or brings back the game before. */
export function undo(): void {
  const { rounds, earlier = [], dealt } = game.value;
  const last = rounds.at(-1);
  if (last) change({ rounds: rounds.slice(0, -1), picked: last.cards, dealt: Math.max(0, dealt - 1) });
  else change({ rounds: earlier, earlier: undefined, dealt: earlier.length, picked: undefined });
}
