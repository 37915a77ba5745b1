// What contrast, surprise and responses print.
import { isFinding } from '../findings/significance.js';
import { describeResponseRule, figures, meanCount, pText, rangeText } from '../findings/words.js';
import {
  type ContrastPattern,
  type ContrastResult,
  describeContrast,
  describeResponse,
  describeResponseByLabel,
  describeSurprise,
  type Patterns,
  type ResponsePair,
  type ResponsesResult,
  type SurpriseResult,
  type SurprisingPattern,
} from '../index.js';
import { table } from './output.js';

const ROWS = 20;
const ROWS_FOR_EACH_LABEL = 5;
const ROWS_WITHOUT_FINDINGS = 5;
const MOST_LABEL_COLUMNS = 6;
const SIGNIFICANCE = '(p ≤ 0.05, corrected for all that were tried).';
const NEAREST = 'These came nearest, and are no findings:';

const rowsFor = (significant: number) => Math.min(ROWS, significant || ROWS_WITHOUT_FINDINGS);
const moreText = (shown: number, significant: number) =>
  shown < significant ? `--top ${significant} lists all the findings.` : '';

/** One label that is easy to tell would otherwise fill the table. */
function bestOfEachLabel(patterns: Iterable<ContrastPattern>): ContrastPattern[] {
  const shown = new Map<string, number>();
  const best: ContrastPattern[] = [];
  for (const pattern of patterns) {
    const key = `${isFinding(pattern.arrangementP)} ${pattern.label}`;
    const count = shown.get(key) ?? 0;
    if (count < ROWS_FOR_EACH_LABEL) best.push(pattern);
    shown.set(key, count + 1);
  }
  return best;
}

function contrastTable(patterns: ContrastPattern[], { cases }: ContrastResult): string {
  const labels = Object.keys(cases);
  const hasRoom = labels.length <= MOST_LABEL_COLUMNS;
  const points = (share: number) => String(Math.round(share * 100));
  const rows = patterns.map(({ p, arrangementP, cut, counts, label, effect, effectInterval, text }) => [
    pText(p),
    arrangementP === undefined ? '' : pText(arrangementP),
    figures(cut),
    ...(hasRoom ? labels.map((each) => counts[each]) : [`${counts[label]} of ${cases[label]}`]),
    `${label} ${effect > 0 ? '+' : ''}${points(effect)} (${rangeText(effectInterval, points)})`,
    text,
  ]);
  const columns = hasRoom ? labels.map((each) => `${each} (${cases[each]})`) : ['cases'];
  return table(['p', 'arrangement p', 'cut', ...columns, 'difference in points', 'pattern'], rows);
}

export function contrastText(result: ContrastResult, chosen?: Patterns<ContrastPattern>): string[] {
  const { significant, arranged, patterns } = result;
  const shown = chosen?.slice() ?? bestOfEachLabel(patterns.top(significant || ROWS_WITHOUT_FINDINGS));
  const part = (heading: string, passes: (pattern: ContrastPattern) => boolean) => {
    const some = shown.filter(passes);
    if (some.length === 0) return [];
    return [
      `${heading}\n${contrastTable(some, result)}`,
      isFinding(some[0].p) ? describeContrast(some[0], result) : '',
    ];
  };
  return [
    result.matching ?? '',
    `Differing between the labels: ${significant} ${SIGNIFICANCE}\n` +
      "Each count is of a label's cases whose support of the pattern is at least the cut.",
    ...part(`Arranged differently, beyond how often their actions happen: ${arranged}`, ({ arrangementP }) =>
      isFinding(arrangementP),
    ),
    ...part(
      `Happening more or less, which the rates of their actions may explain: ${significant - arranged}`,
      ({ p, arrangementP }) => isFinding(p) && !isFinding(arrangementP),
    ),
    ...part(NEAREST, ({ p }) => !isFinding(p)),
    significant > 0 && arranged === 0 ? 'No pattern is shown to be arranged differently.' : '',
    moreText(shown.length, significant),
  ];
}

export function surpriseText(result: SurpriseResult, chosen?: Patterns<SurprisingPattern>): string[] {
  const { significant, patterns, nullModel } = result;
  const shown = (chosen ?? patterns.top(rowsFor(significant))).slice();
  const rows = shown.map(({ count, expectedCount, ratio, ratioInterval, score, p, text, overlaps }) => [
    count,
    meanCount(expectedCount),
    ratioInterval ? `${figures(ratio as number)} (${rangeText(ratioInterval, figures)})` : 'never by chance',
    score.toFixed(1),
    pText(p),
    overlaps ? `${text} (any overlap: ${overlaps.count}, by chance ${meanCount(overlaps.expectedCount)})` : text,
  ]);
  return [
    nullModel.text,
    `Commoner or rarer than by chance: ${significant} ${SIGNIFICANCE}${significant === 0 && rows.length > 0 ? ` ${NEAREST}` : ''}`,
    rows.length > 0 ? table(['count', 'by chance', 'support over chance', 'score', 'p', 'pattern'], rows) : '',
    significant > 0 && rows.length > 0 ? describeSurprise(shown[0]) : '',
    moreText(rows.length, significant),
  ];
}

export function responsesText(result: ResponsesResult, chosen?: ResponsePair[]): string[] {
  const { significant, differing, pairs, nullModel } = result;
  const shown = chosen ?? pairs.slice(0, rowsFor(significant));
  const rows = shown.map(({ given, target, count, opportunities, expected, q, p, latency }) => [
    given,
    target,
    count,
    opportunities,
    meanCount(expected),
    q.toFixed(2),
    pText(p),
    latency && `${figures(latency.median)} (${rangeText(latency, figures)})`,
  ]);
  const differences = pairs.filter(({ differenceP }) => isFinding(differenceP)).slice(0, ROWS);
  return [
    `A response is what starts ${describeResponseRule(result)}. ${nullModel.text}`,
    `Pairs that follow more or less often than by chance: ${significant} ${SIGNIFICANCE}${significant === 0 && rows.length > 0 ? ` ${NEAREST}` : ''}`,
    rows.length > 0
      ? table(['given', 'target', 'count', 'of', 'by chance', "Yule's Q", 'p', 'latency (range)'], rows)
      : '',
    significant > 0 && rows.length > 0 ? describeResponse(shown[0], result) : '',
    moreText(rows.length, significant),
    differing === undefined
      ? ''
      : [`Pairs that differ between the labels: ${differing}.`, ...differences.map(describeResponseByLabel)].join('\n'),
  ];
}
