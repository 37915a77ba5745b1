// The paper's solver, a round at a time. Only the latest W is kept: going back replays the fit from its start.
import { learnSignals, type ObjectiveTerms, startTraining, type Training, type TrainingRound } from 'tempolearn';
import { dataOf } from '../../../engine/data.js';
import { groupBy } from '../../../engine/group-by.js';
import { rememberLast } from '../../../engine/remember.js';
import type { Run } from '../../../engine/service.js';
import { SIGNAL_CUTTING } from '../../../engine/signals.js';
import { type Recording, recordingsOf } from '../../../engine/views.js';
import { examplesOf, intervalsOf, MOST_CLASSES_SHOWN, partOf, type Query } from './query.js';

const SOLVING = { roundLength: 3, maxIterations: 900, optimalityGap: 0.001 };
const MOST_ROUNDS = SOLVING.maxIterations / SOLVING.roundLength;
const ROWS_SHOWN = 120;
const MOST_HELD_OUT = 60;
/** A short fit that drops no row decides which rows are drawn, so that they keep their places as the sliders move. */
const REFERENCE = { penalties: { lambda: 0, gamma: 0.05, theta: 0 }, rounds: 20 };

/** A quarter of each activity's recordings, up to a limit, taken evenly. */
function heldOutOf(recordings: Recording[]): Recording[] {
  const activities = [...groupBy(recordings, ({ label }) => label).values()];
  const stride = Math.max(4, Math.ceil(recordings.length / MOST_HELD_OUT));
  return activities.flatMap((members) => members.filter((_, place) => place % stride === 2));
}

const rowOf = ({ weights, omega }: TrainingRound, row: number) =>
  Array.from(weights.subarray(row * omega.length, (row + 1) * omega.length));

/** For each class that is shown, the rows that weigh most for it, strongest first. */
function rowsByClass(round: TrainingRound): number[][] {
  const rows = Array.from(round.rowNorms, (_, row) => {
    const weights = rowOf(round, row);
    const weight = Math.max(...weights);
    return { row, weight, label: weights.indexOf(weight) };
  });
  const favouring = groupBy(
    rows.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight),
    ({ label }) => label,
  );
  return round.omega.slice(0, MOST_CLASSES_SHOWN).map((_, label) => favouring.get(label)?.map(({ row }) => row) ?? []);
}

async function rowsToShow(training: Training, { signal }: Run): Promise<number[]> {
  await training.restart(REFERENCE.penalties);
  let blocks: number[][] = [];
  for await (const round of training) {
    signal.throwIfAborted();
    if (round.rounds < REFERENCE.rounds && !round.finished) continue;
    blocks = rowsByClass(round);
    break;
  }
  return blocks.flatMap((rows) => rows.slice(0, ROWS_SHOWN / blocks.length));
}

/** How far the solver has got, with which penalties. */
interface Progress {
  penalties: string;
  latest?: TrainingRound;
  history: ObjectiveTerms[];
}

const prepared = rememberLast(async ({ source, options }: Query, run: Run) => {
  const examples = await examplesOf(source);
  const heldOut = new Map(heldOutOf(recordingsOf(await dataOf(source))).map(({ name, label }) => [name, label]));
  const others = partOf(examples, (name) => !heldOut.has(name));
  const encoder = 'series' in others ? await learnSignals(others, SIGNAL_CUTTING) : undefined;
  const training = await startTraining(intervalsOf(others, encoder), { ...options, ...SOLVING, ...run });
  return {
    training,
    encoder,
    heldOut,
    test:
      heldOut.size > 0
        ? intervalsOf(
            partOf(examples, (name) => heldOut.has(name)),
            encoder,
          )
        : undefined,
    shownRows: await rowsToShow(training, run),
    progress: undefined as Progress | undefined,
  };
});

type Request = Query & { round: number };

async function advance({ source, options, round }: Request, run: Run) {
  const { lambda, gamma, theta, ...mining } = options;
  const fit = await prepared({ source, options: mining }, run);
  const penalties = JSON.stringify([lambda, gamma, theta]);
  if (fit.progress?.penalties !== penalties || fit.progress.history.length > round) {
    await fit.training.restart({ lambda, gamma, theta });
    fit.progress = { penalties, history: [] };
  }
  const { progress } = fit;
  while (progress.history.length < round && !progress.latest?.finished) {
    run.signal.throwIfAborted();
    run.onProgress({ stage: '', fraction: progress.history.length / Math.min(round, MOST_ROUNDS) });
    progress.latest = (await fit.training.next()) as TrainingRound;
    progress.history.push(progress.latest.terms);
  }
  return { ...fit, latest: progress.latest as TrainingRound, history: [...progress.history] };
}

// There is one solver, so a request waits until the one before has finished or noticed that it was stopped.
let turn: Promise<unknown> = Promise.resolve();

function advanceInTurn(request: Request, run: Run) {
  const mine = turn.then(() => advance(request, run));
  turn = mine.catch(() => {});
  return mine;
}

export async function fitAt(request: Request, run: Run) {
  const { training, heldOut, test, shownRows, latest, history } = await advanceInTurn(request, run);
  const { rounds, objective, gap, converged, finished, rowNorms } = latest;
  const classes = training.classes.slice(0, MOST_CLASSES_SHOWN);
  const answers = test ? await latest.recognizer().recognize(test, { signal: run.signal }) : [];
  return {
    rounds,
    objective,
    gap,
    converged,
    finished,
    history,
    classes,
    options: { ...request.options, ...SOLVING },
    source: request.source,
    classesLeftOut: training.classes.length - classes.length,
    relatedness: classes.map((_, row) => latest.relatedness[row].slice(0, classes.length)),
    rowCount: rowNorms.length,
    rowsInUse: rowNorms.filter((norm) => norm > 0).length,
    rows: shownRows.map((row) => rowOf(latest, row).slice(0, classes.length)),
    strongest: rowsByClass(latest).map(([row], label) =>
      row === undefined ? undefined : { pattern: training.feature(row), weight: rowOf(latest, row)[label] },
    ),
    answers: answers.map(({ recording, label }) => ({
      name: recording,
      label: heldOut.get(recording),
      predicted: label,
    })),
  };
}

export async function modelAt(request: Request, run: Run): Promise<string> {
  const { latest, encoder } = await advanceInTurn(request, run);
  return JSON.stringify(encoder?.attachTo(latest.recognizer()) ?? latest.recognizer());
}

export type Fit = Awaited<ReturnType<typeof fitAt>>;
