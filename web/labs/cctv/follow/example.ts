// In the worker: the example film, and the earlier walkers from whom its rules are learnt.
import { findVisits, type Scene, simulate, type Walker, walkersAt, type Zone } from 'tempolearn';
import { testSeedOf } from '../../../rules/settings.js';
import { FIGURE_MIDDLE } from '../common/park.js';

const TRAFFIC = 3;
const FILMED_WALKERS = 120;
const EARLIER_WALKERS = 300;
const SECONDS_PER_POSITION = 0.25;
/** Of this many walkers, one loiters and one takes a way that nobody else does. */
const ODD_ONE_IN = 10;
const LOITER = { x: 14.2, y: 12, seconds: 20 };
const METRES_A_SECOND = 1.4;

function walk(points: { x: number; y: number; rest?: number }[], start: number): Walker['track'] {
  let time = start;
  return points.flatMap(({ x, y, rest }, at) => {
    if (at > 0) time += Math.hypot(x - points[at - 1].x, y - points[at - 1].y) / METRES_A_SECOND;
    const arrival = { x, y, time };
    time += rest ?? 0;
    return rest ? [arrival, { x, y, time }] : [arrival];
  });
}

export async function exampleScene(seed: number): Promise<Scene> {
  const { scene } = await simulate('cctv', { walkers: FILMED_WALKERS, traffic: TRAFFIC, seed: testSeedOf(seed) });
  const [main, upper, lower] = scene.paths;
  const oddWays: Record<number, Parameters<typeof walk>[0]> = {
    3: [...main.slice(0, -1), { ...LOITER, rest: LOITER.seconds }, ...upper],
    7: [...upper.toReversed(), ...lower.slice(1)],
  };
  const walkers = scene.walkers.map((walker, at) => {
    const way = oddWays[at % ODD_ONE_IN];
    return way ? { ...walker, track: walk(way, walker.track[0].time) } : walker;
  });
  return { ...scene, walkers };
}

/** Taken from the simulator's positions, since filming them all would take minutes. */
export async function earlierVisits(seed: number, zones: Zone[]) {
  const { scene } = await simulate('cctv', { walkers: EARLIER_WALKERS, traffic: TRAFFIC, seed });
  const positions = scene.walkers.flatMap((walker, id) => {
    const [from, to] = [walker.track[0].time, walker.track[walker.track.length - 1].time];
    return Array.from({ length: (to - from) / SECONDS_PER_POSITION }, (_, step) => {
      const time = Math.ceil(from / SECONDS_PER_POSITION + step) * SECONDS_PER_POSITION;
      const [{ x, y }] = walkersAt({ ...scene, walkers: [walker] }, time);
      return { id: id + 1, time, x: x / scene.width, y: (y - FIGURE_MIDDLE) / scene.height };
    });
  });
  return (await findVisits(positions, { zones })).intervals;
}
