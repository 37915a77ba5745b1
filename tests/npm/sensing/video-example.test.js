import { writeFileSync } from 'node:fs';
import { filmScene, simulate } from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { projectPath, runProgram, scratchFolder } from '../support/cli.js';
import { zonesOf } from './park-film.js';
import { hasFfmpeg } from './track-scores.js';

const scratch = scratchFolder();
const { scene } = await simulate('cctv', { walkers: 16, traffic: 4, turnLeft: 1, oncoming: 0 });

describe.skipIf(!hasFfmpeg)('the ffmpeg example', () => {
  const runExample = (video) => {
    writeFileSync(scratch('zones.json'), JSON.stringify(zonesOf(scene)));
    return runProgram(process.execPath, [projectPath('examples/video-rules.js'), video, scratch('zones.json')]);
  };

  it('learns from pixels that everyone goes from A to D, and then leaves', async () => {
    const frames = Array.from(filmScene(scene), (frame) => Buffer.concat([Buffer.from('FRAME\n'), frame]));
    writeFileSync(scratch('park.y4m'), Buffer.concat([Buffer.from('YUV4MPEG2 W320 H192 F10:1 Cmono\n'), ...frames]));
    const { stdout } = await runExample(scratch('park.y4m'));
    expect(stdout).toMatch(/^16 people/);
    expect(stdout).toMatch(/is at B. Next: C in about \d+ s/);
    const steps = Array.from(stdout.matchAll(/is at (\w)\. Next: (\w|the end) /g), ([, from, to]) => `${from} ${to}`);
    expect(new Set(steps)).toEqual(new Set(['A B', 'B C', 'C D', 'D the end']));
  });

  it('fails on a file that is not a video', async () => {
    const { status, stdout } = await runExample(scratch('zones.json'));
    expect([status, stdout]).toEqual([1, '']);
  });
});
