import { writeFileSync } from 'node:fs';

/** The arguments that give Chromium a webcam which shows the file at `path`, over and over. */
export const fakeWebcam = (path) => [
  '--use-fake-ui-for-media-stream',
  '--use-fake-device-for-media-stream',
  `--use-file-for-fake-video-capture=${path}`,
];

/** Writes a film at 15 frames a second, of a white bar on grey. `lefts` has its place in each frame, in pixels of 160. */
export function writeBarFilm(path, lefts) {
  const [width, height] = [160, 96];
  const parts = lefts.map((left) => {
    const pixels = Buffer.alloc(width * height * 1.5, 128);
    const [from, to] = [left, left + 12].map((x) => Math.min(width, Math.max(0, x)));
    for (let row = 33; row < 63; row++) pixels.fill(235, row * width + from, row * width + to);
    return [Buffer.from('FRAME\n'), pixels];
  });
  const head = Buffer.from(`YUV4MPEG2 W${width} H${height} F15:1 Ip A1:1 C420jpeg\n`);
  writeFileSync(path, Buffer.concat([head, ...parts.flat()]));
}
