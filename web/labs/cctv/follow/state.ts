import type { Interval } from 'tempolearn';
import { defineSettings, setting } from '../../../state/setting.js';
import { kept } from '../../../state/work.js';
import { texts } from '../../../texts/cctv.js';
import { keptPerFootage } from '../video/per-footage.js';
import { box, type Corner, type Detector, detectorList, named } from '../video/state.js';

/** Where the park's cameras stand, but at the height of a walker's middle. */
const EXAMPLE_CORNERS: Corner[] = [
  [0.06, 0.41],
  [0.31, 0.39],
  [0.61, 0.19],
  [0.84, 0.06],
  [0.61, 0.58],
  [0.84, 0.71],
];

export const settings = defineSettings('follow', {
  zones: setting<Detector[]>(
    texts.follow.drawZones,
    named(EXAMPLE_CORNERS.map(([x, y]) => box([x, y], [(100 * x + 9) / 100, (100 * y + 16) / 100]))),
    detectorList,
  ),
});

export interface RaisedAlert {
  person: number;
  time: number;
  text: string;
}

/** What has been seen since the zones last changed. It holds no picture, and no position. */
export interface Walks {
  /** The visits of the people who have left. */
  visits: Interval[];
  /** For each step that there was a prediction for, whether it was the likeliest. */
  hits: boolean[];
  alerts: RaisedAlert[];
  /** The highest number that a person has had, and the time at which something last happened. */
  people: number;
  time: number;
  /** The footage and the zones that gave it. With the same again, it is carried on. */
  of?: string;
}

export const NO_WALKS: Walks = { visits: [], hits: [], alerts: [], people: 0, time: 0 };

export const exampleWork = { shapes: settings.zones, seen: kept('follow.exampleWalks', NO_WALKS) };

export const ownWork = keptPerFootage('follow', {
  shapes: named([0.03, 0.38, 0.73].map((left) => box([left, 0.1], [left + 0.24, 0.9]))),
  seen: NO_WALKS,
});
