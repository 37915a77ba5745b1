import { createMotionSensor, detectMotion } from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { blockVideo, HEIGHT, halves, WIDTH } from './block-video.js';

const setup = { width: WIDTH, height: HEIGHT, detectors: halves };
const toChannels = (frame, channels) =>
  Uint8ClampedArray.from({ length: frame.length * channels }, (_, at) => frame[Math.floor(at / channels)]);

describe('motion', () => {
  const frames = blockVideo();

  it('finds when a block moves in each detector, and not the noise or the block at rest', async () => {
    const { intervals } = await detectMotion(frames, setup);
    expect(intervals.map(({ action }) => action)).toEqual(['left', 'right']);
    for (const [index, start, end] of [
      [0, 1, 2],
      [1, 3, 4],
    ]) {
      expect(Math.abs(intervals[index].start - start)).toBeLessThan(0.15);
      expect(Math.abs(intervals[index].end - end)).toBeLessThan(0.3);
    }
  });

  it('lets the event loop run while it works through frames that are all at hand', async () => {
    const stop = new AbortController();
    function* film() {
      setImmediate(() => stop.abort('stopped'));
      for (let count = 0; count < 100_000; count++) yield frames[0];
    }
    await expect(detectMotion(film(), { ...setup, signal: stop.signal })).rejects.toBe('stopped');
  });

  it.each([10, 25, 60])('takes a light going on for no motion, at %d frames a second', async (frameRate) => {
    for (let dark = 30; dark < 34; dark++) {
      const video = Array.from({ length: 70 }, (_, at) => new Uint8Array(WIDTH * HEIGHT).fill(at < dark ? 40 : 180));
      expect((await detectMotion(video, { ...setup, frameRate })).intervals).toEqual([]);
    }
  });

  it('gives the same intervals for any pixel format and any chunks', async () => {
    const expected = await detectMotion(frames, setup);
    for (const [pixelFormat, channels] of [
      ['gray', 1],
      ['rgb24', 3],
      ['rgba', 4],
    ]) {
      const bytes = Buffer.concat(frames.map((frame) => new Uint8Array(toChannels(frame, channels).buffer)));
      const chunks = Array.from({ length: Math.ceil(bytes.length / 7001) }, (_, at) =>
        bytes.subarray(at * 7001, (at + 1) * 7001),
      );
      expect(await detectMotion(chunks, { ...setup, pixelFormat })).toEqual(expected);
      expect(await detectMotion(bytes, { ...setup, pixelFormat })).toEqual(expected);
    }
  });

  it("gives onsets after ten stable frames under the paper's preset", async () => {
    const sensor = await createMotionSensor({ ...setup, preset: 'paper', cleanUp: 0 });
    const readings = blockVideo({ specks: 0 }).map((frame) => sensor.push(toChannels(frame, 4))[0]);
    expect(readings.findIndex(({ moved }) => moved > 0)).toBe(26);
    expect(readings.findIndex(({ active }) => active)).toBe(35);
    expect(readings[35].switchedAt).toBe(1.04);
    expect(sensor.intervals().intervals).toEqual([
      { action: 'left', start: 1.04, end: 1.04 },
      { action: 'right', start: 3.04, end: 3.04 },
    ]);
  });

  it('shows the moved pixels, and ends ongoing motion at the latest frame', async () => {
    const sensor = await createMotionSensor(setup);
    for (const [at, frame] of frames.slice(0, 41).entries()) sensor.push(frame, 100 + at / 25);
    const columns = [...sensor.mask().entries()].filter(([, value]) => value === 255).map(([at]) => at % WIDTH);
    expect(columns.length).toBeGreaterThan(50);
    expect(Math.max(...columns)).toBeLessThan(WIDTH / 2);
    expect(sensor.intervals().intervals).toMatchObject([{ action: 'left', end: 101.6 }]);
  });

  it.each([
    [{ width: 0 }, /width and height/],
    [{ detectors: undefined }, /detectors is missing/],
    [{ detectors: [halves[0], halves[0]] }, /name of its own/],
    [
      {
        detectors: [
          {
            name: 'door',
            polygon: [
              { x: 0, y: 0 },
              { x: 40, y: 0 },
              { x: 40, y: 30 },
            ],
          },
        ],
      },
      /from 0 to 1/,
    ],
    [{ detectors: [{ name: 'door', polygon: [] }] }, /covers no pixel/],
    [{ minMoved: 2 }, /minMoved/],
    [{ pixelFormat: 'yuv420p' }, /pixelFormat/],
    [{ width: WIDTH + 1 }, /whole frames/],
  ])('refuses %j', async (options, message) => {
    await expect(detectMotion(frames, { ...setup, ...options })).rejects.toThrow(message);
  });

  it('refuses a bad frame and carries on', async () => {
    const sensor = await createMotionSensor(setup);
    sensor.push(frames[0], 5);
    expect(() => sensor.push(new Uint8Array(10))).toThrow(/has 10 bytes/);
    expect(() => sensor.push([1, 2])).toThrow(/must be bytes/);
    expect(() => sensor.push(frames[1], 4)).toThrow(/never go back/);
    expect(sensor.push(frames[1], 6)).toMatchObject([{ name: 'left', active: false }, { name: 'right' }]);
  });
});
