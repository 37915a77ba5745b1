// Simulates gestures drawn with a finger. Run by itself, it prints gestures.csv.
import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { randomNumbers } from './random.js';

export const SHAPES = ['circle', 'triangle', 'zigzag'];

const CORNERS = {
  zigzag: [[-1, -1], [1, -1], [-1, 1], [1, 1]],
  triangle: [[0, -1], [1, 1], [-1, 1], [0, -1]],
};

/** Gives a function from 0..1 to a point of one sloppy copy of the shape. */
function pathOf(shape, wobble) {
  if (shape === 'circle') {
    const [from, turns] = [wobble(0.4), 1 + wobble(0.1)];
    return (at) => [Math.sin(from + 2 * Math.PI * turns * at), -Math.cos(from + 2 * Math.PI * turns * at)];
  }
  const corners =
    CORNERS[shape]?.map((corner) => corner.map((value) => value + wobble(0.25))) ??
    Array.from({ length: 9 }, () => [wobble(1), wobble(1)]);
  return (at) => {
    const place = Math.min(at * (corners.length - 1), corners.length - 1.001);
    const [from, to] = corners.slice(Math.floor(place));
    return from.map((value, axis) => value + (to[axis] - value) * (place % 1));
  };
}

/** Simulated strokes, each with its own place, size, slant and speed. A shape other than the three is a scribble. */
export function strokes(shapes, each, seed) {
  const random = randomNumbers(seed);
  const wobble = (size) => size * (2 * random() - 1);
  return shapes.flatMap((label) =>
    Array.from({ length: each }, (_, index) => {
      const path = pathOf(label, wobble);
      const [count, pace, size, slant] = [50 + Math.round(wobble(15)), 1 + wobble(0.2), 80 + wobble(30), wobble(0.15)];
      const centre = [200 + wobble(80), 200 + wobble(80)];
      const points = Array.from({ length: count }, (_, at) => path((at / (count - 1)) ** pace));
      const times = points.map((_, at) => at * 16);
      return ['x', 'y'].map((name, axis) => ({
        name,
        recording: `${label}-${index}`,
        label,
        times,
        values: points.map((point) => centre[axis] + size * (point[axis] + (axis ? slant : -slant) * point[1 - axis]) + wobble(2)),
      }));
    }).flat(),
  );
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const series = strokes(SHAPES, 8, 1);
  const rows = series.flatMap(({ name, recording, label, times, values }, index) =>
    name === 'x' ? times.map((time, at) => [recording, label, time, Math.round(values[at]), Math.round(series[index + 1].values[at])]) : [],
  );
  console.log(['recording,label,time,x,y', ...rows].join('\n'));
}
