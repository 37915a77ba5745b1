import { computed } from '@preact/signals';
import type { SceneCamera } from 'tempolearn';
import * as v from 'valibot';
import { searchSettings, testSeedOf } from '../../../rules/settings.js';
import type { Problem, Stream } from '../../../rules/streams.js';
import { keptPerData, ownSource } from '../../../state/data.js';
import { choice, defineSettings, evenStops, numeric, seed, setting } from '../../../state/setting.js';
import { texts } from '../../../texts/cctv.js';
import { texts as shared } from '../../../texts/rules.js';
import { texts as shell } from '../../../texts/shell.js';
import { PARK } from './park.js';
import { SENSOR_NAMES } from './sensors.js';

const upTo = (most: number) => v.pipe(v.number(), v.minValue(0), v.maxValue(most));

const USUAL_SPOTS: [number, number][] = [
  [4, 12.5],
  [14, 12],
  [26, 7.5],
  [35.5, 4],
  [26, 16.5],
  [35.5, 20],
];

export const settings = defineSettings('cctv', {
  cameras: setting(
    texts.moveCameras,
    USUAL_SPOTS,
    v.pipe(v.array(v.tuple([upTo(PARK.width), upTo(PARK.height)])), v.length(USUAL_SPOTS.length)),
  ),
  traffic: numeric(texts.traffic, 0, [0, 1, 2, 3, 5]),
  turnLeft: numeric(texts.turnLeft, 0.7, evenStops(0, 1, 0.1)),
  oncoming: numeric(texts.oncoming, 0.3, evenStops(0, 1, 0.1)),
  noise: numeric(shell.noise, 0, evenStops(0, 0.5, 0.05)),
  walkers: numeric(texts.walkers, 100, [2, 5, 10, 20, 50, 100, 200, 500]),
  seed: seed(shell.seed),
  speed: numeric(shared.speed, 5, [1, 2, 5, 10, 25, 50]),
  ...searchSettings(),
  method: choice(texts.predict.method, 'auto', texts.predict.methods),
});

const REACH = 2;
export const TEST_WALKERS = 100;

export const cameras = computed<SceneCamera[]>(() =>
  settings.cameras.value.map(([x, y], at) => ({ name: SENSOR_NAMES[at], x, y, radius: REACH })),
);

export const stream = computed<Stream>(() => {
  const { traffic, turnLeft, oncoming, noise, walkers, seed } = settings;
  const park = {
    traffic: traffic.value,
    turnLeft: turnLeft.value,
    oncoming: oncoming.value,
    noise: noise.value,
    cameras: cameras.value,
  };
  return (
    ownSource.value ?? {
      simulator: 'cctv',
      training: { walkers: walkers.value, seed: seed.value, ...park },
      test: { walkers: TEST_WALKERS, seed: testSeedOf(seed.value), ...park },
    }
  );
});

/** The one action of a user's stream to predict, or '' for whichever is next. */
export const target = keptPerData('cctv.target', '');

/** With one action as the target, the question is whether it starts, so that nothing starting is an outcome too. */
export const targetOptions = computed<Problem['options']>(() =>
  target.value ? { target: [target.value], silence: true } : {},
);

/** The test has the same traffic as the training, so there is no need to prepare for more. */
export const problem = computed<Problem>(() => ({
  stream: stream.value,
  options: { chooser: settings.method.value, restarts: 2, overlap: false, ...targetOptions.value },
}));
