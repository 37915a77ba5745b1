// A plain grey film of the `cctv` scene, so that a tracker can be tried on people whose paths are known.
import type { ScenePoint } from '../generated/bindings.js';
import { TempolearnError } from '../runtime/error.js';
import { type Scene, walkersAt } from './scene.js';

export interface FilmOptions {
  /** Of a frame, in pixels. @default 320 */
  width?: number;
  /** Of a frame, in pixels. @default 192 */
  height?: number;
  /** Frames a second. @default 10 */
  frameRate?: number;
}

/** In metres. */
const BODY = { width: 0.7, height: 1.8, shadow: 1.4 };
/** Grey levels. Their numbers have no common factor, so that a dress is slow to come again. */
const COATS = [30, 235, 70, 50, 210];
const TROUSERS = [20, 80, 45];
const SHADE = 0.7;

/** The grey frames of a scene, with each walker's feet at their position. Each frame is overwritten by the next. */
export function* filmScene(scene: Scene, options: FilmOptions = {}): Generator<Uint8Array> {
  const { width = 320, height = 192, frameRate = 10 } = options;
  if (![width, height].every((side) => Number.isInteger(side) && side > 0) || !(frameRate > 0 && frameRate < 1e6)) {
    throw new TempolearnError('invalid-option', 'A film needs a whole width and height, and a frameRate, above 0.');
  }
  const ground = Uint8Array.from({ length: width * height }, (_, at) => 125 + (Math.imul(at, at ^ 0x9e3779b1) >>> 27));
  const frame = new Uint8Array(ground.length);
  const [across, down] = [width / scene.width, height / scene.height];

  /** `shade` gets the pixel, and how far down the oval it is, from -1 to 1. */
  function fillOval({ x, y }: ScenePoint, wide: number, tall: number, shade: (at: number, part: number) => number) {
    const lastRow = Math.min(height, Math.round((y + tall / 2) * down));
    for (let row = Math.max(0, Math.round((y - tall / 2) * down)); row < lastRow; row++) {
      const part = ((row + 0.5) / down - y) / (tall / 2);
      const half = (wide / 2) * Math.sqrt(Math.max(0, 1 - part ** 4));
      const last = Math.min(width, Math.round((x + half) * across));
      for (let column = Math.max(0, Math.round((x - half) * across)); column < last; column++) {
        frame[row * width + column] = shade(row * width + column, part);
      }
    }
  }

  const end = scene.walkers.reduce((latest, { track }) => Math.max(latest, track[track.length - 1].time), 0) + 1;
  for (let index = 0; index < end * frameRate; index++) {
    frame.set(ground);
    const farthestFirst = walkersAt(scene, index / frameRate).sort((a, b) => a.y - b.y || a.walker - b.walker);
    for (const { x, y } of farthestFirst) {
      fillOval({ x: x + BODY.shadow / 2, y }, BODY.shadow, 0.4, (at) => SHADE * ground[at]);
    }
    for (const { x, y, walker } of farthestFirst) {
      const [coat, trousers] = [COATS[walker % COATS.length], TROUSERS[walker % TROUSERS.length]];
      fillOval({ x, y: y - BODY.height / 2 }, BODY.width, BODY.height, (_, part) => (part < 0.1 ? coat : trousers));
    }
    yield frame;
  }
}
