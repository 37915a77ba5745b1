// The three sources of frames: the simulated park, a video file and the webcam.
import { type Scene, walkersAt } from 'tempolearn';
import { texts } from '../../../texts/cctv.js';
import { figure, PARK, type Shape, scenery } from '../common/park.js';

export interface Footage {
  /** Tells it from other footage. */
  name: string;
  /** Width over height. */
  ratio: number;
  /** Fills the canvas with the frame of this moment, and returns its time in seconds. */
  draw(context: CanvasRenderingContext2D): number;
  /** Called before each frame while it plays. Returns whether there is more. */
  advance(): Promise<boolean>;
  /** 0 pauses it until it is next advanced. */
  setSpeed(speed: number): void;
  /** Carries on from a time in seconds. */
  seek(time: number): Promise<void>;
}

function paint(context: CanvasRenderingContext2D, shapes: Shape[]): void {
  for (const { path, color, width } of shapes) {
    Object.assign(context, {
      fillStyle: color,
      strokeStyle: color,
      lineWidth: width,
      lineCap: 'round',
      lineJoin: 'round',
    });
    context[width ? 'stroke' : 'fill'](new Path2D(path));
  }
}

/** Its frames are evenly spaced however slow the machine, so that everyone gets the same motion. */
export function parkFootage(scene: Scene, secondsPerFrame: number): Footage {
  const ground = scenery(scene.paths);
  const end = scene.walkers.at(-1)?.track.at(-1)?.time ?? 0;
  let frame = 0;
  return {
    name: `park ${end}`,
    ratio: PARK.width / PARK.height,
    draw(context) {
      const time = frame * secondsPerFrame;
      context.save();
      context.scale(context.canvas.width / PARK.width, context.canvas.height / PARK.height);
      paint(context, [...ground, ...walkersAt(scene, time).flatMap(figure)]);
      context.restore();
      return time;
    },
    advance: async () => ++frame * secondsPerFrame < end,
    setSpeed() {},
    async seek(time) {
      frame = Math.ceil(time / secondsPerFrame);
    },
  };
}

/** The most seconds of a file that may pass between two frames that are sensed. */
const WIDEST_GAP = 0.2;

const next = (video: HTMLVideoElement, event: string) =>
  new Promise<void>((resolve, reject) => {
    video.addEventListener(event, () => resolve(), { once: true });
    video.addEventListener('error', () => reject(new Error(texts.video.unplayable)), { once: true });
  });

async function videoFootage(
  source: { src: string } | { srcObject: MediaStream },
  signal: AbortSignal,
): Promise<Footage> {
  const video = Object.assign(
    document.createElement('video'),
    { muted: true, playsInline: true, preload: 'auto' },
    source,
  );
  const isLive = 'srcObject' in source;
  signal.addEventListener('abort', () => video.pause());
  const loaded = next(video, 'loadeddata');
  // Safari on iOS ignores preload, and decodes no frame until it is told to play.
  video.play().catch(() => video.load());
  await loaded;
  if (!isLive) video.pause();
  if (video.videoWidth === 0) throw new Error(texts.video.unplayable);
  let drawnAt = 0;
  /** A camera cannot be wound, so its clock is set. */
  let clockAhead = 0;
  async function seek(time: number) {
    video.pause();
    video.currentTime = time;
    await next(video, 'seeked');
  }
  return {
    name: isLive ? 'webcam' : `video ${video.duration} ${video.videoWidth}`,
    ratio: video.videoWidth / video.videoHeight,
    draw(context) {
      const { width, height } = context.canvas;
      // People expect to see themselves as in a mirror.
      context.setTransform(isLive ? -1 : 1, 0, 0, 1, isLive ? width : 0, 0);
      context.drawImage(video, 0, 0, width, height);
      context.resetTransform();
      drawnAt = video.currentTime;
      return drawnAt + clockAhead;
    },
    async advance() {
      // A machine that has fallen behind goes back for what it missed.
      if (!isLive && video.currentTime > drawnAt + WIDEST_GAP) await seek(drawnAt + WIDEST_GAP);
      // It rejects if it is paused before it has begun, which is no fault.
      else if (video.paused && !video.ended) video.play().catch(() => {});
      return !video.ended;
    },
    setSpeed(speed) {
      if (speed === 0) video.pause();
      else if (!isLive) video.playbackRate = speed;
    },
    async seek(time) {
      if (isLive) clockAhead = time - video.currentTime;
      else await seek(time);
    },
  };
}

/** `signal` closes it. */
export function fileFootage(file: File, signal: AbortSignal): Promise<Footage> {
  const src = URL.createObjectURL(file);
  signal.addEventListener('abort', () => URL.revokeObjectURL(src));
  return videoFootage({ src }, signal);
}

/** `signal` turns the camera off. */
export async function webcamFootage(signal: AbortSignal): Promise<Footage> {
  if (!navigator.mediaDevices) throw new Error(texts.video.insecure);
  const srcObject = await navigator.mediaDevices.getUserMedia({ video: true }).catch(() => {
    throw new Error(texts.video.noWebcam);
  });
  const turnOff = () => {
    for (const track of srcObject.getTracks()) track.stop();
  };
  // The user may have left while the browser was asking them.
  if (signal.aborted) turnOff();
  signal.addEventListener('abort', turnOff);
  return videoFootage({ srcObject }, signal);
}
