import type { LiveInterval, LivePredictorOptions } from '../generated/bindings.js';
import { liveFeed, questionOf, recordingOf } from '../live/feed.js';
import { sealState } from '../live/state.js';
import { describeAlerts } from './alerts.js';
import type { RuleEngine } from './engine.js';
import { openPredictorState } from './live-state.js';
import type { LivePredictor, LivePredictorState, RuleFiring } from './types.js';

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
  const listener = engine.input.listener();
  return {
    ...liveFeed(
      (event) => {
        const isKnown = core.feedPredictor(live, event);
        if (event.type !== 'end') listener.hear(event.interval);
        return isKnown;
      },
      (event) => engine.input.rename(event),
    ),
    predict(...asked) {
      const [time, question] = questionOf(...asked);
      const recording = recordingOf(question);
      const { expectation, intervals } = core.predictLive(live, time, recording);
      const warnings = listener.warnings();
      return {
        ...engine.expectation(expectation, (index) => boundInterval(intervals[index], recording), engine.liveWaitRules),
        ...(warnings.length > 0 && { warnings }),
      };
    },
    chance(action, within, ...asked) {
      const [time, question] = questionOf(...asked);
      return core.liveChance(live, String(engine.input.rename({ action }).action), within, time, recordingOf(question));
    },
    alerts(...asked) {
      const [time, question] = questionOf(...asked);
      const recording = recordingOf(question);
      return describeAlerts(
        engine,
        core.liveAlerts(live, time, question?.recording === undefined ? undefined : recording),
      );
    },
    toJSON: () => sealState('rules', core.livePredictorState(live)),
  };
}
