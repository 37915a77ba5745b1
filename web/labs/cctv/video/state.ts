import { signal } from '@preact/signals';
import type { FramePoint, Zone } from 'tempolearn';
import * as v from 'valibot';
import { isVideo } from '../../../own-data/is-video.js';
import { goTo, route } from '../../../state/link.js';
import { choice, defineSettings, flag, isHidden, numeric, setting } from '../../../state/setting.js';
import { onRemove } from '../../../state/storage.js';
import { kept } from '../../../state/work.js';
import { texts } from '../../../texts/cctv.js';
import { SENSOR_NAMES } from '../common/sensors.js';
import type { Sighting } from './engine.js';

const t = texts.video;

/** Shares of the picture's width and height. */
export type Corner = [x: number, y: number];

export interface Detector {
  name: string;
  corners: Corner[];
}

export const box = ([left, top]: Corner, [right, bottom]: Corner): Corner[] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/** Three decimals are finer than a sensed pixel, and keep links short. */
export const inPicture = (share: number) => Number(Math.min(1, Math.max(0, share)).toFixed(3));

export function boxAround(points: FramePoint[]): Corner[] {
  const [xs, ys] = [points.map(({ x }) => inPicture(x)), points.map(({ y }) => inPicture(y))];
  return box([Math.min(...xs), Math.min(...ys)], [Math.max(...xs), Math.max(...ys)]);
}

export const middleOf = ({ corners }: Detector) =>
  [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);

export const polygonsOf = (detectors: Detector[]): Zone[] =>
  detectors.map(({ name, corners }) => ({ name, polygon: corners.map(([x, y]) => ({ x, y })) }));

export const named = (shapes: Corner[][]): Detector[] =>
  shapes.slice(0, SENSOR_NAMES.length).map((corners, at) => ({ name: SENSOR_NAMES[at], corners }));

const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
export const detectorList = v.pipe(
  v.array(v.object({ name: v.picklist(SENSOR_NAMES), corners: v.pipe(v.array(v.tuple([share, share])), v.length(4)) })),
  v.check((list) => new Set(list.map(({ name }) => name)).size === list.length),
);

export const settings = defineSettings('video', {
  source: choice(t.source, 'example', t.sources),
  detectors: setting<Detector[]>(
    t.drawDetectors,
    named([
      box([0.06, 0.4], [0.16, 0.6]),
      box([0.31, 0.39], [0.41, 0.59]),
      box([0.68, 0.12], [0.78, 0.32]),
      box([0.68, 0.66], [0.78, 0.86]),
    ]),
    detectorList,
  ),
  speed: numeric(t.speed, 1, [0.5, 1, 2, 4]),
  threshold: numeric(t.threshold, 20, [2, 5, 10, 20, 40, 80, 120, 160]),
  mask: flag(t.mask, true),
});

/** What has been seen since the detectors last changed. */
export interface Motion {
  /** In the order in which they were noticed. */
  rows: Sighting[];
  /** For each sighting that there was a prediction for, whether it was the likeliest. */
  hits: boolean[];
  /** The footage and the sensing that gave it. With the same again, it is carried on. */
  of?: string;
}

export const NO_MOTION: Motion = { rows: [], hits: [] };

export const exampleWork = { shapes: settings.detectors, seen: kept('video.exampleMotion', NO_MOTION) };

export const FIRST_DETECTORS = named([0.05, 0.4, 0.75].map((left) => box([left, 0.25], [left + 0.2, 0.75])));

export const videoFile = signal<File>();
onRemove(() => {
  videoFile.value = undefined;
});

export function openVideo(file: File): void {
  videoFile.value = file;
  settings.source.value = 'file';
}

addEventListener('drop', ({ dataTransfer }) => {
  const file = [...(dataTransfer?.files ?? [])].find(isVideo);
  if (!file || isHidden(settings.source)) return;
  openVideo(file);
  if (route.value !== 'cctv/follow') goTo('cctv/video');
});
