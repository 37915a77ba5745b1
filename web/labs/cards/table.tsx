import { Bot, type LucideIcon, User } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Card, Scroller } from '../../controls/index.js';
import { Mark } from '../../rules/odds.js';
import { texts } from '../../texts/cards.js';
import { CardFace } from './card-face.js';
import type { GameEvent, Round } from './events.js';
import type { Fault } from './game.js';

type LaidCard = GameEvent & { fault?: Fault };

const SPEAKERS: Record<string, LucideIcon> = { person: User, computer: Bot };

interface Props {
  /** By place, with gaps. A card is dealt anew when its `key` changes. */
  places: ((LaidCard & { key: unknown }) | undefined)[];
  speaker: 'person' | 'computer';
  /** Empty for silence. */
  word: string;
  /** In small print under the word. */
  aside?: string;
  /** Whether the word is the right one. */
  isHit?: boolean;
  /** Whether screen readers announce each word. */
  isAnnounced: boolean;
  /** What goes under the card in a place. */
  children?: (place: number) => ComponentChildren;
}

/** The felt, with a pack, the cards that have been dealt, and whoever calls them. */
export function Table({ places, speaker, word, aside, isHit, isAnnounced, children }: Props) {
  const Speaker = SPEAKERS[speaker];
  return (
    <div class="felt" style={{ '--places': Math.max(2, places.length) }}>
      <div class="pack" />
      <div class="places">
        {places.map((card, place) => (
          <div key={place} class="place-column">
            <div class="place">
              {card && <CardFace key={card.key} card={card} isMissed={card.fault === 'missed'} />}
            </div>
            {children?.(place)}
          </div>
        ))}
      </div>
      <div class="caller" aria-live={isAnnounced ? 'polite' : 'off'}>
        <p key={word} class={word ? 'bubble' : 'bubble silent'} data-name="word">
          <strong style={{ '--letters': Math.max(...word.split(/[\s-]/).map(({ length }) => length), 1) }}>
            {word || texts.silent}
          </strong>{' '}
          {aside}
        </p>
        <span class="speaker">
          <Speaker aria-hidden />
          {isHit !== undefined && <Mark isHit={isHit} />}
        </span>
      </div>
    </div>
  );
}

interface PlayedRound extends Round {
  cards: LaidCard[];
  /** Whether the computer guessed the word. */
  isHit?: boolean;
  isWrong?: boolean;
}

const MOST_ROUNDS = 40;

interface RoundsProps {
  title: string;
  note?: string;
  rounds: PlayedRound[];
  /** Controls for the round with this index, in place of its word. With them, all rounds are listed. */
  editor?: (index: number) => ComponentChildren;
}

/** A bare action has only its name to show, which would be too small to read on a card. */
const SmallCard = ({ card }: { card: LaidCard }) =>
  card.attributes ? <CardFace card={card} isMissed={card.fault === 'missed'} /> : <small>{card.action}</small>;

const Word = ({ word, isWrong }: PlayedRound) =>
  isWrong ? <b class="bad">{texts.wrongWord(word)}</b> : <b>{word || texts.silent}</b>;

/** The latest rounds, newest first. */
export function RoundsCard({ title, note, rounds, editor }: RoundsProps) {
  const latest = [...rounds.entries()].slice(editor ? 0 : -MOST_ROUNDS).reverse();
  return (
    <Card name="rounds" title={title} note={note}>
      <Scroller>
        <ol class="rounds" reversed start={rounds.length}>
          {latest.map(([index, round]) => (
            <li key={index}>
              <span class="round-cards">
                {round.cards.map((card, place) => (
                  <SmallCard key={place} card={card} />
                ))}
              </span>
              {editor ? editor(index) : <Word {...round} />}
              {round.isHit !== undefined && <Mark isHit={round.isHit} />}
            </li>
          ))}
        </ol>
      </Scroller>
    </Card>
  );
}
