// What the park's cameras, a video's detectors and the actions of a user's stream have in common.
import type { Outcome } from 'tempolearn';
import { palette } from 'tempolearn/charts';

export const SENSOR_NAMES = [...'ABCDEFGH'];

export const sensorColor = (sensors: string[]) => (name: string) => palette[sensors.indexOf(name) % palette.length];

/** The probability that each sensor is among those that start next. The likeliest outcome's come first. */
export type Chances = Map<string, number>;

export function chancesOf(outcomes: Outcome[]): Chances {
  const chances: Chances = new Map();
  for (const { intervals, probability } of outcomes) {
    for (const action of new Set(intervals.map((interval) => interval.action))) {
      chances.set(action, (chances.get(action) ?? 0) + probability);
    }
  }
  return chances;
}
