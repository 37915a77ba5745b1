import { readFileSync, writeFileSync } from 'node:fs';
import {
  createTracker,
  filmScene,
  findVisits,
  learnRules,
  readPositions,
  simulate,
  trackPeople,
  walkersAt,
} from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { cli, cliJson, scratchFolder } from '../support/cli.js';
import { describeWithData, sharedPath } from '../support/shared.js';
import { bestHitRate, FILM, routesOf, trackPark, zonesOf } from './park-film.js';
import {
  boxesIn,
  decode,
  decodeVtest,
  hasFfmpeg,
  hasVtest,
  markedPeople,
  scaledBoxes,
  scoreTracks,
} from './track-scores.js';

const scratch = scratchFolder();
const { scene, tracked } = await trackPark({ walkers: 12, traffic: 3, seed: 3 });
const zones = zonesOf(scene);
const square = (name, x, y, side) => ({
  name,
  polygon: [
    { x, y },
    { x: x + side, y },
    { x: x + side, y: y + side },
    { x, y: y + side },
  ],
});

describe('in a film of the simulated park', () => {
  it('each walker is a recording of the zones on their route', () => {
    const routes = scene.walkers.map(({ route }) => scene.routes[route].cameras.join(''));
    expect(routesOf(tracked).sort()).toEqual(routes.sort());
    expect(tracked).toMatchObject({ people: 12, unfinished: [], disturbances: [] });
  });

  it('positions are within a third of a metre of the feet', () => {
    const errors = tracked.boxes.map(({ time, x, y }) =>
      Math.min(...walkersAt(scene, time).map((at) => Math.hypot(at.x - x * scene.width, at.y - y * scene.height))),
    );
    expect(errors.filter((error) => error < 1 / 3).length / errors.length).toBeGreaterThan(0.95);
  });

  it('live events, from colour frames, are the visits of the whole film', async () => {
    const tracker = await createTracker({ ...FILM, zones });
    const colour = new Uint8ClampedArray(FILM.width * FILM.height * 4);
    const pixels = new Uint32Array(colour.buffer);
    const events = [];
    for (const frame of filmScene(scene, FILM)) {
      for (let at = 0; at < frame.length; at++) pixels[at] = frame[at] * 0x010101;
      events.push(...tracker.push(colour).events);
    }
    tracker.close();
    for (const type of ['start', 'end']) {
      const live = events.filter((event) => event.type === type).map((e) => `${e.recording} ${e.action} ${e.time}`);
      expect(live.sort()).toEqual(tracked.intervals.map((row) => `${row.recording} ${row.action} ${row[type]}`).sort());
    }
    expect(events.filter(({ type }) => type === 'finish')).toHaveLength(12);
  });

  it("rules foresee each person's next zone nearly as well as knowing the routes", async () => {
    const training = await trackPark({ walkers: 40, traffic: 3, seed: 4 });
    const { hitRate } = await (await learnRules(training.tracked, { ends: true })).predict(tracked);
    expect(hitRate).toBeGreaterThan(bestHitRate(scene) - 0.05);
  });

  it('without zones, the three ways in and the junction are found', async () => {
    const { scene } = await simulate('cctv', { walkers: 40, traffic: 3 });
    const positions = Array.from({ length: 1000 }, (_, time) =>
      walkersAt(scene, time / 2).map(({ walker, x, y }) => ({ id: walker, time: time / 2, x, y })),
    ).flat();
    const names = (await findVisits(positions)).zones.map(({ name }) => name);
    expect(names.sort()).toEqual(['bottom right gate', 'left gate', 'middle junction', 'top right gate']);
  });

  it('the command saves boxes and zones, names who is still in view, and reads its own boxes', async () => {
    const frames = Array.from(filmScene(scene, FILM), (frame) => Buffer.from(frame)).slice(0, 300);
    writeFileSync(scratch('park.gray'), Buffer.concat(frames));
    const size = ['--width', '320', '--height', '192', '--frame-rate', '5'];
    const saving = ['--boxes', scratch('boxes.csv'), '--save-zones', scratch('zones.json')];
    const whole = await cliJson('track', scratch('park.gray'), ...size, ...saving);
    expect(readFileSync(scratch('boxes.csv'), 'utf8')).toMatch(/^frame,id,left,top,width,height\n/);
    expect(whole.boxes).toMatchObject(boxesIn(scratch('boxes.csv')));
    expect(whole.unfinished.length).toBeGreaterThan(0);

    const again = await cliJson('track', scratch('boxes.csv'), ...size, '--zones', scratch('zones.json'), '--finished');
    const finished = whole.intervals.filter(({ recording }) => !whole.unfinished.includes(recording));
    expect(finished.length).toBeGreaterThan(0);
    expect(routesOf(again)).toEqual(routesOf({ intervals: finished }));
  });
});

describe('tables of positions', () => {
  const expected = [
    { id: '1', time: 10, x: 2, y: 1.5 },
    { id: '2', time: 10, x: 3, y: 3 },
    { id: '1', time: 20, x: 3, y: 1.5 },
  ];

  it.each([
    ['without a header', '10.0\t1.0\t2.0\t1.5\n10.0\t2.0\t3.0\t3.0\n20.0\t1.0\t3.0\t1.5\n'],
    ['with named columns', 'Y (m),track_id,X (m),time\n1.5,1,2,10\n3,2,3,10\n,2,,20\n1.5,1,3,20\n'],
    ['with decimal commas', 'time;person;x;y\n10;1;2;1,5\n10;2;3;3\n20;1;3;1,5\n'],
    ['of corners', 'frame,id,x1,y1,x2,y2\n10,1,1,0,3,1.5\n10,2,2,0,4,3\n20,1,2,1,4,1.5\n'],
    ['of boxes called x and y', 'frame,id,x,y,w,h\n10,1,1,0,2,1.5\n10,2,2,0,2,3\n20,1,2,1,2,0.5\n'],
    [
      "in MOT's format",
      '10,1,1,0,2,1.5,1,-1,-1,-1\n10,2,2,0,2,3,1,-1,-1,-1\n10,3,0,0,9,9,0,-1,-1,-1\n20,1,2,1,2,0.5,1,-1,-1,-1\n',
    ],
  ])('are read %s', async (_, text) => {
    expect((await readPositions(text)).positions).toEqual(expected);
  });

  it('turn frames, and only frames, into seconds', async () => {
    const timeIn = async (name) =>
      (await readPositions(`${name},id,x,y\n50,a,1,1\n`, { frameRate: 25 })).positions[0].time;
    expect([await timeIn('frame'), await timeIn('time')]).toEqual([2, 50]);
  });

  it('say what is wrong', async () => {
    await expect(readPositions('time,x,y\n1,2,3\n')).rejects.toThrow(/need a time or frame, an id/);
    await expect(readPositions('time,id,x,y\n1,a,2,3\n2,a,far,3\n')).rejects.toThrow(/Row 3, column "x"/);
    await expect(readPositions('1,-1,1,1,2,2,0.9\n2,-1,1,1,2,2,0.9\n')).rejects.toThrow(/detections/);
    await expect(findVisits([{ id: 1, time: 0, x: 1 }])).rejects.toThrow(/Position 1 needs/);
    await expect(findVisits(expected, { zones: [square('dot', 1, 1, 0)] })).rejects.toThrow(/"dot" encloses nothing/);
  });

  it('give visits in any order of rows', async () => {
    const { intervals, unfinished } = await findVisits(expected.toReversed(), { zones: [square('mat', 1, 1, 1.2)] });
    expect(intervals).toEqual([{ recording: 'person 1', action: 'mat', start: 10, end: 20 }]);
    expect(unfinished).toEqual(['person 1']);
  });
});

it('a film that is not raw is refused with the command that decodes it', async () => {
  writeFileSync(scratch('film.mp4'), 'x');
  expect((await cli('track', scratch('film.mp4'))).stderr).toContain('ffmpeg');
});

describeWithData('on real films', () => {
  it.skipIf(!hasVtest).each([
    ['as it is, with the frame rate left wrong', 'null', 768, 1, undefined],
    [
      'small, dim and noisy, at half the frame rate',
      'framestep=2,scale=384:288,lutyuv=y=val*0.7,noise=alls=8:allf=t',
      384,
      2,
      5,
    ],
  ])('vtest.avi %s', async (_, filter, width, step, frameRate) => {
    const { boxes } = await trackPeople(decodeVtest(filter), { width, height: 0.75 * width, frameRate });
    const found = scaledBoxes(boxes, 768 / width, step);
    const { mota, idf1 } = scoreTracks(
      markedPeople().filter(({ frame }) => frame % step === 0),
      found,
    );
    expect(mota).toBeGreaterThan(0.75);
    expect(idf1).toBeGreaterThan(0.7);
  });

  it.skipIf(!hasFfmpeg)('six people come one by one, and each stays once at the table', async () => {
    const film = decode(sharedPath('data/video/one-by-one.mp4'), 'scale=384:216');
    const { people, intervals } = await trackPeople(film, { width: 384, height: 216, frameRate: 10 });
    expect(people).toBe(6);
    const stays = intervals.filter(({ action }) => action.endsWith('stop'));
    expect(stays.map(({ start, end }) => end - start > 8)).toEqual(Array(6).fill(true));
  });
});
