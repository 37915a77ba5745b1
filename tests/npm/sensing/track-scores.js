// MOTA (Bernardin and Stiefelhagen, 2008) and IDF1 (Ristani et al., 2016) for boxes { frame, id, left, top, width, height }.
// Pairs are made greedily, so the scores may be a little below those of the best matching.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { sharedPath } from '../support/shared-path.js';

/** Boxes from motion are looser than those of a person detector. */
const LEAST_OVERLAP = 0.3;
export const VTEST = '/usr/share/doc/opencv-doc/examples/data/vtest.avi';

export const hasFfmpeg = spawnSync('ffmpeg', ['-version']).status === 0;
export const hasVtest = hasFfmpeg && existsSync(VTEST);

/** A film as raw grey frames, through an ffmpeg filter. */
export function decode(film, filter = 'null') {
  const parameters = ['-v', 'error', '-i', film, '-vf', filter, '-pix_fmt', 'gray', '-f', 'rawvideo', '-'];
  return spawnSync('ffmpeg', parameters, { maxBuffer: 2 ** 30 }).stdout;
}

export const decodeVtest = (filter) => decode(VTEST, filter);

export const boxesIn = (path) =>
  readFileSync(path, 'utf8')
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(',').map(Number))
    .map(([frame, id, left, top, width, height]) => ({ frame, id, left, top, width, height }));

export const markedPeople = () => boxesIn(sharedPath('data/video/vtest-people.csv'));

/** Boxes from a film that was made smaller, and kept only every `step`th frame, as they are in the original. */
export const scaledBoxes = (boxes, scale, step) =>
  boxes.map(({ frame, id, left, top, width, height }) => ({
    frame: frame * step,
    id,
    left: left * scale,
    top: top * scale,
    width: width * scale,
    height: height * scale,
  }));

function overlapOf(a, b) {
  const across = Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left);
  const down = Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top);
  const both = Math.max(0, across) * Math.max(0, down);
  return both / (a.width * a.height + b.width * b.height - both);
}

function oneToOne(pairs) {
  const [people, tracks] = [new Set(), new Set()];
  return pairs
    .toSorted((a, b) => b.gain - a.gain)
    .filter(
      ({ person, track }) => !people.has(person) && !tracks.has(track) && people.add(person) && tracks.add(track),
    );
}

export function scoreTracks(truth, found) {
  const frames = [];
  for (const [side, boxes] of [truth, found].entries()) {
    for (const box of boxes) {
      frames[box.frame] ??= [[], []];
      frames[box.frame][side].push(box);
    }
  }
  const [followedBy, together] = [new Map(), new Map()];
  let [matched, switches] = [0, 0];
  for (const [people, tracks] of frames.filter(Boolean)) {
    const pairs = people
      .flatMap((a) => tracks.map((b) => ({ person: a.id, track: b.id, overlap: overlapOf(a, b) })))
      .filter(({ overlap }) => overlap >= LEAST_OVERLAP)
      .map((pair) => ({ ...pair, gain: pair.overlap + Number(followedBy.get(pair.person) === pair.track) }));
    for (const { person, track } of pairs) {
      const key = `${person} ${track}`;
      together.set(key, { person, track, gain: 1 + (together.get(key)?.gain ?? 0) });
    }
    for (const { person, track } of oneToOne(pairs)) {
      matched++;
      if ((followedBy.get(person) ?? track) !== track) switches++;
      followedBy.set(person, track);
    }
  }
  const kept = oneToOne([...together.values()]).reduce((sum, { gain }) => sum + gain, 0);
  const all = truth.length + found.length;
  return {
    mota: 1 - (all - 2 * matched + switches) / truth.length,
    idf1: (2 * kept) / all,
    recall: matched / truth.length,
  };
}
