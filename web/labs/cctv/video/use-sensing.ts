import { useRef } from 'preact/hooks';
import type { MotionReading } from 'tempolearn';
import { connect } from '../../../engine/client.js';
import type { Cell } from '../../../state/work.js';
import type { Footage } from './footage.js';
import { type Detector, type Motion, NO_MOTION, polygonsOf, settings } from './state.js';
import { contextOf, usePlayer } from './use-player.js';

const engine = connect('video');
const SENSED = 240;

/** Adds the switches of one frame. `expected` are the detectors that were predicted, if any were. */
function recorded({ rows, hits }: Motion, switches: MotionReading[], expected?: string[]): Motion {
  const closed = rows.map((row) => {
    const off = switches.find(({ name, active }) => !active && name === row.action);
    return off && row.end === undefined ? { ...row, end: off.switchedAt } : row;
  });
  const opened = switches.filter(({ active }) => active);
  return {
    rows: [...closed, ...opened.map(({ name, switchedAt = 0 }) => ({ action: name, start: switchedAt }))],
    hits: expected && opened.length > 0 ? [...hits, opened.every(({ name }) => expected.includes(name))] : hits,
  };
}

interface Learner {
  /** The detectors that it has predicted, if any. */
  expected?: string[];
  /** Holds the next frame back until it has caught up. */
  isAwaited: boolean;
}

/** Plays footage through the detectors, and writes what they see into `motion`. Changing them starts it again. */
export function useSensing(
  footage: Footage | undefined,
  detectors: Detector[],
  motion: Cell<Motion>,
  { expected, isAwaited }: Learner,
) {
  const mask = useRef<HTMLCanvasElement>(null);
  const pixelThreshold = settings.threshold.value;
  const of = JSON.stringify([footage?.name, detectors, pixelThreshold]);
  const player = usePlayer(footage, {
    side: SENSED,
    of,
    isAwaited,
    resume() {
      const earlier = motion.value.of === of ? motion.value : NO_MOTION;
      const reached = earlier.rows.reduce((latest, { start, end = start }) => Math.max(latest, end), 0);
      const rows = earlier.rows.map(({ end = reached, ...row }) => ({ ...row, end }));
      motion.value = rows.length > 0 ? { ...earlier, rows } : NO_MOTION;
      return reached;
    },
    sense: ({ take, ...shot }) =>
      engine.sense({ ...shot, take: { ...take, detectors: polygonsOf(detectors), pixelThreshold } }),
    record(sensed) {
      if (mask.current) contextOf(mask.current, sensed.mask).putImageData(sensed.mask, 0, 0);
      const switches = sensed.readings.filter(({ switchedAt }) => switchedAt !== undefined);
      if (switches.length > 0) motion.value = { ...recorded(motion.value, switches, expected), of };
    },
    forget() {
      motion.value = NO_MOTION;
    },
  });
  return { ...player, mask };
}
