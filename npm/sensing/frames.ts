// Frames as the motion sensor and the tracker take them.
import { TempolearnError } from '../runtime/error.js';
import { yieldIfDue } from '../runtime/job.js';

/** Grey, RGB or RGBA bytes, row by row, such as `ImageData.data`. */
export type Pixels = Uint8Array | Uint8ClampedArray;

/** Raw video, such as ffmpeg's `-f rawvideo` output, in chunks of any size. */
export type RawVideo = AsyncIterable<Uint8Array> | Iterable<Uint8Array> | Uint8Array;

export interface FrameSize {
  /** Of a frame, in pixels. */
  width: number;
  /** Of a frame, in pixels. */
  height: number;
}

/** By ffmpeg's names. */
export const BYTES_PER_PIXEL = { gray: 1, rgb24: 3, rgba: 4 };

export interface RawVideoOptions extends FrameSize {
  /** @default 'gray' */
  pixelFormat?: keyof typeof BYTES_PER_PIXEL;
  /** Stops the work; the call then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export function bytesOf(pixels: Pixels): Uint8Array {
  if (ArrayBuffer.isView(pixels) && pixels.BYTES_PER_ELEMENT === 1) {
    return new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.length);
  }
  throw new TempolearnError(
    'invalid-data',
    'Frames must be bytes: a Uint8Array, a Buffer or the data of an ImageData.',
  );
}

/** Cuts raw video into frames. Each is overwritten by the next, so copy any that you keep. */
export async function* videoFrames(video: RawVideo, options: RawVideoOptions): AsyncGenerator<Uint8Array> {
  const { width, height, pixelFormat = 'gray', signal } = { ...options };
  if (!Object.hasOwn(BYTES_PER_PIXEL, pixelFormat)) {
    const formats = Object.keys(BYTES_PER_PIXEL).join(', ');
    throw new TempolearnError(
      'invalid-option',
      `Option pixelFormat is "${pixelFormat}"; it must be one of ${formats}.`,
    );
  }
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw new TempolearnError('invalid-option', 'Options width and height must be whole numbers of pixels, above 0.');
  }
  const frame = new Uint8Array(width * height * BYTES_PER_PIXEL[pixelFormat]);
  let received = 0;
  for await (const chunk of video instanceof Uint8Array ? [video] : video) {
    for (let rest = bytesOf(chunk); rest.length > 0; ) {
      await yieldIfDue();
      signal?.throwIfAborted();
      const filled = received % frame.length;
      const part = rest.subarray(0, frame.length - filled);
      frame.set(part, filled);
      received += part.length;
      rest = rest.subarray(part.length);
      if (received % frame.length === 0) yield frame;
    }
  }
  if (received > 0 && received % frame.length === 0) return;
  throw new TempolearnError(
    'invalid-data',
    `The video has ${received} bytes, which does not make whole frames of ${width} by ${height} ` +
      `${pixelFormat} pixels. Check the width, height and pixelFormat, and that it is raw video.`,
  );
}
