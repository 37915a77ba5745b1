import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useTicker } from '../../../controls/index.js';
import { prefersStillness } from '../../../state/display.js';
import type { Footage } from './footage.js';
import { settings } from './state.js';

const FRAME_MILLISECONDS = 50;
/** The longer side, in pixels, of the picture that is shown. */
const SHOWN = 800;
/** Waits for a drag to rest before it starts again. */
const SETTLE_MILLISECONDS = 120;

let takes = 0;

const sizeOf = (ratio: number, side: number) => ({
  width: Math.ceil(side * Math.min(1, ratio)),
  height: Math.ceil(side / Math.max(1, ratio)),
});

export function contextOf(canvas: HTMLCanvasElement, size: { width: number; height: number }, isRead = false) {
  if (canvas.width !== size.width || canvas.height !== size.height) {
    Object.assign(canvas, { width: size.width, height: size.height });
  }
  return canvas.getContext('2d', { willReadFrequently: isRead }) as CanvasRenderingContext2D;
}

/** One picture to sense. Those of one unbroken run have the same `id`. */
export interface Shot {
  take: { id: number; width: number; height: number };
  pixels: Uint8ClampedArray;
  time: number;
}

interface Watcher<Sensed> {
  /** The longer side, in pixels, of the pictures that it gets. */
  side: number;
  /** Names the footage and the way of sensing it. When that changes, a new run begins. */
  of: string;
  /** Called as a run begins. Returns the time to carry on from. */
  resume(): number;
  /** Seconds to sense at once as a run begins, so that there is something to see before it plays. */
  leadIn?: number;
  sense(shot: Shot): Promise<Sensed>;
  /** Gets what was sensed, unless the run has ended meanwhile. */
  record(sensed: Sensed): void;
  forget(): void;
  /** Holds the next frame back. */
  isAwaited: boolean;
}

/** Plays footage on the canvas `picture`, and passes each frame to a watcher. */
export function usePlayer<Sensed>(footage: Footage | undefined, watcher: Watcher<Sensed>) {
  const picture = useRef<HTMLCanvasElement>(null);
  const latest = useRef(watcher);
  latest.current = watcher;
  const small = useMemo(() => document.createElement('canvas'), []);
  const [isPlaying, setPlaying] = useState(!prefersStillness.value);
  const [rewinds, setRewinds] = useState(0);
  const [frame, setFrame] = useState<Sensed & { time: number }>();
  const [isEnded, setEnded] = useState(false);
  const [problem, setProblem] = useState<string>();
  const speed = settings.speed.value;
  const take = useMemo(
    () => footage && { id: takes++, time: Number.NEGATIVE_INFINITY, isReady: false, isOver: false },
    [footage, watcher.of, rewinds],
  );

  async function sense(isShown = true) {
    if (!footage || !take || take.isOver || !picture.current) return;
    if (isShown) footage.draw(contextOf(picture.current, sizeOf(footage.ratio, SHOWN)));
    const size = sizeOf(footage.ratio, watcher.side);
    const context = contextOf(small, size, true);
    const time = footage.draw(context);
    if (time <= take.time) return;
    take.time = time;
    const { data: pixels } = context.getImageData(0, 0, size.width, size.height);
    const sensed = await latest.current.sense({ take: { id: take.id, ...size }, pixels, time });
    if (take.isOver) return;
    latest.current.record(sensed);
    if (isShown) setFrame({ ...sensed, time });
  }

  const report = (error: Error) => setProblem(error.message);

  // The run before must end at once, or its last frame would be recorded as the new footage's.
  useLayoutEffect(() => {
    setFrame(undefined);
    setEnded(false);
    setProblem(undefined);
    if (!footage || !take) return;
    const from = watcher.resume();
    const begin = async () => {
      await footage.seek(from);
      for (let isMore = true; watcher.leadIn && isMore && !take.isOver && take.time < from + watcher.leadIn; ) {
        await sense(false);
        isMore = await footage.advance();
      }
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
    if (!take?.isReady || watcher.isAwaited) return;
    if (await footage?.advance()) await sense();
    else setEnded(!take.isOver);
  }
  useTicker(isRunning, FRAME_MILLISECONDS / speed, () => advance().catch(report));

  const rewind = () => {
    watcher.forget();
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
  return { picture, frame, problem, transport };
}
