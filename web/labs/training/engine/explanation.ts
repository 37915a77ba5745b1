import { intervalsToCsv, type NamedPattern, type PatternContribution, trainRecognizer } from 'tempolearn';
import { rememberLast } from '../../../engine/remember.js';
import type { Run } from '../../../engine/service.js';
import { axisOf, barsWithin, extentOf, lanesOf, recordingsOf, type Stretch, stretchOf } from '../../../engine/views.js';
import { answersOf, evaluationOf } from './evaluation.js';
import { labelledData, partOf, type Query } from './query.js';

const MOST_LANES = 22;
const MOST_EDITABLE = 100;
const PATTERNS_SHOWN = 6;

export interface Bar {
  action: string;
  start: number;
  end: number;
}

/** What has become of a recording's intervals, by their index: null is removed, and those past its last are added. */
export type Edits = Record<number, Bar | null>;

/** The recogniser that cross-validation tested on a fold, which has therefore seen none of that fold's recordings. */
const recognizerFor = rememberLast(async ({ fold, ...query }: Query & { fold: number }, run: Run) => {
  const { predictions } = await evaluationOf(query, run);
  const unseen = new Set(predictions.filter((each) => each.fold === fold).map(({ recording }) => recording));
  const others = partOf(await labelledData(query.source), (name) => !unseen.has(name));
  return trainRecognizer(others, { ...query.options, ...run });
});

/** Without a recording of that index it takes the right answer that was the closest call. */
export async function choose({ recording, ...query }: Query & { recording: number }, run: Run) {
  const answers = await answersOf(query, run);
  const chosen =
    answers.find(({ index }) => index === recording) ?? answers.find(({ isRight }) => isRight) ?? answers[0];
  const { actions } = await recognizerFor({ ...query, fold: chosen.fold }, run);
  const offered = answers.map(({ index, name, label, isRight }) => ({ index, name, label, isRight }));
  return { query, chosen, actions, offered: offered.sort((a, b) => a.index - b.index) };
}

export type Chosen = Awaited<ReturnType<typeof choose>>;

export interface Question extends Query {
  fold: number;
  name: string;
  edits: Edits;
}

async function examine({ name, edits, ...training }: Question, run: Run) {
  const data = await labelledData(training.source);
  const original = recordingsOf(data).find((each) => each.name === name)?.intervals ?? [];
  const all = Object.assign<(Bar | null)[], Edits>([...original], edits);
  const rows = all.flatMap((bar, index) => (bar ? { index, action: bar.action, start: bar.start, end: bar.end } : []));
  const recordings = [
    { recording: name, observed: data.recordings?.find((each) => each.recording === name)?.observed },
  ];
  const edited = { intervals: rows.map(({ index, ...bar }) => ({ ...bar, recording: name })), recordings };
  const recognizer = await recognizerFor(training, run);
  const explanation = await recognizer.explain(edited, { top: PATTERNS_SHOWN, signal: run.signal });
  return { explanation, rows, original, nextIndex: all.length, axis: axisOf(data) };
}

const [asEdited, asItWas] = [rememberLast(examine), rememberLast(examine)];

/** `lit` is the pattern whose instances are highlighted; by default that is the strongest. */
export async function explain({ zoom, lit, ...question }: Question & { zoom: Stretch; lit?: NamedPattern }, run: Run) {
  const { explanation, rows, original, nextIndex, axis } = await asEdited(question, run);
  const { label, probability, probabilities, rival, patterns, against } = explanation;
  const shown = [...patterns, ...against].find(({ text }) => text === lit?.text) ?? patterns.at(0);
  const inInstances = new Set(shown?.instances.flatMap((instance) => instance.rows));

  // The lanes and the extent come from the recording as it was, so that nothing shifts under a dragging finger.
  const added = Object.values(question.edits).flatMap((bar) => bar?.action ?? []);
  const before = (await asItWas({ ...question, edits: {} }, run)).explanation.patterns.at(0);
  const leading = lit?.actions ?? before?.actions ?? [];
  const { lanes, lanesLeftOut } = lanesOf(original, leading, MOST_LANES);
  const allLanes = [...new Set([...lanes, ...added])];
  const extent = extentOf(original);
  const xDomain = stretchOf(extent, zoom);
  const marked = rows.map((row, place) => ({ ...row, highlighted: inInstances.has(place) }));
  const bars = barsWithin(marked, allLanes, xDomain);
  const isEditable = bars.length <= MOST_EDITABLE && !bars.some((bar) => bar.isJoined);
  const outline = ({ actions, relations, text, contribution }: PatternContribution) => ({
    actions,
    relations,
    text,
    contribution,
  });
  return {
    name: question.name,
    label,
    probability,
    rival,
    nextIndex,
    extent,
    isEditable,
    lanesLeftOut,
    probabilities: Object.entries(probabilities).map(([name, value]) => ({ name, value })),
    patterns: patterns.map(outline),
    against: against.map(outline),
    lit: shown?.text,
    view: {
      rows: bars.sort((a, b) => a.index - b.index),
      actions: shown?.actions ?? [],
      lanes: allLanes,
      xDomain,
      ...axis,
    },
  };
}

/** All the data, with the edits to each recording, by its name. */
export async function editedCsv({ source, edits }: { source: Query['source']; edits: [string, Edits][] }) {
  const data = await labelledData(source);
  const byName = new Map(edits);
  const intervals = recordingsOf(data).flatMap(({ name, intervals: original }) => {
    const [{ recording, label, group }] = original;
    const edited = Object.assign<(Bar | null)[], Edits>([...original], byName.get(name) ?? {});
    return edited.flatMap((bar, index) => (bar ? { ...(original[index] ?? { recording, label, group }), ...bar } : []));
  });
  return new Blob([intervalsToCsv({ ...data, intervals })]);
}

export const foldModel = async (request: Query & { fold: number }, run: Run) =>
  JSON.stringify(await recognizerFor(request, run));

export type Explained = Awaited<ReturnType<typeof explain>>;
