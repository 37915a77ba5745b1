// A moving sketch of each lab, 240 by 90. Styles alone move them, so the page is there before any computing has begun.
// Each loop has three beats; with reduced motion, the first stands still.
import type { ComponentChildren } from 'preact';
import { palette } from 'tempolearn/charts';
import { texts } from '../texts/start.js';

const t = texts.pictures;
const [BLUE, ORANGE, GREEN, PINK, RED] = palette;

const bar = (x: number, y: number, width: number, fill: string, height = 12) => (
  <rect x={x} y={y} width={width} height={height} rx={height / 3} fill={fill} />
);

/** Shows one thing at each beat. */
const beats = <Item,>(items: Item[], draw: (item: Item, beat: number) => ComponentChildren) =>
  items.map((item, beat) => (
    <g key={beat} class="beat" style={{ '--beat': beat }}>
      {draw(item, beat)}
    </g>
  ));

/** Glides to a place at each beat. */
const gliding = (places: string[], children: ComponentChildren) => (
  <g class="gliding" style={{ '--first': places[0], '--second': places[1], '--third': places[2] }}>
    {children}
  </g>
);

const across = (...shifts: number[]) => shifts.map((x) => `translateX(${x}px)`);

function verdict(text: string, x: number, y: number) {
  const width = text.length * 6.6 + 14;
  return (
    <g class="sketch-verdict" transform={`translate(${x} ${y})`}>
      <rect x={-width / 2} y={-10} width={width} height={20} rx={5} />
      <text y={4}>{text}</text>
    </g>
  );
}

const intervals = (
  <>
    {bar(45, 10, 80, BLUE, 20)}
    {gliding(across(0, 30, 58), bar(95, 35, 55, ORANGE, 20))}
    {beats(t.relations, (relation) => verdict(relation, 120, 73))}
  </>
);

const OTHER_BARS = [
  [62, 0, 18],
  [138, 1, 20],
  [6, 2, 12],
  [74, 2, 16],
  [150, 0, 8],
  [218, 0, 16],
  [222, 1, 12],
];

const mining = (
  <>
    {gliding(across(0, 74, 148), <rect class="sketch-window" x={16} y={8} width={56} height={74} rx={7} />)}
    <g opacity={0.3}>{OTHER_BARS.map(([x, lane, width]) => bar(x, 18 + 21 * lane, width, palette[lane]))}</g>
    {[22, 96, 170].map((x) => [bar(x, 18, 22, BLUE), bar(x + 13, 39, 22, ORANGE), bar(x + 28, 60, 16, GREEN)])}
  </>
);

/** For each beat, how likely each activity is. */
const CHANCES = [
  [0.9, 0.2, 0.06],
  [0.16, 0.88, 0.1],
  [0.08, 0.14, 0.94],
];

const training = (
  <>
    {gliding(across(0, 16, -8), bar(14, 18, 34, BLUE))}
    {gliding(across(0, -20, 14), bar(36, 39, 30, ORANGE))}
    {gliding(across(0, 4, -38), bar(54, 60, 26, GREEN))}
    <path class="sketch-line" d="M92 45h14m-5-5 5 5-5 5" />
    {t.activities.map((name, row) => (
      <g key={name} transform={`translate(170 ${18 + 21 * row})`}>
        <text x={-5} y={10} text-anchor="end">
          {name}
        </text>
        {gliding(
          CHANCES.map((chances) => `scaleX(${chances[row]})`),
          bar(0, 0, 62, 'currentColor'),
        )}
      </g>
    ))}
  </>
);

const GESTURES = ['M70 14a31 31 0 1 0 4 0', 'M30 66l20-42 20 42 20-42 20 42', 'M40 46l22 26 46-56'];

const gestures = beats(GESTURES, (path, beat) => (
  <>
    <path class="sketch-stroke" d={path} pathLength={1} stroke={PINK} />
    {verdict(t.gestures[beat], 178, 45)}
  </>
));

const card = (x: number, turn: number, [fill, isRound]: readonly [string, boolean]) => (
  <g transform={`translate(${x} 45) rotate(${turn})`}>
    <rect class="sketch-card" x={-22} y={-31} width={44} height={62} rx={6} />
    <rect x={-12} y={-12} width={24} height={24} rx={isRound ? 12 : 2} fill={fill} />
  </g>
);

const DEALS = [
  [
    [RED, true],
    [RED, false],
  ],
  [
    [BLUE, false],
    [GREEN, false],
  ],
  [
    [GREEN, true],
    [GREEN, true],
  ],
] as const;

const cards = beats([...DEALS], ([first, second], beat) => (
  <>
    {card(46, -7, first)}
    {card(98, 6, second)}
    {verdict(t.words[beat], 182, 45)}
  </>
));

const CAMERAS = [
  [40, 50],
  [120, 50],
  [196, 24],
  [196, 70],
];

const cctv = (
  <>
    <path class="sketch-path" d="M8 50h132l40-26h52M140 50l40 20h52" />
    {CAMERAS.map(([x, y], at) => (
      <circle
        key={at}
        cx={x}
        cy={y}
        r={15}
        fill={palette[at]}
        fill-opacity={0.25}
        stroke={palette[at]}
        stroke-width={1.5}
      />
    ))}
    {gliding(
      [1, 2, 0].map((at) => `translate(${CAMERAS[at][0]}px, ${CAMERAS[at][1]}px)`),
      <path class="sketch-line" d="M0-5v7m-4 8 4-8 4 8m-9-13h10M0-8a2 2 0 1 0-.1 0" />,
    )}
    {beats(t.next, (text) => verdict(text, 72, 16))}
  </>
);

/** By the id of the lab. */
export const pictures: Record<string, ComponentChildren> = { intervals, mining, training, gestures, cards, cctv };
