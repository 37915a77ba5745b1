import { intervalsToCsv, type Progress, startEvolution, toCsv } from 'tempolearn';
import type { Run } from '../engine/service.js';
import { modelOf, type Problem, partsOf, type Stream, setUp } from './streams.js';
import { type HitRates, hitRatesOf, type ModelSummary, summaryOf } from './summaries.js';

const MOST_DRAWN = 100;

/** Evenly spaced members of a population, fittest first. */
function sampleOf(fitness: Float64Array): number[] {
  const stride = Math.ceil(fitness.length / MOST_DRAWN);
  return [...fitness.toSorted().reverse()].filter((_, at) => at % stride === 0);
}

/** Yields each generation with the best model so far, and its score on the test stream. */
async function* evolve(problem: Problem, signal: AbortSignal) {
  const { training, test, options } = await setUp(problem);
  let progress: Progress = { stage: 'evolving', fraction: 0 };
  const onProgress = (latest: Progress) => {
    progress = latest;
  };
  const evolution = await startEvolution(training, { ...options, signal, onProgress });
  const judge = async (): Promise<{ model: ModelSummary; hitRates: HitRates }> => {
    const model = await evolution.best();
    return { model: summaryOf(model), hitRates: hitRatesOf(await model.predict(test, { signal })) };
  };
  try {
    let judged: Awaited<ReturnType<typeof judge>> | undefined;
    let judgedFitness: number | undefined;
    for (let generation = await evolution.next(); generation; generation = await evolution.next()) {
      const { chooser, bestFitness, candidates } = generation;
      // A list changes only for a fitter one. Other models can change while their fitness stays.
      if (!judged || chooser !== 'ordered' || bestFitness !== judgedFitness) judged = await judge();
      judgedFitness = bestFitness;
      const fitness = candidates.length > 0 ? candidates.map((each) => each.fitness) : sampleOf(generation.fitness);
      yield { ...judged, ...generation, fitness, progress };
    }
    return await judge();
  } finally {
    evolution.cancel();
  }
}

export type Snapshot = ReturnType<typeof evolve> extends AsyncGenerator<infer Yielded> ? Yielded : never;

let current: { snapshots: ReturnType<typeof evolve>; stopper: AbortController };

export const rulesEngine = {
  /** Drops the evolution before, if there is one. */
  begin(problem: Problem) {
    current?.stopper.abort();
    current?.snapshots.throw(current.stopper.signal.reason).catch(() => {});
    const stopper = new AbortController();
    current = { snapshots: evolve(problem, stopper.signal), stopper };
  },

  breed(_: undefined, { signal }: Run) {
    const { snapshots, stopper } = current;
    signal.addEventListener('abort', () => stopper.abort());
    return snapshots.next();
  },

  csv: async (stream: Stream) => intervalsToCsv((await partsOf(stream)).training),
  tableCsv: (rows: Record<string, unknown>[]) => toCsv(rows),
  json: async (problem: Problem, run: Run) => JSON.stringify(await modelOf(problem, run)),
};
