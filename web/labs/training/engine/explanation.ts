import { type Interval, intervalsToCsv, type NamedPattern, type Reason, trainRecognizer } from 'tempolearn';
import { rememberLast } from '../../../engine/remember.js';
import type { Run } from '../../../engine/service.js';
import { axisOf, barsWithin, extentOf, lanesOf, recordingsOf, type Stretch, stretchOf } from '../../../engine/views.js';
import { answersOf, evaluationOf } from './evaluation.js';
import { examplesOf, intervalsOf, partOf, type Query } from './query.js';

const MOST_LANES = 22;
const MOST_EDITABLE = 100;
const REASONS_SHOWN = 6;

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
  const others = partOf(await examplesOf(query.source), (name) => !unseen.has(name));
  return trainRecognizer(others, { ...query.options, ...run });
});

/** Without a recording of that index it takes the right answer that was the closest call. */
export async function choose({ recording, ...query }: Query & { recording: number }, run: Run) {
  const answers = await answersOf(query, run);
  const chosen =
    answers.find(({ index }) => index === recording) ??
    answers.find(({ isRight, familiar }) => isRight && familiar) ??
    answers[0];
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

/** The intervals that are left after the edits, each with its index in them. A moved one keeps its attributes. */
function withEdits(original: readonly Interval[], edits: Edits, recording: string) {
  const { label, group } = original.at(0) ?? {};
  const all = Object.assign<(Bar | null)[], Edits>([...original], edits);
  const kept = all.flatMap((bar, index) =>
    bar ? { index, row: { recording, label, group, ...original[index], ...bar } } : [],
  );
  return { intervals: kept.map(({ row }) => row), indices: kept.map(({ index }) => index), nextIndex: all.length };
}

async function examine({ name, edits, ...training }: Question, run: Run) {
  const recognizer = await recognizerFor(training, run);
  const data = intervalsOf(
    partOf(await examplesOf(training.source), (other) => other === name),
    recognizer.signals,
  );
  const { intervals, indices, nextIndex } = withEdits(data.intervals, edits, name);
  // Named here, the recording is still one when its last interval has been removed.
  const edited = { ...data, intervals, recordings: data.recordings?.length ? data.recordings : [{ recording: name }] };
  const explanation = await recognizer.explain(edited, { top: REASONS_SHOWN, signal: run.signal });
  const rows = intervals.map(({ action, start, end }, at) => ({ index: indices[at], action, start, end }));
  return { explanation, edited, rows, original: data.intervals, nextIndex, axis: axisOf(data) };
}

const outline = ({ pattern, ...reason }: Reason) => ({
  ...reason,
  pattern: pattern && { actions: pattern.actions, relations: pattern.relations, text: pattern.text },
});

const presentPatterns = (reasons: Reason[]) => reasons.flatMap(({ pattern, present }) => (present && pattern) || []);

const [asEdited, asItWas] = [rememberLast(examine), rememberLast(examine)];

/** `lit` is the pattern whose instances are highlighted; by default that is the strongest. */
export async function explain({ zoom, lit, ...question }: Question & { zoom: Stretch; lit?: NamedPattern }, run: Run) {
  const { explanation, rows, original, nextIndex, axis } = await asEdited(question, run);
  const { label, probability, familiar, probabilities, rival, reasons, objections } = explanation;
  const patterns = presentPatterns([...reasons, ...objections]);
  const shown = patterns.find(({ text }) => text === lit?.text) ?? presentPatterns(reasons).at(0);
  const inInstances = new Set(shown?.instances?.flatMap((instance) => instance.rows));

  // The lanes and the extent come from the recording as it was, so that nothing shifts under a dragging finger.
  const added = Object.values(question.edits).flatMap((bar) => bar?.action ?? []);
  const before = presentPatterns((await asItWas({ ...question, edits: {} }, run)).explanation.reasons).at(0);
  const leading = lit?.actions ?? before?.actions ?? [];
  const { lanes, lanesLeftOut } = lanesOf(original, leading, MOST_LANES);
  const allLanes = [...new Set([...lanes, ...added])];
  const extent = extentOf(original);
  const xDomain = stretchOf(extent, zoom);
  const marked = rows.map((row, place) => ({ ...row, highlighted: inInstances.has(place) }));
  const bars = barsWithin(marked, allLanes, xDomain);
  const isEditable = bars.length <= MOST_EDITABLE && !bars.some((bar) => bar.isJoined);
  return {
    name: question.name,
    label,
    probability,
    familiar,
    rival,
    nextIndex,
    extent,
    isEditable,
    lanesLeftOut,
    probabilities: Object.entries(probabilities).map(([name, value]) => ({ name, value })),
    reasons: reasons.map(outline),
    objections: objections.map(outline),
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

/** All the data, with the edits to each recording by its name. Each fold cuts signals in its own way, so of those, one recording. */
export async function editedCsv({ question, edits }: { question: Question; edits: [string, Edits][] }, run: Run) {
  const data = await examplesOf(question.source);
  if ('series' in data) return new Blob([intervalsToCsv((await examine(question, run)).edited)]);
  const byName = new Map(edits);
  const intervals = recordingsOf(data).flatMap(
    (each) => withEdits(each.intervals, byName.get(each.name) ?? {}, each.name).intervals,
  );
  return new Blob([intervalsToCsv({ ...data, intervals })]);
}

export const foldModel = async (request: Query & { fold: number }, run: Run) =>
  JSON.stringify(await recognizerFor(request, run));

export type Explained = Awaited<ReturnType<typeof explain>>;
