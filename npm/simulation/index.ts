import { fromIntervalTable } from '../data/from-core.js';
import type { Data } from '../data/types.js';
import type {
  CardGame,
  CardOptions,
  Core,
  HomeOptions,
  KitchenOptions,
  SceneCamera,
  WalkerOptions,
} from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { TempolearnError } from '../runtime/error.js';
import { type Scene, toScene } from './scene.js';

export type {
  CardOptions,
  HomeOptions,
  KitchenOptions,
  SceneCamera,
  ScenePoint,
  SceneRoute,
} from '../generated/bindings.js';
export { type FilmOptions, filmScene } from './film.js';
export { type Scene, type Walker, walkersAt } from './scene.js';

export interface CctvOptions extends WalkerOptions {
  /** In place of the six usual cameras, A to F. Start from `scene.cameras`. */
  cameras?: SceneCamera[];
}

/** What each simulator takes and gives. */
export interface Simulators {
  kitchen: { options: KitchenOptions; result: Data };
  snap: { options: CardOptions; result: Data };
  uno: { options: CardOptions; result: Data };
  rps: { options: CardOptions; result: Data };
  cctv: { options: CctvOptions; result: Data & { scene: Scene } };
  home: { options: HomeOptions; result: Data & { activities: Data } };
}

export type SimulatorName = keyof Simulators;

const cardGame =
  (game: CardGame) =>
  (core: Core, options: CardOptions): Data =>
    fromIntervalTable(core.simulateCards(game, options));

const simulators: {
  [Name in SimulatorName]: (core: Core, options: Simulators[Name]['options']) => Simulators[Name]['result'];
} = {
  kitchen: (core, options) => fromIntervalTable(core.simulateKitchen(options)),
  snap: cardGame('snap'),
  uno: cardGame('uno'),
  rps: cardGame('rps'),
  cctv(core, { cameras, ...options }) {
    const { sightings, scene } = core.simulateWalkers(options, cameras);
    return { ...fromIntervalTable(sightings), scene: toScene(scene) };
  },
  home(core, options) {
    const { sensors, activities } = core.simulateHome(options);
    return { ...fromIntervalTable(sensors), activities: fromIntervalTable(activities) };
  },
};

/**
 * Makes data whose truth is known: labelled `kitchen` recordings; the games `snap`, `uno` and `rps`; walkers seen by
 * `cctv`, with their `scene`; or the uncut sensor stream of a `home`, with its `activities`.
 */
export async function simulate<Name extends SimulatorName>(
  name: Name,
  options: Simulators[Name]['options'] = {},
): Promise<Simulators[Name]['result']> {
  if (!Object.hasOwn(simulators, name)) {
    const names = Object.keys(simulators).join(', ');
    throw new TempolearnError('invalid-option', `There is no simulator "${name}". Use one of ${names}.`);
  }
  return simulators[name](await loadCore(), options);
}
