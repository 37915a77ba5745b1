// Reasons in words.
import { clockText, spanText } from '../data/words.js';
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

/** That a statistic reaches one of its thresholds, or does not. */
export function describeThreshold(
  statistic: Statistic,
  threshold: number,
  isReached: boolean,
  isInSeconds: boolean,
): string {
  const { kind, name, category } = statistic;
  const side = isReached ? 'at least' : 'less than';
  const span = `${side} ${spanText(threshold, isInSeconds)}`;
  const often = (subject: string, times = threshold) => {
    if (times === 1) return isReached ? `${subject} at least once` : `${subject} at no time`;
    return `${subject} ${isReached ? 'at least' : 'fewer than'} ${times} times`;
  };
  return {
    count: often(`${name} occurs`),
    duration: `${name} lasts ${span} in all`,
    onset:
      threshold === 0
        ? often(`${name} occurs`, 1)
        : `${name} first occurs ${span} after the start${isReached ? '' : ', or never'}`,
    length: `the recording lasts ${span}`,
    'time-of-day': `it starts ${isReached ? 'at or after' : 'before'} ${clockText(threshold)?.slice(0, 5)}`,
    category: often(`${name} is ${category}`),
    mean: `the mean of ${name} is ${side} ${threshold}`,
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

export function describeUsualness(usual: Usualness, ...labels: [label: string, rival: string]): string {
  // "13 of 15 2" could not be read.
  const [label, rival] = labels.map((name) => (/^\d/.test(name) ? `in class ${name}` : name));
  const { count, of, others, ofOthers, rivals, ofRivals } = usual;
  const own = `as in ${count} of ${of} ${label}, and`;
  if (ofOthers === ofRivals) return `${own} ${rivals} of ${ofRivals} ${rival}`;
  return `${own} ${others} of ${ofOthers} others (${rivals} of ${ofRivals} ${rival})`;
}
