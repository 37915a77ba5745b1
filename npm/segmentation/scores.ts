import { toDataset, UNNAMED_RECORDING } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { SegmentationScores, SegmentScoreOptions, StreamValidationOptions } from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { TempolearnError } from '../runtime/error.js';
import { type RunOptions, splitOptions } from '../runtime/job.js';
import { runUnits } from '../runtime/scheduler.js';
import { toActivityDataset } from './activities.js';
import type { ActivityInput, Segment, SegmenterEvaluation, SegmentScores } from './types.js';

function toSegmentScores({ slice, activities, byTime, bySegment, allSegments }: SegmentationScores): SegmentScores {
  return {
    slice,
    byTime: {
      accuracy: byTime.accuracy,
      classAccuracy: byTime.balancedAccuracy,
      macroF1: byTime.macroF1,
      labels: [null, ...activities].map((label, at) => ({ label, ...byTime.classes[at] })),
      confusion: byTime.confusion.map((row) => Array.from(row)),
    },
    bySegment: { ...allSegments, labels: activities.map((label, at) => ({ label, ...bySegment[at] })) },
  };
}

/**
 * Scores segments against a table of activity times, over the time that both cover. An activity claims each slice that
 * it touches, and the shorter wins where two overlap.
 */
export async function scoreSegments(
  segments: readonly Omit<Segment, 'confidence'>[],
  activities: ActivityInput,
  options: SegmentScoreOptions = {},
): Promise<SegmentScores> {
  if (!Array.isArray(segments)) {
    throw new TempolearnError('invalid-data', 'The segments must be a list of { label, start, end }.');
  }
  const covered = new Map<string, { start: number; end: number }>();
  for (const { recording = UNNAMED_RECORDING, start, end } of segments) {
    const span = covered.get(recording) ?? { start, end };
    covered.set(recording, { start: Math.min(span.start, start), end: Math.max(span.end, end) });
  }
  const core = await loadCore();
  const truth = await toActivityDataset(core, activities);
  const predicted = await toDataset(core, {
    intervals: segments.flatMap(({ recording, label, start, end }) =>
      label === null ? [] : { recording, action: label, start, end },
    ),
    recordings: Array.from(covered, ([recording, observed]) => ({ recording, observed })),
    dates: truth.dates,
  });
  return toSegmentScores(core.scoreSegments(predicted, truth, options));
}

/** How well a segmenter labels time that it did not learn from, in batch and live. */
export async function crossValidateSegmenter(
  stream: DataInput,
  activities: ActivityInput,
  options: StreamValidationOptions & RunOptions = {},
): Promise<SegmenterEvaluation> {
  const [run, settings] = splitOptions(options);
  const core = await loadCore();
  const { folds, batch, live } = await runUnits(
    core,
    {
      create: 'planSegmenterValidation',
      parameters: [await toDataset(core, stream), await toActivityDataset(core, activities), settings],
      start: 'testSegmenterFold',
      count: (planner) => core.segmenterFoldCount(planner),
      merge: (planner, results) => core.scoreSegmenterFolds(planner, results),
    },
    run,
  );
  return { folds, batch: toSegmentScores(batch), live: toSegmentScores(live) };
}
