// The park and its walkers as paths in metres, which both an SVG and a canvas can draw.
import type { ScenePoint } from 'tempolearn';

export const PARK = { width: 40, height: 24 };

/** Filled, or if it has a `width`, stroked. */
export interface Shape {
  path: string;
  color: string;
  width?: number;
}

const oval = (x: number, y: number, across: number, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0`;

const SHADOW = '#1d223026';

const tree = ([x, y, size]: number[]): Shape[] => [
  { path: oval(x + 0.3, y, size, size * 0.35), color: SHADOW },
  { path: `M${x} ${y}v${-size}`, color: '#7a5638', width: size * 0.3 },
  { path: oval(x, y - size * 1.5, size), color: '#5c9a62' },
  { path: oval(x - size * 0.25, y - size * 1.75, size * 0.6), color: '#76b173' },
];

const bench = ([x, y]: number[]): Shape[] => [
  { path: `M${x + 0.3} ${y - 0.6}v1.1m1.6 0v-1.1`, color: '#5b4a3a', width: 0.14 },
  { path: `M${x} ${y}h2.2m0-0.5h-2.2`, color: '#a9754a', width: 0.3 },
];

const TREES = [
  [2.5, 5.6, 1.6],
  [5.6, 7, 1.3],
  [19.5, 5, 1.5],
  [22.6, 3.8, 1.1],
  [38, 13.4, 1.2],
  [3, 21.4, 1.4],
  [6, 22.8, 1.2],
  [13.6, 21.2, 1.5],
  [17, 22.6, 1.2],
  [22.4, 22.6, 1],
];

const BENCHES = [
  [8, 15.4],
  [17.4, 16],
];

export function scenery(paths: ScenePoint[][]): Shape[] {
  const walks = paths.map((points) => `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}`).join('');
  return [
    { path: `M0 0h${PARK.width}v${PARK.height}H0z`, color: '#bfdba4' },
    { path: oval(4, 4, 8, 5) + oval(11, 23, 14, 5) + oval(37, 12, 8, 4.4), color: '#b2d398' },
    { path: walks, color: '#d3c39c', width: 2.9 },
    { path: walks, color: '#f1e6c8', width: 2.5 },
    { path: oval(32.4, 12, 3.7, 2.3), color: '#e3dcc0' },
    { path: oval(32.4, 12, 3.3, 1.9), color: '#8cc3e0' },
    { path: 'M30.6 11.5h1.4m0.8 1.1h1.6', color: '#d5ecf7', width: 0.16 },
    { path: oval(12.4, 6.9, 3.2, 0.6), color: SHADOW },
    { path: 'M9.6 4h5v2.9h-5z', color: '#f7f0e0' },
    { path: 'M9 4.2l1.1-1.9h4l1.1 1.9z', color: '#b9603f' },
    { path: 'M10.3 4.9h1v2h-1zM12.1 4.9h1.8v1h-1.8z', color: '#5b6b85' },
    ...BENCHES.flatMap(bench),
    ...TREES.flatMap(tree),
  ];
}

const COATS = ['#1c63c4', '#c2410c', '#6d4bc4', '#0b7a63', '#b83280'];
const SKINS = ['#e0ac7e', '#8d5a3b', '#c68655'];

/** How far the middle of a figure is above the point where it stands. */
export const FIGURE_MIDDLE = 0.75;

/** Someone standing at a point. Their stride follows from where they are. */
export function figure({ x, y, walker }: ScenePoint & { walker: number }): Shape[] {
  const [stride, feet] = [0.42 * Math.sin(x * 1.9), y + 0.7];
  const coat = COATS[walker % COATS.length];
  return [
    { path: oval(x, feet + 0.1, 0.7, 0.22), color: SHADOW },
    { path: `M${x - stride} ${feet}L${x} ${feet - 1}L${x + stride} ${feet}`, color: '#2b3042', width: 0.32 },
    { path: `M${x} ${feet - 1.15}v-0.55`, color: coat, width: 0.8 },
    {
      path: `M${x - stride * 1.4} ${feet - 1.1}L${x} ${feet - 1.9}L${x + stride * 1.4} ${feet - 1.1}`,
      color: coat,
      width: 0.26,
    },
    { path: oval(x, feet - 2.55, 0.42), color: '#2b3042' },
    { path: oval(x, feet - 2.43, 0.36), color: SKINS[walker % SKINS.length] },
  ];
}
