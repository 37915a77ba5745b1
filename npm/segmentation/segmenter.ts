import { KnownNames } from '../data/known.js';
import { secondsOf, toDataset } from '../data/to-core.js';
import type { DataInput } from '../data/types.js';
import type { Core, Dataset, SegmenterModel, SegmenterOptions, StreamSegment } from '../generated/bindings.js';
import { loadCore } from '../runtime/core.js';
import { TempolearnError } from '../runtime/error.js';
import type { Handle } from '../runtime/handles.js';
import { jobOf, type RunOptions, runJob, splitOptions } from '../runtime/job.js';
import { seal } from '../runtime/saved-model.js';
import { toActivityDataset } from './activities.js';
import type { ActivityInput, LiveSegmenter, Segment, Segmenter, StreamEvent } from './types.js';
import { describeEvidence } from './words.js';

const invalid = (message: string) => new TempolearnError('invalid-data', message);

/** Outside the years 1973 to 5138, a number counts from something else, or in milliseconds as `Date.now()` does. */
function requireDate(time: number): void {
  if (time >= 1e8 && time < 1e11) return;
  throw invalid(
    `The model uses the time of day, but ${time} is not a date. Give Dates or seconds since 1970 (not milliseconds), ` +
      'or train with timeOfDay off.',
  );
}

const usesTimeOfDay = ({ features }: SegmenterModel) => features.cues.some(({ kind }) => kind === 'hours');

function toSegment(
  model: SegmenterModel,
  { label, start, end, confidence }: StreamSegment,
  recording?: string,
): Segment {
  return { ...(recording && { recording }), label: model.activities[label - 1] ?? null, start, end, confidence };
}

function liveSegmenterOf(core: Core, segmenter: Handle<'Segmenter'>, model: SegmenterModel): LiveSegmenter {
  const live = core.createLiveSegmenter(segmenter);
  const timeOfDay = usesTimeOfDay(model);
  const timeOf = (time: StreamEvent['time']) => {
    const seconds = secondsOf(time);
    if (!Number.isFinite(seconds)) {
      throw invalid(`The time is ${JSON.stringify(time)}; it must be a finite number or a Date.`);
    }
    if (timeOfDay && typeof time === 'number') requireDate(time);
    return seconds;
  };
  const names = new KnownNames(model.features.actions);
  const note = (event: Pick<StreamEvent, 'action'>, time: number, isStart: boolean) =>
    core.noteChange(live, String(names.fit(event).action), time, isStart);
  return {
    start: (event) => note(event, timeOf(event.time), true),
    end: (event) => note(event, timeOf(event.time), false),
    add(interval) {
      const { action, start, end = start } = interval;
      const [from, to] = [timeOf(start), timeOf(end)];
      if (to < from)
        throw invalid(`"${action}" ends at ${to}, before its start at ${from}. Correct the start or the end.`);
      return note(interval, from, true) && note(interval, to, false);
    },
    advance(time) {
      const { finished, current } = core.advanceSegmenter(live, timeOf(time));
      return { finished: finished.map((segment) => toSegment(model, segment)), current: toSegment(model, current) };
    },
  };
}

export function segmenterOf(core: Core, model: SegmenterModel): Segmenter {
  const handle = core.openSegmenter(model);
  const { features, activities } = model;
  const timeOfDay = usesTimeOfDay(model);
  const known = new Set(features.actions);
  const names = new KnownNames(features.actions);

  function toStream(input: DataInput): Dataset {
    const stream = toDataset(core, names.fitAll(input));
    if (stream.actions.length > 0 && !stream.actions.some((action) => known.has(action))) {
      throw invalid(
        `The model knows none of the stream's actions: it has "${stream.actions[0]}" where training had ` +
          `"${features.actions[0]}". Check which column names the action.`,
      );
    }
    if (timeOfDay && !stream.dates && stream.start.length > 0) requireDate(stream.start[0]);
    return stream;
  }

  return {
    kind: 'segmenter',
    activities: [...activities],
    actions: [...known],
    slice: features.slice,
    timeOfDay,
    async segment(input, options = {}) {
      const [run, { live = false, explain = false, ...rest }] = splitOptions(options);
      const [stray] = Object.keys(rest);
      if (stray) throw new TempolearnError('invalid-option', `There is no option "${stray}". Use live or explain.`);
      const stream = toStream(input);
      const found = await runJob(jobOf(core, core.segmentStream(handle, stream, live)), run);
      const segments = found.map((segment) => toSegment(model, segment, stream.recordings[segment.recording]));
      const reasons = explain ? await runJob(jobOf(core, core.explainSegments(handle, stream, found, live)), run) : [];
      reasons.forEach((cues, at) => {
        segments[at].evidence = cues.map((cue) => describeEvidence(features, cue, stream.dates));
      });
      return { segments, unknownActions: stream.actions.filter((action) => !known.has(action)) };
    },
    live: () => liveSegmenterOf(core, handle, model),
    toJSON: () => seal('segmenter', model),
  };
}

/**
 * Learns to label a stream like this one from a table of when each activity went on. Time with no activity is learnt as
 * nothing known, except in recordings and calendar days that have no activity at all.
 */
export async function trainSegmenter(
  stream: DataInput,
  activities: ActivityInput,
  options: SegmenterOptions & RunOptions = {},
): Promise<Segmenter> {
  const [run, settings] = splitOptions(options);
  const core = await loadCore();
  const job = core.trainSegmenter(toDataset(core, stream), toActivityDataset(core, activities), settings);
  return segmenterOf(core, await runJob(jobOf(core, job), run));
}
