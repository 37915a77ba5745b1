import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { crossValidate, simulate, walkersAt } from 'tempolearn';
import { describe, expect, test } from 'vitest';
import { cli, cliJson, projectPath } from '../support/cli.js';

const distinct = (rows, field) => [...new Set(rows.map((row) => row[field]))].sort();

function splitWhere(rows, isFirst) {
  const parts = [];
  rows.forEach((row, at) => {
    if (isFirst(row, rows[at - 1])) parts.push([]);
    parts.at(-1).push(row);
  });
  return parts;
}

const roundsOf = ({ intervals }) => splitWhere(intervals, ({ action }) => action === 'blank');

describe('kitchen', async () => {
  const { intervals } = await simulate('kitchen');
  const recordings = splitWhere(intervals, (row, previous) => row.recording !== previous?.recording);

  test("has the shape of the paper's data", () => {
    expect(distinct(intervals, 'action')).toHaveLength(30);
    expect(distinct(intervals, 'group')).toHaveLength(4);
    const counts = distinct(intervals, 'label').map((name) => recordings.filter(([row]) => row.label === name).length);
    expect(counts).toEqual([20, 20, 20, 40, 20]);
  });

  test('each track does one thing at a time', () => {
    for (const rows of recordings) {
      const free = new Map();
      for (const { action, start, end } of rows) {
        const track = /^(left|right) /.exec(action)?.[1];
        expect(start).toBeGreaterThanOrEqual(free.get(track) ?? 0);
        free.set(track, end);
      }
    }
  });

  test('each longer pattern helps to recognise its activities', async () => {
    const accuracyAt = async (maxSize) => (await crossValidate(intervals, { maxSize, preset: 'paper' })).accuracy;
    const [single, pairs, triples] = await Promise.all([1, 2, 3].map(accuracyAt));
    expect(pairs).toBeGreaterThan(single + 0.1);
    expect(triples).toBeGreaterThan(pairs + 0.1);
  });

  test('a third of the noise drops actions', async () => {
    const noisy = await simulate('kitchen', { noise: 0.3 });
    expect(noisy.intervals.length / intervals.length).toBeCloseTo(0.9, 1);
  });
});

describe('card games', () => {
  const beats = { rock: 'scissors', paper: 'rock', scissors: 'paper' };
  const referees = {
    snap: (a, b) => (a.colour === b.colour ? 'equals' : 'different'),
    uno(a, b) {
      if (a.colour === b.colour) return a.shape === b.shape ? 'same' : 'colour';
      return a.shape === b.shape ? 'shape' : 'nothing';
    },
    rps: (a, b) => (a.sign === b.sign ? 'draw' : beats[a.sign] === b.sign ? a.player : b.player),
  };

  test.each(Object.keys(referees))('%s follows its rules', async (game) => {
    const rounds = roundsOf(await simulate(game, { rounds: 200 }));
    expect(rounds).toHaveLength(200);
    for (const [, play, first, second, word] of rounds) {
      expect(play.attributes).toEqual({ word: 'play' });
      expect(word.attributes).toEqual({ word: referees[game](first.attributes, second.attributes) });
      expect(word.start).toBeGreaterThan(second.start);
      expect(word.start).toBeLessThan(Math.min(first.end, second.end));
    }
  });

  test('noise spoils its share of the same rounds, in three ways', async () => {
    const clean = roundsOf(await simulate('uno', { rounds: 3000 }));
    const noisy = roundsOf(await simulate('uno', { rounds: 3000, noise: 0.3 }));
    const faults = { card: 0, play: 0, word: 0 };
    noisy.forEach((round, at) => {
      const kept = new Set(round.map((row) => JSON.stringify(row)));
      const lost = clean[at].find((row) => !kept.has(JSON.stringify(row)));
      if (lost) faults[lost.action === 'card' ? 'card' : lost.attributes.word === 'play' ? 'play' : 'word']++;
    });
    for (const count of Object.values(faults)) expect(Math.abs(count - 300)).toBeLessThan(50);
  });
});

describe('walkers', () => {
  test('a camera sees a walker exactly while the walker is within its radius', async () => {
    const cameras = [
      { name: 'junction', x: 19, y: 12, radius: 4 },
      { name: '__proto__', x: 1, y: 14, radius: 3 },
      { name: 'field', x: 5, y: 2, radius: 1 },
    ];
    const { intervals, scene } = await simulate('cctv', { walkers: 20, traffic: 3, cameras });
    expect(scene.routes[0].cameras).toEqual(['__proto__', 'junction']);
    for (let time = 0.005; time < intervals.at(-1).end; time += 0.5) {
      for (const { name, x, y, radius } of cameras) {
        const inside = walkersAt(scene, time).filter((at) => Math.hypot(at.x - x, at.y - y) < radius);
        const seen = intervals.filter(({ action, start, end }) => action === name && start < time && time < end);
        expect(seen).toHaveLength(inside.length);
      }
    }
  });

  test('they turn as often as asked, and the best hit rate follows from that', async () => {
    const { intervals, scene } = await simulate('cctv', { walkers: 4000, turnLeft: 0.8, oncoming: 0 });
    expect(intervals.filter(({ action }) => action === 'C').length / 4000).toBeCloseTo(0.8, 1);
    // Of a walker's four cameras, only the one after the junction is in doubt.
    expect(scene.bestHitRate).toBeCloseTo(1 - intervals.filter(({ action }) => action === 'E').length / 16000, 12);
  });

  test.each([0, 3])('traffic %d sets how many are in the scene', async (traffic) => {
    const { scene } = await simulate('cctv', { walkers: 1000, traffic });
    const counts = Array.from({ length: 500 }, (_, step) => walkersAt(scene, step * 17).length);
    if (traffic === 0) expect(Math.max(...counts)).toBe(1);
    else expect(counts.reduce((sum, count) => sum + count) / 500).toBeCloseTo(traffic, 0);
  });

  test('cameras that see nobody give an empty stream', async () => {
    const { intervals, scene } = await simulate('cctv', { cameras: [{ name: 'sky', x: 0, y: 0, radius: 1 }] });
    expect([intervals, scene.bestHitRate]).toEqual([[], undefined]);
  });
});

test("a home's activities follow one another, on dates", async () => {
  const { dates, activities } = await simulate('home', { days: 60 });
  expect(dates && activities.dates).toBe(true);
  expect(distinct(activities.intervals, 'action')).toHaveLength(7);
  expect(activities.intervals.every((row, at, all) => at === 0 || row.start > all[at - 1].end)).toBe(true);
});

test('mistakes are named', async () => {
  await expect(simulate('toString')).rejects.toThrow(/no simulator "toString". Use one of kitchen/);
  await expect(simulate('snap', { noise: 2 })).rejects.toThrow(/noise is 2/);
  await expect(simulate('cctv', { cameras: [{ name: 'A', x: 0, y: 0, radius: 0 }] })).rejects.toThrow(/Camera "A"/);
});

test('the command gives what the function does', async () => {
  const options = { seed: 7, noise: 0.1 };
  expect(await cliJson('simulate', 'cctv', '--seed', '7', '--noise', '0.1')).toEqual(await simulate('cctv', options));
});

test('each demo file is what its command prints', async () => {
  const readme = readFileSync(projectPath('demo-data/README.md'), 'utf8');
  const rows = [...readme.matchAll(/^\| `(.+?)`.*`npx tempolearn (.+)`/gm)];
  const scripted = [...readme.matchAll(/^\| `(.+?)`.*`node demo-data\/(.+)`/gm)].map((row) => row.slice(1));
  for (const [table, script] of scripted.map((files) => files.map((file) => projectPath(`demo-data/${file}`)))) {
    expect(execFileSync(process.execPath, [script], { encoding: 'utf8' })).toBe(readFileSync(table, 'utf8'));
  }
  expect(['README.md', 'random.js', ...scripted.flat(), ...rows.map(([, file]) => file)].sort()).toEqual(
    readdirSync(projectPath('demo-data')).sort(),
  );
  for (const [, file, command] of rows) {
    expect((await cli(...command.split(' '))).stdout).toBe(readFileSync(projectPath(`demo-data/${file}`), 'utf8'));
  }
}, 30_000);
