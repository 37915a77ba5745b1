import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { MotionReading } from 'tempolearn';
import { useTicker } from '../../../controls/index.js';
import { connect } from '../../../engine/client.js';
import { prefersStillness } from '../../../state/display.js';
import type { Cell } from '../../../state/work.js';
import type { Footage } from './footage.js';
import { type Detector, type Motion, NO_MOTION, settings } from './state.js';

const engine = connect('video');
const FRAME_MILLISECONDS = 50;
/** The longer side, in pixels, of the picture that is shown and of the one that is sensed. */
const SHOWN = 800;
const SENSED = 240;
/** Waits for a drag to rest before it starts again. */
const SETTLE_MILLISECONDS = 120;

let takes = 0;

const sizeOf = (ratio: number, side: number) => ({
  width: Math.ceil(side * Math.min(1, ratio)),
  height: Math.ceil(side / Math.max(1, ratio)),
});

function contextOf(canvas: HTMLCanvasElement, size: { width: number; height: number }, willReadFrequently = false) {
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  return canvas.getContext('2d', { willReadFrequently }) as CanvasRenderingContext2D;
}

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
  const [picture, mask] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const small = useMemo(() => document.createElement('canvas'), []);
  const [isPlaying, setPlaying] = useState(!prefersStillness.value);
  const [rewinds, setRewinds] = useState(0);
  const [frame, setFrame] = useState<{ time: number; readings: MotionReading[] }>();
  const [isEnded, setEnded] = useState(false);
  const [problem, setProblem] = useState<string>();
  const [speed, pixelThreshold] = [settings.speed.value, settings.threshold.value];
  const of = JSON.stringify([footage?.name, detectors, pixelThreshold]);
  const take = useMemo(
    () => footage && { id: takes++, time: Number.NEGATIVE_INFINITY, isReady: false, isOver: false },
    [footage, of, rewinds],
  );

  async function sense() {
    if (!footage || !take || take.isOver || !picture.current) return;
    footage.draw(contextOf(picture.current, sizeOf(footage.ratio, SHOWN)));
    const size = sizeOf(footage.ratio, SENSED);
    const context = contextOf(small, size, true);
    const time = footage.draw(context);
    if (time <= take.time) return;
    take.time = time;
    const polygons = detectors.map(({ name, corners }) => ({ name, polygon: corners.map(([x, y]) => ({ x, y })) }));
    const sensed = await engine.sense({
      take: { id: take.id, ...size, detectors: polygons, pixelThreshold },
      pixels: context.getImageData(0, 0, size.width, size.height).data,
      time,
    });
    if (take.isOver || !mask.current) return;
    contextOf(mask.current, size).putImageData(sensed.mask, 0, 0);
    setFrame({ time, readings: sensed.readings });
    const switches = sensed.readings.filter(({ switchedAt }) => switchedAt !== undefined);
    if (switches.length > 0) motion.value = { ...recorded(motion.value, switches, expected), of };
  }

  const report = (error: Error) => setProblem(error.message);

  useEffect(() => {
    setFrame(undefined);
    setEnded(false);
    setProblem(undefined);
    if (!take) return;
    const earlier = motion.value.of === of ? motion.value : NO_MOTION;
    const reached = earlier.rows.reduce((latest, { start, end = start }) => Math.max(latest, end), 0);
    const rows = earlier.rows.map(({ end = reached, ...row }) => ({ ...row, end }));
    motion.value = rows.length > 0 ? { ...earlier, rows } : NO_MOTION;
    const begin = async () => {
      await footage?.seek(reached);
      await sense();
      take.isReady = true;
    };
    const timer = setTimeout(() => begin().catch(report), SETTLE_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      take.isOver = true;
    };
  }, [take]);

  const isRunning = isPlaying && frame !== undefined && !isEnded && !problem;
  useEffect(() => footage?.setSpeed(isRunning ? speed : 0), [footage, isRunning, speed]);
  async function advance() {
    if (!take?.isReady || isAwaited) return;
    if (await footage?.advance()) await sense();
    else setEnded(!take.isOver);
  }
  useTicker(isRunning, FRAME_MILLISECONDS / speed, () => advance().catch(report));

  const rewind = () => {
    motion.value = NO_MOTION;
    setRewinds(rewinds + 1);
  };
  const transport = {
    isPlaying: isPlaying && !isEnded && footage !== undefined,
    onPlay(isOn: boolean) {
      setPlaying(isOn);
      if (isOn && isEnded) rewind();
    },
    onRewind: rewind,
  };
  return { picture, mask, frame, problem, transport };
}
