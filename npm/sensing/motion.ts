import { fromIntervalTable } from '../data/from-core.js';
import type { Data } from '../data/types.js';
import type { MotionOptions, Zone } from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { release } from '../runtime/handles.js';
import { bytesOf, type FrameSize, type Pixels, type RawVideo, type RawVideoOptions, videoFrames } from './frames.js';

export type VirtualDetector = Zone;

export interface MotionSensorOptions extends MotionOptions, FrameSize {
  /** Named polygons. Their corners are shares of the frame's width and height, from its top left corner. */
  detectors: VirtualDetector[];
}

/** What one detector made of one frame. */
export interface MotionReading {
  name: string;
  /** The share of its pixels that moved. */
  moved: number;
  /** Whether it reports motion, after hysteresis. */
  active: boolean;
  /** Present if this frame switched it on or off: the time at which that change began. */
  switchedAt?: number;
}

/** Turns the frames of one fixed camera into intervals of motion, named after their detectors. */
export interface MotionSensor {
  /**
   * Takes the next frame, as grey, RGB or RGBA bytes (such as `ImageData.data`), and returns a reading for each
   * detector. Without a time in seconds, frames are counted at `frameRate`.
   */
  push(pixels: Pixels, time?: number): MotionReading[];
  /** The latest frame, row by row: 255 where a pixel moved, else 0. */
  mask(): Uint8Array;
  /** All motion so far. Motion that is still going on ends at the latest frame. */
  intervals(): Data;
  /** Frees its frames now, rather than at the next garbage collection. It cannot be used afterwards. */
  close(): void;
}

/** A sensor that takes frames one at a time, as a canvas or a camera gives them. */
export async function createMotionSensor(options: MotionSensorOptions): Promise<MotionSensor> {
  const { width, height, detectors, ...motionOptions } = { ...options };
  const core = await loadCore();
  const sensor = core.createMotionSensor({ width, height, detectors }, motionOptions);
  const names = detectors.map(({ name }) => name);
  return {
    push: (pixels, time) =>
      core.pushFrame(sensor, bytesOf(pixels), time).map((reading, at) => ({ name: names[at], ...reading })),
    mask: () => core.motionMask(sensor),
    intervals: () => ({ ...fromIntervalTable(core.motionIntervals(sensor)), unit: 'seconds' }),
    close: () => release(sensor),
  };
}

export interface DetectMotionOptions extends MotionSensorOptions, RawVideoOptions {}

/** The intervals of motion in raw video, such as ffmpeg's `-f rawvideo` output. The chunks may have any size. */
export async function detectMotion(video: RawVideo, options: DetectMotionOptions): Promise<Data> {
  const { pixelFormat, signal, ...sensorOptions } = { ...options };
  const sensor = await createMotionSensor(sensorOptions);
  try {
    for await (const frame of videoFrames(video, options)) sensor.push(frame);
    return sensor.intervals();
  } finally {
    sensor.close();
  }
}
