import type { ModelInput } from '../data/model-input.js';
import type { Core, LiveHistoryState, LiveRecognitionOptions, SavedRecognizer } from '../generated/bindings.js';
import { liveFeed, questionOf, recordingOf, timeOf } from '../live/feed.js';
import { sealState, unsealState } from '../live/state.js';
import type { LiveState } from '../live/types.js';
import { TempolearnError } from '../runtime/error.js';
import type { Handle } from '../runtime/handles.js';
import { rateWarning } from '../sensing/signal-table.js';
import type { SignalEncoder } from '../sensing/signals.js';
import { recognizedAt } from './classes.js';
import { explain } from './explain.js';
import type { ExplainOptions, LiveRecognizer, Recognized, Sample } from './types.js';

interface OpenRecognizer {
  core: Core;
  handle: () => Handle<'Recognizer'>;
  saved: SavedRecognizer;
  input: ModelInput;
  signals?: SignalEncoder;
}

/** The rate of sampling is judged by this many of the latest samples. */
const RATE_SAMPLES = 8;

const invalid = (message: string) => new TempolearnError('invalid-data', message);

type Question = Parameters<typeof questionOf<ExplainOptions>>;

/** The core keeps a sample as an instant whose attributes are its values. */
function valuesOf({ values }: Sample, names: string[]) {
  const given = names.filter((name) => values?.[name] !== undefined);
  if (given.length === 0) throw invalid(`A sample is { time, values }, with values for ${names.join(', ')}.`);
  return given.flatMap((name) => {
    const number = values[name];
    if (Number.isFinite(number)) return { name, category: '', number };
    // Sensors report null or NaN when they have no reading.
    if (number === null || Number.isNaN(number)) return [];
    throw invalid(
      `The value of "${name}" is ${typeof number === 'string' ? `"${number}"` : number}; it must be a finite number.`,
    );
  });
}

/** `given` is a saved state, options, or both. */
export function liveRecognizer(
  { core, handle, saved, input, signals }: OpenRecognizer,
  given: unknown[],
): LiveRecognizer {
  const hasState = given.length > 1 || Object.hasOwn(given[0] ?? {}, 'format');
  const [state, options = {}] = (hasState ? given : [undefined, ...given]) as [LiveState?, LiveRecognitionOptions?];
  const encodings = [...(signals?.series ?? [])];
  const names = encodings.flatMap(({ name, axes }) => (axes ? [] : name));
  const live = core.createLiveRecognizer(
    handle(),
    encodings,
    options,
    unsealState<LiveHistoryState>('recognizer', state),
  );
  const latestTimes: number[] = [];
  const unheard = new Set(names);
  let latestRecording = '';

  /** Samples that do not suit the model would otherwise all be "none of these", with no reason. */
  function withWarnings<Answer extends Recognized>(answer: Answer): Answer {
    if (answer.familiar || latestTimes.length < RATE_SAMPLES) return answer;
    const warnings = [
      ...Array.from(unheard, (name) => `The model uses the signal "${name}", which the samples lack.`),
      ...rateWarning(Float64Array.from(latestTimes), encodings),
    ];
    return warnings.length > 0 ? { ...answer, warnings } : answer;
  }

  return {
    ...liveFeed(
      (event) => {
        if (signals && event.type !== 'finish')
          throw invalid('This model takes samples: call sample({ time, values }).');
        return core.feedLiveRecognizer(live, event);
      },
      (row) => input.rename(row),
    ),
    sample(sample) {
      if (!signals) throw invalid('This model was trained on intervals: call start(), end() or add().');
      const time = timeOf(sample?.time);
      const interval = { action: 'sample', start: time, end: time, attributes: valuesOf(sample, names), id: '' };
      const recording = recordingOf(sample);
      core.feedLiveRecognizer(live, { type: 'whole', recording, interval });
      for (const { name } of interval.attributes) unheard.delete(name);
      if (recording !== latestRecording) latestTimes.length = 0;
      if (latestTimes.push(time) > RATE_SAMPLES) latestTimes.shift();
      latestRecording = recording;
    },
    recognize(...asked: Question) {
      const [time, question] = questionOf(...asked);
      const recording = recordingOf(question);
      return withWarnings(recognizedAt(core.recognizeLive(live, recording, time), saved.classes, 0, recording));
    },
    async explain(...asked: Question) {
      const [time, options] = questionOf(...asked);
      const recording = recordingOf(options);
      const dataset = { ...core.liveIntervals(live, recording, time), recordings: [recording] };
      return withWarnings(await explain(core, handle(), saved, dataset, input.expects, { ...options, recording }));
    },
    toJSON: () => sealState('recognizer', core.liveRecognizerState(live)),
  };
}
