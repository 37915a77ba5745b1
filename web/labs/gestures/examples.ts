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

export const examplesOf = (lesson: Lesson) =>
  labelled(lesson).flatMap(({ samples, recording, label }) => seriesOf(samples, recording, label));

export const rowsOf = (lesson: Lesson) =>
  labelled(lesson).flatMap(({ samples, recording, label }) =>
    samples.map(([x, y, z], time) => ({ recording, label, time, x, y, ...(z !== undefined && { z }) })),
  );
