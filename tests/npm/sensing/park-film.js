// The simulated park as a film, with its cameras as zones.
import { filmScene, simulate, trackPeople } from 'tempolearn';

export const FILM = { width: 320, height: 192, frameRate: 5 };

export const zonesOf = ({ cameras, width, height }) =>
  cameras.map(({ name, x, y, radius }) => ({
    name,
    polygon: [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => ({
      x: (x + radius * Math.cos((corner * Math.PI) / 4)) / width,
      y: (y + radius * Math.sin((corner * Math.PI) / 4)) / height,
    })),
  }));

export async function trackPark(options) {
  const { scene } = await simulate('cctv', options);
  return { scene, tracked: await trackPeople(filmScene(scene, FILM), { ...FILM, zones: zonesOf(scene) }) };
}

/** The zones of each person in turn, such as "ABCD". */
export function routesOf({ intervals }) {
  const routes = new Map();
  for (const { recording, action } of intervals) routes.set(recording, (routes.get(recording) ?? '') + action);
  return [...routes.values()];
}

/** The hit rate of knowing the routes, for each walker's first zone, next zones and leaving. */
export function bestHitRate({ routes, walkers }) {
  const ways = routes.map(({ cameras }) => `${cameras.join('')}.`);
  const chance = (prefix) =>
    routes.reduce((sum, route, at) => sum + route.probability * ways[at].startsWith(prefix), 0);
  const hits = walkers.flatMap(({ route }) =>
    [...ways[route]].map((next, at) => {
      const before = ways[route].slice(0, at);
      return [...'ABCDEF.'].every((other) => chance(before + next) >= chance(before + other));
    }),
  );
  return hits.filter(Boolean).length / hits.length;
}
