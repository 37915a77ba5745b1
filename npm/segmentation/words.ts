import { spanText } from '../data/words.js';
import type { IndicatorContribution, IndicatorKind, SegmenterFeatures } from '../generated/bindings.js';
import type { SegmentEvidence } from './types.js';

/** As kHoursInIndicator in the core. */
const HOURS_IN_INDICATOR = 3;

type Phrase = (actions: string[], within?: string) => string;

const clause = (within: string | undefined, words: string) => (within ? `${words} ${within}` : '');

// Ahead, the stream is read backwards, so starts and ends trade places.
const PHRASES: Record<Exclude<IndicatorKind, 'hours'>, { behind: Phrase; ahead: Phrase }> = {
  started: {
    behind: ([action], within) => `${action} started in the last ${within}`,
    ahead: ([action], within) => `${action} ends in the next ${within}`,
  },
  ended: {
    behind: ([action], within) => `${action} ended in the last ${within}`,
    ahead: ([action], within) => `${action} starts in the next ${within}`,
  },
  sequence: {
    behind: ([first, second], within) => `${second} started in the last ${within}, after ${first}`,
    ahead: ([first, second], within) => `${first} ends in the next ${within}, before ${second}`,
  },
  during: {
    behind: ([action], within) => `${action} is on${clause(within, ', and started in the last')}`,
    ahead: ([action], within) => `${action} is on${clause(within, ', and ends in the next')}`,
  },
  'last-started': {
    behind: ([action], within) => `the last change was ${action} starting${clause(within, ', in the last')}`,
    ahead: ([action], within) => `the next change is ${action} ending${clause(within, ', in the next')}`,
  },
  'last-ended': {
    behind: ([action], within) => `the last change was ${action} ending${clause(within, ', in the last')}`,
    ahead: ([action], within) => `the next change is ${action} starting${clause(within, ', in the next')}`,
  },
};

export function describeEvidence(
  features: SegmenterFeatures,
  evidence: IndicatorContribution,
  dates: boolean,
): SegmentEvidence {
  const { kind, action, earlier, ahead } = features.indicators[evidence.indicator];
  const { contribution, level } = evidence;
  if (kind === 'hours') {
    return {
      text: `it is between ${action}:00 and ${(action + HOURS_IN_INDICATOR) % 24}:00`,
      kind,
      actions: [],
      ahead,
      contribution,
    };
  }
  const pair = ahead ? [action, earlier] : [earlier, action];
  const actions = (kind === 'sequence' ? pair : [action]).map((index) => features.actions[index]);
  const within = level < features.lags.length ? spanText(features.lags[level] * features.slice, dates) : undefined;
  return { text: PHRASES[kind][ahead ? 'ahead' : 'behind'](actions, within), kind, actions, ahead, contribution };
}
