import type { Expectations } from '../data/expectations.js';
import { ModelInput } from '../data/model-input.js';
import type { Core, LabelledSpan, LiveSegmenterState, SegmenterModel } from '../generated/bindings.js';
import { liveFeed, recordingOf, timeOf } from '../live/feed.js';
import { sealState, unsealState } from '../live/state.js';
import { TempolearnError } from '../runtime/error.js';
import { reopenable } from '../runtime/handles.js';
import { jobOf, runJob, splitOptions } from '../runtime/job.js';
import { seal } from '../runtime/saved-model.js';
import type { Segment, Segmenter } from './types.js';
import { describeEvidence } from './words.js';

export function segmenterOf(core: Core, model: SegmenterModel, expects?: Expectations): Segmenter {
  const handle = reopenable(() => core.openSegmenter(model));
  const { features, activities } = model;
  const input = new ModelInput({ actions: features.actions }, expects);
  const toSegment = ({ label, start, end, confidence }: LabelledSpan, recording: string): Segment => ({
    ...(recording && { recording }),
    label: activities[label - 1] ?? null,
    start,
    end,
    confidence,
  });

  return {
    kind: 'segmenter',
    activities: [...activities],
    actions: [...features.actions],
    slice: features.slice,
    timeOfDay: features.indicators.some(({ kind }) => kind === 'hours'),
    expects,

    async segment(stream, options = {}) {
      const [run, { live = false, explain = false, ...rest }] = splitOptions(options);
      const [stray] = Object.keys(rest);
      if (stray) throw new TempolearnError('invalid-option', `There is no option "${stray}". Use live or explain.`);
      const { dataset, warnings } = await input.prepare(core, stream);
      const found = await runJob(jobOf(core, core.segmentStream(handle(), dataset, live)), run);
      const segments = found.map((segment) => toSegment(segment, dataset.recordings[segment.recording]));
      if (explain) {
        const reasons = await runJob(jobOf(core, core.explainSegments(handle(), dataset, found, live)), run);
        const isInSeconds = dataset.dates || expects?.unit === 'seconds';
        reasons.forEach((contributions, at) => {
          segments[at].evidence = contributions.map((each) => describeEvidence(features, each, isInSeconds));
        });
      }
      const unknownActions = dataset.actions.filter((action) => input.actionOf({ action }) === undefined);
      return { segments, unknownActions, warnings };
    },

    live(state, options = {}) {
      const live = core.createLiveSegmenter(handle(), options, unsealState<LiveSegmenterState>('segmenter', state));
      return {
        ...liveFeed(
          (event) => core.feedSegmenter(live, event),
          (event) => input.rename(event),
        ),
        advance(time, question) {
          const recording = recordingOf(question);
          const { finished, current } = core.advanceSegmenter(live, timeOf(time), recording);
          const named = (segment: LabelledSpan) => toSegment(segment, recording);
          return { finished: finished.map(named), current: named(current) };
        },
        toJSON: () => sealState('segmenter', core.liveSegmenterState(live)),
      };
    },

    toJSON: () => ({ ...seal('segmenter', model), ...(expects && { expects }) }),
  };
}
