// Simulated sloppy drawings, on a pad of 100 by 100.
import { evenly, type Sample } from './capture.js';

export const SHAPES = ['circle', 'zigzag', 'tick'] as const;
export type Shape = (typeof SHAPES)[number] | 'scribble';

function outline(shape: Shape, wobble: (size: number) => number): Sample[] {
  const sloppy = (xs: number[], ys: number[]) => xs.map((x, at) => [x + wobble(0.18), ys[at] + wobble(0.18)]);
  if (shape === 'zigzag') return sloppy([-1, -0.5, 0, 0.5, 1], [0.7, -0.7, 0.7, -0.7, 0.7]);
  if (shape === 'tick') return sloppy([-0.9, -0.3, 1], [0.1, 0.9, -1]);
  if (shape === 'scribble') return Array.from({ length: 9 }, () => [wobble(1), wobble(1)]);
  const [from, turns] = [wobble(0.4), 1 + wobble(0.1)];
  return Array.from({ length: 25 }, (_, at) => {
    const angle = from + (2 * Math.PI * turns * at) / 24;
    return [-Math.sin(angle) + wobble(0.04), -Math.cos(angle) + wobble(0.04)];
  });
}

/** Each seed gives it another size, place and slant. */
export function drawn(shape: Shape, seed: number): Sample[] {
  let draws = 0;
  const wobble = (size: number) => size * (((Math.abs(Math.sin(seed * 101 + ++draws)) * 10_000) % 2) - 1);
  const [size, slant, left, top] = [27 + wobble(10), wobble(0.15), 50 + wobble(8), 50 + wobble(8)];
  const placed = outline(shape, wobble).map(([x, y]) => [left + size * (x - slant * y), top + size * (y + slant * x)]);
  return evenly(placed, 'drawing');
}
