import { type Sample, type Source, seriesOf } from './capture.js';

export interface Gesture {
  name: string;
  examples: Sample[][];
}

/** What a recogniser is taught. */
export interface Lesson {
  source: Source;
  gestures: Gesture[];
}

/** The place and size of a drawing play no part, but the strength of a movement does. */
export const optionsFor = ({ source }: Lesson) => ({ standardize: source === 'drawing' });

const labelled = ({ gestures }: Lesson) =>
  gestures.flatMap(({ name, examples }) =>
    examples.map((samples, at) => ({ samples, label: name, recording: `${name} ${at + 1}` })),
  );

/** In radians. Five examples seldom show how much a hand varies, and good gestures would be turned away. */
const TILTS = [0, -0.2, 0.2];

/** An example's tilted copies share its group, so that validation holds them back together. */
export const examplesOf = (lesson: Lesson) =>
  labelled(lesson).flatMap(({ samples, recording, label }) =>
    TILTS.flatMap((tilt) => {
      const tilted = samples.map(([x, y, ...rest]) => [x - tilt * y, y + tilt * x, ...rest]);
      return seriesOf(tilted, `${recording}, tilt ${tilt}`, label).map((series) => ({ ...series, group: recording }));
    }),
  );

export const rowsOf = (lesson: Lesson) =>
  labelled(lesson).flatMap(({ samples, recording, label }) =>
    samples.map(([x, y, z], time) => ({ recording, label, time, x, y, ...(z !== undefined && { z }) })),
  );
