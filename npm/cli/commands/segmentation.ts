import type { Command } from 'commander';
import { spanText } from '../../data/words.js';
import { segmenterOptions, streamValidationOptions } from '../../generated/options.js';
import {
  crossValidateSegmenter,
  type Data,
  dateText,
  type Segment,
  type SegmentScores,
  scoreSegments,
  trainSegmenter,
} from '../../index.js';
import { NOTHING_KNOWN } from '../../segmentation/activities.js';
import { prepareExport } from '../export.js';
import { addFlags, type Flags, optionsFrom } from '../flags.js';
import { addReadFlags, readInputs, warn } from '../input.js';
import { readModel } from '../models.js';
import { percent, prepareOutput, print, table } from '../output.js';
import { addWorkersFlag, runOptionsFrom } from '../progress.js';
import { addSignalsFlag, readInputsFor, readTrainingData } from '../signals.js';

const ACTIVITIES_FLAG = ['--activities <file>', 'A table of when each activity went on.'] as const;

/** Columns are named for the stream; how times are written holds for both files. */
function readActivities({ activities, timeUnit, dateOrder, decimalMark, encoding }: Flags): Promise<Data> {
  return readInputs([String(activities)], { timeUnit, dateOrder, decimalMark, encoding });
}

const sliceText = (slice: number, { dates, unit }: Data) => spanText(slice, dates || unit === 'seconds');

function describeScores(heading: string, { slice, byTime, bySegment }: SegmentScores, stream: Data): string[] {
  const rows = byTime.labels.map(({ label, count, recall, precision }, at) => {
    const matches = bySegment.labels[at - 1];
    const counts = [matches?.actual, matches?.predicted, matches?.matched];
    return [label ?? NOTHING_KNOWN, count, percent(recall), percent(precision), ...counts];
  });
  return [
    `${heading}: ${percent(byTime.accuracy)} of slices of ${sliceText(slice, stream)} are right, and ` +
      `${percent(byTime.classAccuracy)} in the mean class. F1 by segment is ${percent(bySegment.f1)}.`,
    table(['label', 'slices', 'recall', 'precision', 'segments', 'predicted', 'matched'], rows),
  ];
}

async function train(paths: string[], flags: Flags): Promise<void> {
  const write = await prepareOutput(String(flags.out));
  const { data: stream, serialize } = await readTrainingData(paths, flags);
  const options = { ...optionsFrom<object>(flags, segmenterOptions), ...runOptionsFrom(flags) };
  const segmenter = await trainSegmenter(stream, await readActivities(flags), options);
  await write(serialize(segmenter));
  const { activities, actions, slice, timeOfDay } = segmenter;
  print(flags, { activities, actions, slice, timeOfDay }, () => [
    `Learnt ${activities.length} activities from ${actions.length} actions${timeOfDay ? ' and the time of day' : ''}, ` +
      `in slices of ${sliceText(slice, stream)}. Saved ${flags.out}.`,
  ]);
}

function rowOf({ evidence, ...segment }: Segment, dates?: boolean) {
  const times = dates && { start: dateText(segment.start), end: dateText(segment.end) };
  const reasons = evidence?.slice(0, 3).map(({ text }) => text);
  return { ...segment, label: segment.label ?? NOTHING_KNOWN, ...times, ...(reasons && { why: reasons.join('; ') }) };
}

async function label(modelPath: string, paths: string[], flags: Flags): Promise<void> {
  const save = await prepareExport(flags.out);
  const segmenter = await readModel(modelPath, 'segmenter');
  const stream = await readInputsFor(segmenter, paths, flags);
  const options = { live: flags.live === true, explain: flags.explain === true, ...runOptionsFrom(flags) };
  const { segments, unknownActions, warnings } = await segmenter.segment(stream, options);
  const scores = flags.activities
    ? await scoreSegments(segments, await readActivities(flags), { slice: segmenter.slice })
    : undefined;

  warn(warnings);
  const rows = segments.map((segment) => rowOf(segment, stream.dates));
  await save(() => rows);
  const cells = rows.map((row) => ({ ...row, confidence: percent(row.confidence) }));
  print(flags, { segments, unknownActions, warnings, scores }, () => [
    flags.out
      ? `Saved ${rows.length} segments in ${flags.out}.`
      : table(Object.keys(cells[0]), cells.map(Object.values)),
    ...(scores ? describeScores('Against the activities', scores, stream) : []),
  ]);
}

async function evaluate(paths: string[], flags: Flags): Promise<void> {
  const stream = await readInputs(paths, flags);
  const options = { ...optionsFrom<object>(flags, streamValidationOptions), ...runOptionsFrom(flags) };
  const result = await crossValidateSegmenter(stream, await readActivities(flags), options);
  print(flags, result, () => [
    `Each of ${result.folds} parts of the time was labelled by a model of the others.`,
    ...describeScores('Batch', result.batch, stream),
    ...describeScores('Live', result.live, stream),
  ]);
}

export function addSegmentationCommands(program: Command): void {
  const parent = program.command('segment').description('Find the activities in an uncut stream.');

  const training = parent
    .command('train <stream...>')
    .description('Learn from a stream and a table of activity times.')
    .requiredOption(...ACTIVITIES_FLAG)
    .requiredOption('--out <model>', 'Save the model to this file.')
    .action((paths: string[]) => train(paths, training.optsWithGlobals()));
  addReadFlags(addSignalsFlag(addFlags(training, segmenterOptions)));

  const labelling = parent
    .command('label <model> <stream...>')
    .description('Cut a stream into segments, each with an activity and a confidence.')
    .option('--live', 'Label each moment from the past alone.')
    .option('--explain', 'Say why each segment got its label.')
    .option(ACTIVITIES_FLAG[0], 'Score the segments against this table of activity times.')
    .option('--out <file>', 'Save the segments as CSV, JSON or JSON Lines.')
    .action((model: string, paths: string[]) => label(model, paths, labelling.optsWithGlobals()));
  addReadFlags(labelling);

  const evaluating = parent
    .command('evaluate <stream...>')
    .description('Score by time and by segment, leaving out one part of the time after another.')
    .requiredOption(...ACTIVITIES_FLAG)
    .action((paths: string[]) => evaluate(paths, evaluating.optsWithGlobals()));
  addReadFlags(addWorkersFlag(addFlags(evaluating, streamValidationOptions)));
}
