// Reasons in words.
import type { FeatureEvidence, FeatureView, Statistic, Usualness } from '../generated/bindings.js';
import type { NamedPattern } from '../patterns/types.js';

const PLACES: Record<number, string[]> = {
  4: ['in the first quarter', 'in the second quarter', 'in the third quarter', 'in the last quarter'],
  5: ['at the start', 'early on', 'in the middle', 'late on', 'at the end'],
};

/** What a statistic measures. */
export function describeStatistic({ kind, name, category }: Statistic): string {
  return {
    count: `how often ${name} occurs`,
    duration: `how long ${name} lasts`,
    onset: `when ${name} first occurs`,
    length: 'how long the recording lasts',
    'time-of-day': 'the time of day',
    category: `how often ${name} is ${category}`,
    mean: `the mean of ${name}`,
  }[kind];
}

function clockText(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60].map((part) => String(Math.floor(part)).padStart(2, '0'));
  return parts.join(':');
}

/** That a statistic reaches one of its thresholds, or does not. `unit` follows a length of time. */
export function describeThreshold(statistic: Statistic, threshold: number, isReached: boolean, unit: string): string {
  const { kind, name, category } = statistic;
  const bound = `${isReached ? 'at least' : 'less than'} ${threshold}`;
  const often = (subject: string, times = threshold) => {
    if (times === 1) return isReached ? `${subject} at least once` : `${subject} at no time`;
    return `${subject} ${isReached ? 'at least' : 'fewer than'} ${times} times`;
  };
  return {
    count: often(`${name} occurs`),
    duration: `${name} lasts ${bound}${unit} in all`,
    onset:
      threshold === 0
        ? often(`${name} occurs`, 1)
        : `${name} first occurs ${bound}${unit} after the start${isReached ? '' : ', or never'}`,
    length: `the recording lasts ${bound}${unit}`,
    'time-of-day': `it starts ${isReached ? 'at or after' : 'before'} ${clockText(threshold)}`,
    category: often(`${name} is ${category}`),
    mean: `the mean of ${name} is ${bound}`,
  }[kind];
}

/** That a recording has more of a pattern than the typical one, or less. */
export function describeAmount({ text }: NamedPattern, view: FeatureView, { value, typical }: FeatureEvidence): string {
  const place =
    view.parts > 1 ? ` ${PLACES[view.parts]?.[view.part] ?? `in part ${view.part + 1} of ${view.parts}`}` : '';
  if (value === 0) return `${view.measure === 'presence' ? 'no' : 'little or no'} "${text}"${place}`;
  if (view.measure === 'presence' || typical === 0) return `"${text}"${place}`;
  return `${value > typical ? 'more' : 'less'} "${text}" than usual${place}`;
}

export function describeUsualness(usual: Usualness, label: string, rival: string): string {
  const { count, of, others, ofOthers, rivals, ofRivals } = usual;
  const own = `as in ${count} of ${of} ${label}, and`;
  if (ofOthers === ofRivals) return `${own} ${rivals} of ${ofRivals} ${rival}`;
  return `${own} ${others} of ${ofOthers} others (${rivals} of ${ofRivals} ${rival})`;
}
