import type { LiveInterval, LivePredictorOptions } from '../generated/bindings.js';
import { liveFeed, recordingOf, timeOf } from '../live/feed.js';
import { sealState } from '../live/state.js';
import type { LiveQuestion } from '../live/types.js';
import { describeAlerts } from './alerts.js';
import type { RuleEngine } from './engine.js';
import { openPredictorState } from './live-state.js';
import type { LivePredictor, LivePredictorState, RuleFiring } from './types.js';

type Time = number | Date | undefined;

/** A question may leave out its time, and go straight to naming its recording. */
function questionOf(time: Time | LiveQuestion, options?: LiveQuestion): [number | undefined, LiveQuestion | undefined] {
  if (time && Object.getPrototypeOf(time) === Object.prototype) return [undefined, time as LiveQuestion];
  return [time === undefined ? undefined : timeOf(time as number | Date), options];
}

function boundInterval(
  { action, start, end, attributes }: LiveInterval,
  recording: string,
): RuleFiring['bindings'][number]['interval'] {
  const entries = attributes.map(({ name, category, number }) => [name, category || number]);
  return {
    ...(recording && { recording }),
    action,
    start,
    ...(Number.isFinite(end) && { end }),
    ...(entries.length > 0 && { attributes: Object.fromEntries(entries) }),
  };
}

export function livePredictorOf(
  engine: RuleEngine,
  state?: LivePredictorState,
  options: LivePredictorOptions = {},
): LivePredictor {
  const { core } = engine;
  const live = core.createLivePredictor(engine.predictor(), options, openPredictorState(state));
  return {
    ...liveFeed(
      (event) => core.feedPredictor(live, event),
      (event) => engine.input.rename(event),
    ),
    predict(...asked) {
      const [time, question] = questionOf(asked[0], asked[1]);
      const recording = recordingOf(question);
      const { expectation, intervals } = core.predictLive(live, time, recording);
      return engine.expectation(
        expectation,
        (index) => boundInterval(intervals[index], recording),
        engine.liveWaitRules,
      );
    },
    chance(action, within, ...asked) {
      const [time, question] = questionOf(asked[0], asked[1]);
      return core.liveChance(live, String(engine.input.rename({ action }).action), within, time, recordingOf(question));
    },
    alerts(...asked) {
      const [time, question] = questionOf(asked[0], asked[1]);
      const recording = recordingOf(question);
      return describeAlerts(
        engine,
        core.liveAlerts(live, time, question?.recording === undefined ? undefined : recording),
      );
    },
    toJSON: () => sealState('rules', core.livePredictorState(live)),
  };
}
