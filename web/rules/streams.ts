// In the worker: the streams that rules are learnt from and tested on.
import {
  type CardOptions,
  type CctvOptions,
  type Data,
  holdOut,
  type LearnOptions,
  learnRules,
  type Scene,
  simulate,
  startEvolution,
} from 'tempolearn';
import { dataOf, type OwnFiles } from '../engine/data.js';
import { rememberLast } from '../engine/remember.js';
import type { Run } from '../engine/service.js';
import { recordingsOf } from '../engine/views.js';
import { FEWEST_CASES } from './cases.js';

type SimulatedStream =
  | { simulator: 'snap' | 'uno' | 'rps'; training: CardOptions; test: CardOptions }
  | { simulator: 'cctv'; training: CctvOptions; test: CctvOptions };

export type Stream = SimulatedStream | OwnFiles;

/** What to learn from, and how. */
export interface Problem {
  stream: Stream;
  options: Omit<LearnOptions, keyof Run | 'timeLimit' | 'workers' | 'ends'>;
  /** Evolution stops after this generation, if it has not ended by then. */
  generation?: number;
}

export type Part = Data & { scene?: Scene };

/** Of a user's data, whole recordings or the end of the only one are kept for the test. */
export const partsOf = rememberLast(async (stream: Stream): Promise<{ training: Part; test: Part }> => {
  if ('simulator' in stream) {
    const [training, test] = await Promise.all(
      [stream.training, stream.test].map((options) => simulate(stream.simulator, options)),
    );
    return { training, test };
  }
  return holdOut(await dataOf(stream));
});

/** The parts of a problem's stream, and all the options to learn with. */
export async function setUp({ stream, options }: Problem) {
  const { training, test } = await partsOf(stream);
  const ends = !('simulator' in stream) && recordingsOf(training).length >= FEWEST_CASES;
  return { training, test, options: { ...options, ends } };
}

export const modelOf = rememberLast(async (problem: Problem, run: Run) => {
  const { training, options } = await setUp(problem);
  const { generation } = problem;
  if (generation === undefined) return learnRules(training, { ...options, ...run });
  const evolution = await startEvolution(training, { ...options, ...run });
  try {
    for (let bred = 0; bred <= generation; bred++) if (!(await evolution.next())) break;
    return await evolution.best();
  } finally {
    evolution.cancel();
  }
});
