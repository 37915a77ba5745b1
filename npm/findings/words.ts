// Findings as sentences. The command line, the reports and the app all use these.
import { counted, countText } from '../data/words.js';
import type { ConfidenceInterval, Matching } from '../generated/bindings.js';
import { isFinding } from './significance.js';
import type { ContrastPattern, ContrastResult, ResponsePair, ResponsesResult, SurprisingPattern } from './types.js';

/** To three figures, but a large number in full. */
export const figures = (value: number) =>
  Math.abs(value) >= 100 ? countText(Math.round(value)) : String(Number(value.toPrecision(3)));

/** A mean of counts. */
export const meanCount = (value: number) => (value >= 100 ? figures(value) : value.toFixed(1));

export const pText = (p: number) =>
  p >= 0.995 ? '1' : p < 1e-6 ? p.toExponential(0) : String(Number(p.toPrecision(2)));

export const wholePercent = (share: number) => `${Math.round(share * 100)}%`;

export const rangeText = ({ low, high }: ConfidenceInterval, write: (value: number) => string) =>
  `${write(low)} to ${write(high)}`;

const times = (count: number) => (count === 1 ? 'once' : counted(count, 'time'));

/** `isGuessed` if some recording has no observed span. */
export function describeMatching({ leftOut, isShortened, kept }: Matching, isGuessed: boolean): string {
  const steps = [
    leftOut > 0 && `${counted(leftOut, 'recording')} of the groups that have most were left out`,
    isShortened && 'long recordings were cut to the lengths of the short ones',
  ].filter(Boolean);
  return (
    `Some labels were watched for longer than others. To compare like with like, ${steps.join(' and ')}, which keeps ` +
    `${wholePercent(kept)} of the intervals. A pattern must differ both in that part and in the whole, unless so many ` +
    'more cases have it than the extra time could explain.' +
    (isShortened && isGuessed
      ? ' Where the data gives no length, a recording was taken to last from its first to its last event, so a quiet ' +
        'one seems short and busy, which can reverse a finding. Give the true lengths in a column called ' +
        '“observation length”, in the data or in the table of labels, or as recordings[].observed.'
      : '')
  );
}

/** What the cases that a pattern counts do, such as "reach a support of 0.2". */
export const describeCut = ({ cut, basis }: ContrastPattern, { settings }: Pick<ContrastResult, 'settings'>) =>
  basis === 'whole' || (settings.window === 'Infinity' && cut === 1) ? 'have it' : `reach a support of ${figures(cut)}`;

/** One result of `contrastPatterns` in words, with its counts and what its tests allow one to say. */
export function describeContrast(pattern: ContrastPattern, result: Pick<ContrastResult, 'cases' | 'settings'>): string {
  const { cases } = result;
  const { text, label, counts, effect, effectInterval, p, arrangementP } = pattern;
  const others = Object.keys(cases).filter((each) => each !== label);
  const ofOthers = (values: Record<string, number>) => others.reduce((sum, each) => sum + values[each], 0);
  const points = (share: number) => String(Math.round(share * 100));
  const verdict = isFinding(p) ? `is ${effect > 0 ? 'commoner' : 'rarer'} in` : 'is not shown to differ in';
  const cause = isFinding(arrangementP)
    ? ` The actions are arranged differently, beyond how often they happen (p = ${pText(arrangementP as number)}).`
    : ' How often its actions happen may explain this.';
  return (
    `“${text}” ${verdict} ${label}: ${counts[label]} of ${cases[label]} cases ${describeCut(pattern, result)}, ` +
    `against ${ofOthers(counts)} of ${ofOthers(cases)} in ${others.length === 1 ? others[0] : 'the other labels'} ` +
    `(a difference of ${points(effect)} points, 95% interval ${rangeText(effectInterval, points)}; p = ${pText(p)}).` +
    (isFinding(p) && arrangementP !== undefined ? cause : '')
  );
}

/** One result of `surprisingPatterns` in words. */
export function describeSurprise(pattern: SurprisingPattern): string {
  const { text, actions, direction, count, expectedCount, ratio, ratioInterval, p, overlaps } = pattern;
  if (overlaps) {
    return (
      `“${actions[0]}” and “${actions[1]}” overlap less than by chance: ${times(overlaps.count)}, where chance gives ` +
      `${meanCount(overlaps.expectedCount)} (p = ${pText(p)}).`
    );
  }
  const verdict = isFinding(p)
    ? `is ${direction === 'more' ? 'commoner' : 'rarer'} than`
    : 'is not shown to differ from';
  const support =
    ratio !== undefined && ratioInterval
      ? `its support is ${figures(ratio)} times that of chance, 95% interval ${rangeText(ratioInterval, figures)}; `
      : '';
  return `“${text}” ${verdict} chance: it happens ${times(count)}, where chance gives ${meanCount(expectedCount)} (${support}p = ${pText(p)}).`;
}

type ResponseContext = Pick<ResponsesResult, 'settings' | 'unit'>;

/** A span of time, with its unit where that is known. */
export const duration = (value: number, { unit }: Pick<ResponseContext, 'unit'>) =>
  `${figures(value)}${unit ? ' s' : ''}`;

/** What counted as a response, such as "within 2 s". */
export function describeResponseRule(context: ResponseContext): string {
  const { window, next } = context.settings;
  if (typeof window !== 'number') return window === undefined || next ? 'as the next event' : 'at any later time';
  return `${next ? 'as the next event ' : ''}within ${duration(window, context)}`;
}

/** One pair of `responses` in words. */
export function describeResponse(pair: ResponsePair, context: ResponseContext): string {
  const { given, target, count, opportunities, expected, q, qInterval, p, latency } = pair;
  const verdict = isFinding(p)
    ? `${count > expected ? 'more' : 'less'} often than by chance`
    : 'no more or less often than chance could give';
  const twoPlaces = (value: number) => value.toFixed(2);
  return (
    `“${target}” follows “${given}” ${describeResponseRule(context)} ${verdict}: ${count} of ${times(opportunities)}, where ` +
    `chance gives ${meanCount(expected)} (Yule’s Q ${twoPlaces(q)}, 95% interval ${rangeText(qInterval, twoPlaces)}; p = ${pText(p)}).` +
    (latency?.high
      ? ` The median latency is ${duration(latency.median, context)} (range ${figures(latency.low)} to ${duration(latency.high, context)}).`
      : '')
  );
}

/** How one pair of `responses` differs between the labels, in words. */
export function describeResponseByLabel({ given, target, byLabel = {}, differenceP = 1 }: ResponsePair): string {
  const counts = Object.entries(byLabel).map(
    ([label, { count, opportunities, expected }]) =>
      `${count} of ${opportunities} in ${label} (chance: ${meanCount(expected)})`,
  );
  const verdict = isFinding(differenceP) ? 'differs' : 'is not shown to differ';
  return `How often “${target}” follows “${given}” ${verdict} between the labels: ${counts.join(', ')}; p = ${pText(differenceP)}.`;
}
