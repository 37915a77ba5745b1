import type { Expectations } from '../data/expectations.js';
import type { Core, Dataset, ReasonEvidence, SavedRecognizer } from '../generated/bindings.js';
import { checkCount, recordingIndex, toOccurrences } from '../patterns/occurrences.js';
import { describeView, patternAt } from '../patterns/words.js';
import type { Handle } from '../runtime/handles.js';
import { jobOf, runJob } from '../runtime/job.js';
import { classIndex, recognizedAt } from './classes.js';
import type { ExplainOptions, Explanation, PatternContribution, Reason } from './types.js';
import { describeAmount, describeThreshold, describeUsualness } from './words.js';

function subjectOf(
  evidence: ReasonEvidence,
  saved: SavedRecognizer,
  dataset: Dataset,
  isInSeconds: boolean,
): Pick<Reason, 'what' | 'pattern'> {
  const { contribution, features, occurrences } = evidence;
  const [leading] = features;
  if (evidence.statistic !== undefined) {
    const statistic = saved.statistics[evidence.statistic];
    return {
      what: describeThreshold(statistic, statistic.thresholds[leading.index], evidence.isPresent, isInSeconds),
    };
  }
  const { patterns, actions, views } = saved.space;
  const named = patternAt(patterns, actions, evidence.pattern as number);
  const pattern = {
    ...named,
    contribution,
    features: features.map(({ index, ...feature }) => ({ view: describeView(views[index]), ...feature })),
    ...(occurrences && toOccurrences(occurrences, dataset)),
  };
  return { what: describeAmount(named, views[leading.index], leading), pattern };
}

export async function explain(
  core: Core,
  handle: Handle<'Recognizer'>,
  saved: SavedRecognizer,
  dataset: Dataset,
  expects: Expectations | undefined,
  { recording, label, top = 5, limit = 100, ...run }: ExplainOptions = {},
): Promise<Explanation> {
  const { classes } = saved;
  const index = recordingIndex(dataset, recording);
  const asked = label === undefined ? undefined : classIndex(classes, label);
  const job = core.explainLabel(handle, dataset, index, asked, checkCount('top', top), checkCount('limit', limit));
  const evidence = await runJob(jobOf(core, job), run);

  const reasonsFor = (favoured: number, opposed: number, list: ReasonEvidence[]): Reason[] =>
    list.map((each) => {
      const { contribution, isPresent, usual } = each;
      const subject = subjectOf(each, saved, dataset, expects?.unit === 'seconds');
      const text = usual
        ? `${subject.what}, ${describeUsualness(usual, classes[favoured], classes[opposed])}`
        : subject.what;
      return { text, contribution, present: isPresent, ...(usual && { usual }), ...subject };
    });
  const [reasons, objections] = [
    reasonsFor(evidence.label, evidence.rival, evidence.supporting),
    reasonsFor(evidence.rival, evidence.label, evidence.opposing),
  ];
  const [patterns, against] = [reasons, objections].map((list) =>
    list.flatMap(({ pattern }) => (pattern?.instances ? (pattern as PatternContribution) : [])),
  );
  const scores = evidence.recognition.scores.values;
  const margin = scores[evidence.label] - scores[evidence.rival];
  return {
    ...recognizedAt(evidence.recognition, classes, 0, dataset.recordings[index]),
    explained: classes[evidence.label],
    rival: classes[evidence.rival],
    margin,
    reasons: reasons.slice(0, top),
    objections: objections.slice(0, top),
    patterns,
    against,
    baseline: evidence.baseline,
    remainder: [...patterns, ...against].reduce(
      (rest, { contribution }) => rest - contribution,
      margin - evidence.baseline,
    ),
  };
}
