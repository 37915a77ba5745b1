// Draws an event as a card: with pips, a colour and a shape, or a hand sign if it has them, and else in words.
import { File, type LucideIcon, Mountain, Scissors } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { texts } from '../../texts/cards.js';
import { type GameEvent, nameOf } from './events.js';

const INK = '#1d2230';
const PAPER = '#fffdf7';

// Red and green also differ in lightness, and every card has its colour's name.
const COLOURS = new Map([
  ['red', '#b3261e'],
  ['green', '#008a68'],
  ['blue', '#1d56b8'],
]);

// Each fits a square from -10 to 10.
const SHAPES = new Map([
  ['circle', 'M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0'],
  ['square', 'M-8.6-8.6h17.2v17.2H-8.6z'],
  ['triangle', 'M0-11L10.6 7.6H-10.6z'],
]);
const SUITS = new Map([
  ['hearts', 'M0 10C-3 5-10 1-10-4.5C-10-11-1.5-11.5 0-5C1.5-11.5 10-11 10-4.5C10 1 3 5 0 10z'],
  ['diamonds', 'M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11z'],
  [
    'spades',
    'M0-11C3-6 9.5-3 9.5 2C9.5 7.5 3 8 1 4Q1.3 8 3.5 10.5H-3.5Q-1.3 8-1 4C-3 8-9.5 7.5-9.5 2C-9.5-3-3-6 0-11z',
  ],
  ['clubs', 'M-2.6-1.8A4.9 4.9 0 1 1 2.6-1.8A4.9 4.9 0 1 1 1 4Q1.3 8 3.5 10.5H-3.5Q-1.3 8-1 4A4.9 4.9 0 1 1-2.6-1.8z'],
]);
const SIGNS = new Map<string, LucideIcon>([
  ['rock', Mountain],
  ['paper', File],
  ['scissors', Scissors],
]);

/** For each number, the rows of its pips down both sides and down the middle, from -1 to 1. */
const PIPS: [sides: number[], middle: number[]][] = [
  [[], [0]],
  [[], [-1, 1]],
  [[], [-1, 0, 1]],
  [[-1, 1], []],
  [[-1, 1], [0]],
  [[-1, 0, 1], []],
  [[-1, 0, 1], [-0.5]],
  [
    [-1, 0, 1],
    [-0.5, 0.5],
  ],
  [[-1, -0.33, 0.33, 1], [0]],
  [
    [-1, -0.33, 0.33, 1],
    [-0.67, 0.67],
  ],
];

const at = (x: number, y: number, scale: number) => `translate(${x} ${y}) scale(${scale})`;

function Pips({ suit, number, isRed }: { suit: string; number: number; isRed: boolean }) {
  const [sides, middle] = PIPS[number - 1];
  const pips = [
    ...sides.flatMap((y) => [
      [-1, y],
      [1, y],
    ]),
    ...middle.map((y) => [0, y]),
  ];
  return (
    <g fill={isRed ? '#c4271d' : INK}>
      <g class="in-detail">
        {[0, 180].map((turn) => (
          <g key={turn} transform={`rotate(${turn})`}>
            <text x={-38} y={-51} font-size={17}>
              {number}
            </text>
            <path d={suit} transform={at(-38, -41, 0.5)} />
          </g>
        ))}
        {pips.map(([x, y]) => (
          <path
            key={`${x} ${y}`}
            d={suit}
            transform={`${at(x * 18, y * 42, number === 1 ? 2.2 : 0.82)} rotate(${y > 0 ? 180 : 0})`}
          />
        ))}
      </g>
      <g class="in-brief">
        <text y={-8} font-size={60}>
          {number}
        </text>
        <path d={suit} transform={at(0, 32, 2.5)} />
      </g>
    </g>
  );
}

function Coloured({ name, fill, shape }: { name: string; fill: string; shape?: string }) {
  const initial = name[0].toUpperCase();
  return (
    <>
      <rect x={-44} y={-64} width={88} height={128} rx={6} fill={fill} />
      <g class="in-detail" fill={PAPER} font-size={13}>
        <ellipse rx={33} ry={45} transform="rotate(24)" fill={shape ? PAPER : 'none'} stroke={PAPER} stroke-width={3} />
        {shape ? (
          <path d={shape} transform="scale(2.2)" fill={fill} />
        ) : (
          <text y={14} font-size={42}>
            {initial}
          </text>
        )}
        {[0, 180].map((turn) => (
          <text key={turn} x={-39} y={-49} text-anchor="start" transform={`rotate(${turn})`}>
            {name}
          </text>
        ))}
      </g>
      <g class="in-brief" fill={PAPER}>
        {shape && <path d={shape} transform={at(0, 22, 3.1)} />}
        <text y={shape ? -22 : 22} font-size={shape ? 44 : 64}>
          {initial}
        </text>
      </g>
    </>
  );
}

const LONGEST_LINE = 14;
const MOST_LINES = 5;

function Written({ lines, top, children }: { lines: unknown[]; top: number; children?: ComponentChildren }) {
  return (
    <>
      <rect x={-44} y={-64} width={88} height={128} rx={6} fill="#fff3c4" />
      {children}
      {lines
        .slice(0, MOST_LINES)
        .map(String)
        .map((line, row) => (
          <text
            key={row}
            y={top + row * 17}
            font-size={Math.min(17, 150 / Math.min(line.length, LONGEST_LINE))}
            fill={INK}
          >
            {line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE - 1)}…` : line}
          </text>
        ))}
    </>
  );
}

/** The face of a card from one of the packs that can be drawn. */
function drawingOf({ attributes = {} }: GameEvent) {
  const { colour, shape, suit, number, sign, ...others } = attributes;
  const [pip, fill, Sign] = [SUITS.get(String(suit)), COLOURS.get(String(colour)), SIGNS.get(String(sign))];
  if (pip && typeof number === 'number' && PIPS[number - 1]) {
    return <Pips suit={pip} number={number} isRed={colour === 'red'} />;
  }
  const outline = SHAPES.get(String(shape));
  if (fill && Object.keys(attributes).length === (outline ? 2 : 1)) {
    return <Coloured name={String(colour)} fill={fill} shape={outline} />;
  }
  return (
    Sign && (
      <Written lines={[sign, ...Object.values(others)]} top={35}>
        <Sign x={-29} y={-46} size={58} color={INK} aria-hidden />
      </Written>
    )
  );
}

export const hasDrawing = (card: GameEvent) => drawingOf(card) !== undefined;

function Picture({ card }: { card: GameEvent }) {
  const lines = [...new Set([...card.action.split(/[\s_-]+/), ...Object.values(card.attributes ?? {})])];
  return drawingOf(card) ?? <Written lines={lines} top={14 - 8.5 * Math.min(MOST_LINES, lines.length)} />;
}

export function CardFace({
  card,
  name = nameOf(card),
  isMissed,
}: {
  card: GameEvent;
  name?: string;
  isMissed?: boolean;
}) {
  return (
    <svg
      class={isMissed ? 'playing-card missed' : 'playing-card'}
      viewBox="-50 -70 100 140"
      role="img"
      aria-label={isMissed ? texts.missedCard(name) : name}
    >
      <rect x={-49.5} y={-69.5} width={99} height={139} rx={9} fill={PAPER} stroke="#0004" />
      <Picture card={card} />
    </svg>
  );
}
