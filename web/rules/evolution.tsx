import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { lines } from 'tempolearn/charts';
import { Card, Chart, Choice, Slider, Transport, useTicker, Workbench } from '../controls/index.js';
import { connect, type Run } from '../engine/client.js';
import { type Task, useTask } from '../engine/use-task.js';
import { prefersStillness } from '../state/display.js';
import type { Cell } from '../state/work.js';
import { count } from '../texts/format.js';
import { texts } from '../texts/rules.js';
import type { Snapshot } from './engine.js';
import { downloadsOf, modelProgram, PRINT_HIT_RATE, printRules, tableDownload } from './exports.js';
import { FamilyCard, mostTelling } from './family.js';
import { Contest, contestChart } from './odds.js';
import { Population } from './population.js';
import { RulesCard } from './rule-views.js';
import type { SearchSettings } from './settings.js';
import type { Problem } from './streams.js';

const t = texts.evolution;
const engine = connect('rules');

// Most happens in the first generations, so they pass slowest.
const beatOf = (generation: number) => Math.max(120, 1100 - 130 * generation);

/** Breeds as fast as it can. The screen follows at its own pace. */
async function evolve(problem: Problem, run: Run, show: (snapshots: Snapshot[]) => void): Promise<Snapshot[]> {
  await engine.begin(problem, run);
  for (let snapshots: Snapshot[] = []; ; show(snapshots)) {
    const step = await engine.breed(undefined, run);
    if (step.done) return snapshots.with(-1, { ...snapshots[snapshots.length - 1], ...step.value });
    snapshots = [...snapshots, step.value];
    run.onProgress(step.value.progress);
  }
}

/**
 * The generation on show. A new evolution plays from its start, unless the user has `paused` at a generation: that
 * stays, so that the effect of a setting on it can be seen.
 */
function useGenerations(task: Task<Snapshot[]>, paused: Cell<number>, problem: Problem) {
  const [reached, setReached] = useState<number>();
  useEffect(() => setReached(paused.value < 0 && !prefersStillness.value ? 0 : undefined), [JSON.stringify(problem)]);

  const last = (task.value?.length ?? 0) - 1;
  const at = Math.min(last, reached ?? (paused.value < 0 ? last : paused.value));
  const isEnd = (generation: number) => generation === last && task.status === 'done';
  const isPlaying = reached !== undefined;
  const stopAt = (generation: number) => {
    paused.value = isEnd(generation) ? -1 : generation;
    setReached(undefined);
  };
  const play = () => {
    paused.value = -1;
    setReached(isEnd(at) ? 0 : Math.max(0, at));
  };
  useTicker(isPlaying && last >= 0, beatOf(at), () => {
    if (at < last) setReached(at + 1);
    else if (task.status !== 'running') setReached(undefined);
  });

  const transport = (
    <Transport
      isPlaying={isPlaying}
      onPlay={(isOn) => (isOn ? play() : stopAt(at))}
      onBack={at > 0 && (() => stopAt(at - 1))}
      onStep={at < last && (() => stopAt(at + 1))}
      onEnd={!isEnd(at) && (() => stopAt(-1))}
      onRewind={at > 0 && (() => stopAt(0))}
    />
  );
  return { at, isFinished: isEnd(at), transport };
}

/** The latest finished run that differed from this one only in how it searched, so that their fitness compares. */
function useRunBefore(task: Task<Snapshot[]>, problem: Problem): Snapshot[] | undefined {
  const { population, tournament, seed, ...aim } = problem.options;
  const [key, aimKey] = [JSON.stringify(problem), JSON.stringify([problem.stream, aim])];
  const runs = useRef<{ key: string; aimKey: string; snapshots: Snapshot[] }[]>([]);
  const before = runs.current.findLast((run) => run.key !== key);
  if (task.status === 'done' && task.value) {
    runs.current = [...(before ? [before] : []), { key, aimKey, snapshots: task.value }];
  }
  return before?.aimKey === aimKey ? before.snapshots : undefined;
}

/** The highest fitness of a run, and the first generation that had it. */
const peakOf = (snapshots: Snapshot[]) =>
  snapshots.reduce((best, each) => (each.bestFitness > best.bestFitness ? each : best));

/** The fitness that the charts span, in whole tenths. */
function rangeOf(snapshots: Snapshot[]): [number, number] {
  const least = Math.floor(10 * Math.min(0.9, ...snapshots.map(({ meanFitness }) => meanFitness)));
  const most = Math.ceil(
    10 * Math.max(...snapshots.map(({ fitness, bestFitness }) => Math.max(fitness[0], bestFitness))),
  );
  return [least / 10, Math.max(most, least + 1) / 10];
}

interface FitnessProps {
  snapshots: Snapshot[];
  before?: Snapshot[];
  at: number;
  range: [number, number];
}

function FitnessChart({ snapshots, before, at, range }: FitnessProps) {
  const rows = () => [
    ...snapshots.slice(0, at + 1).flatMap(({ bestFitness, meanFitness }, x) => [
      { x, y: bestFitness, series: t.best },
      { x, y: meanFitness, series: t.mean },
    ]),
    ...(before ?? []).map(({ bestFitness }, x) => ({ x, y: bestFitness, series: t.before })),
  ];
  const last = 10 * Math.ceil(Math.max(snapshots.length, before?.length ?? 0) / 10);
  return (
    <Chart
      title={t.fitness}
      fills
      inputs={[snapshots[at], before, last, ...range]}
      draw={(size) => lines(rows(), { ...size, xDomain: [0, last], yDomain: range, xLabel: t.generations })}
    />
  );
}

const candidateRows = (snapshots: Snapshot[]) =>
  snapshots.flatMap(({ generation, candidates }) =>
    candidates.map(({ text, variation, parents, fitness, adopted }) => ({
      generation,
      rule: text,
      variation,
      parent: parents.at(0)?.text,
      otherParent: parents.at(1)?.text,
      fitness,
      adopted,
    })),
  );

const fitnessRows = (snapshots: Snapshot[]) =>
  snapshots.map(({ generation, bestFitness, meanFitness, hitRates }) => ({
    generation,
    bestFitness,
    meanFitness,
    hitRate: hitRates.rules,
  }));

interface Props {
  problem: Problem;
  search: SearchSettings;
  /** What the test stream is. */
  testNote: string;
  /** The controls of the stream. */
  children: ComponentChildren;
}

/** A screen on which rules evolve, a generation at a time. */
export function Evolution({ problem, search, testNote, children }: Props) {
  const task = useTask((run, show: (snapshots: Snapshot[]) => void) => evolve(problem, run, show), problem);
  const snapshots = task.value ?? [];
  const { at, isFinished, transport } = useGenerations(task, search.generation, problem);
  const shown = snapshots.at(at);
  const before = useRunBefore(task, problem);
  const shownBefore = isFinished ? before?.at(-1) : (before?.at(at) ?? before?.at(-1));
  const hitRates = shown && { ...shown.hitRates, before: shownBefore?.hitRates.rules };
  const range = rangeOf([...snapshots, ...(before ?? [])]);

  const [pick, setPick] = useState<{ among: unknown; place: number }>();
  const picked = pick && pick.among === shown?.candidates ? pick.place : mostTelling(shown?.candidates ?? []);
  const onPick = (place: number) => setPick({ among: shown?.candidates, place });

  const soFar = snapshots.slice(0, at + 1);
  const onShow = { ...problem, generation: shown && !isFinished ? at : undefined };
  return (
    <Workbench
      layout="evolution"
      tasks={[task]}
      charts={hitRates && [contestChart(hitRates)]}
      downloads={[
        ...downloadsOf(onShow),
        tableDownload(texts.downloads.fitness, 'fitness.csv', () => fitnessRows(soFar)),
        ...(shown?.candidates.length
          ? [tableDownload(texts.downloads.candidates, 'candidates.csv', () => candidateRows(soFar))]
          : []),
      ]}
      code={() => modelProgram(onShow, [PRINT_HIT_RATE, printRules(shown?.model)])}
      controls={
        <>
          {transport}
          <Choice of={search.chooser} />
          <Slider of={search.population} format={count} />
          <Slider
            of={search.tournament}
            format={texts.bestOf}
            hint={search.chooser.value === 'paper' ? undefined : texts.selectionHint}
          />
          <Slider of={search.restarts} />
          {children}
        </>
      }
    >
      <Card name="population" title={shown ? t.generation(at) : t.population} note={shown && t.populationNote(shown)}>
        {shown && <Population next={snapshots.at(at + 1)} before={shownBefore} {...{ shown, range, picked, onPick }} />}
      </Card>
      <FamilyCard candidates={shown?.candidates} {...{ picked, onPick }} />
      <Card name="fitness" title={t.fitness} note={shown && t.peaks(peakOf(soFar), before && peakOf(before))}>
        {shown && <FitnessChart {...{ snapshots, before, at, range }} />}
      </Card>
      <RulesCard title={isFinished ? t.finalRules : t.bestRules} model={shown?.model} warns={isFinished} />
      <Card name="test" title={texts.test} note={testNote}>
        {hitRates && <Contest hitRates={hitRates} />}
      </Card>
    </Workbench>
  );
}
