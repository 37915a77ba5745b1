// In the worker: the results of the three tests, in the one form that the screen shows.
import {
  type ContrastResult,
  describeContrast,
  describeResponse,
  describeResponseByLabel,
  describeSurprise,
  isFinding,
  type ResponsesResult,
  type SurpriseResult,
} from 'tempolearn';
import type { BarRow, PatternShape } from 'tempolearn/charts';
import type { texts } from '../../../texts/findings.js';

const MOST_SHOWN = 40;
const MOST_LABELS = 10;

export interface Result {
  text: string;
  verdict: keyof typeof texts.verdicts;
  /** The corrected p-value that the verdict rests on. */
  p: number;
  sentences: string[];
  shape?: PatternShape;
  /** The share of each label's cases, or else the count in the data and by chance. */
  evidence: { shares: BarRow[] } | { count: number; expected: number };
  latencies?: number[];
}

export interface Summary {
  counts: { tested: number; significant: number; uncorrected?: number; arranged?: number; differing?: number };
  /** What the reader must know of how the test was done. */
  notes: string[];
  results: Result[];
}

export function ofContrast(result: ContrastResult): Summary {
  const { patterns, significant, arranged, cases, matching, warnings } = result;
  const all = patterns.slice();
  // An interval allows for no search, so one that leaves out 0 is what a test without correction would report.
  const striking = new Set(all.filter(({ effectInterval: { low, high } }) => low > 0 || high < 0));
  const shown = new Set([
    ...all.filter(({ arrangementP }) => isFinding(arrangementP)).slice(0, MOST_SHOWN / 2),
    ...all,
  ]);
  const results = [...shown].slice(0, MOST_SHOWN).map((pattern): Result => {
    const { text, actions, relations, p, arrangementP, label, shares, shareIntervals } = pattern;
    const labels = [...new Set([label, ...Object.keys(cases).filter((each) => cases[each] > 0)])].slice(0, MOST_LABELS);
    const ofRate = isFinding(p) ? 'differs' : striking.has(pattern) ? 'uncorrected' : 'none';
    return {
      text,
      ...(arrangementP !== undefined && isFinding(arrangementP)
        ? { verdict: 'arranged', p: arrangementP }
        : { verdict: ofRate, p }),
      sentences: [describeContrast(pattern, result)],
      shape: { actions, relations },
      evidence: { shares: labels.sort().map((name) => ({ name, value: shares[name], ...shareIntervals[name] })) },
    };
  });
  return {
    counts: { tested: all.length, uncorrected: striking.size, significant, arranged },
    notes: [...(matching ? [matching] : []), ...warnings],
    results,
  };
}

export function ofSurprise({ patterns, significant, nullModel, warnings }: SurpriseResult): Summary {
  const results = patterns.slice(0, MOST_SHOWN).map((pattern): Result => {
    const { text, actions, relations, p, direction } = pattern;
    const { count, expectedCount } = pattern.overlaps ?? pattern;
    return {
      text,
      verdict: isFinding(p) ? direction : 'none',
      p,
      sentences: [describeSurprise(pattern)],
      shape: { actions, relations },
      evidence: { count, expected: expectedCount },
    };
  });
  return { counts: { tested: patterns.length, significant }, notes: [nullModel.text, ...warnings], results };
}

export function ofResponses(result: ResponsesResult): Summary {
  const { pairs, significant, differing, nullModel } = result;
  const shown = new Set([
    ...pairs.filter(({ differenceP }) => isFinding(differenceP)).slice(0, MOST_SHOWN / 2),
    ...pairs,
  ]);
  const results = [...shown].slice(0, MOST_SHOWN).map((pair): Result => {
    const { given, target, p, differenceP, count, expected, latencies, byLabel } = pair;
    const direction = count > expected ? 'more' : 'rarer';
    return {
      text: `${given} → ${target}`,
      ...(differenceP !== undefined && isFinding(differenceP)
        ? { verdict: 'differs', p: differenceP }
        : { verdict: isFinding(p) ? direction : 'none', p }),
      sentences: [describeResponse(pair, result), ...(byLabel ? [describeResponseByLabel(pair)] : [])],
      evidence: { count, expected },
      ...(pair.latency?.high && { latencies }),
    };
  });
  return { counts: { tested: pairs.length, significant, differing }, notes: [nullModel.text], results };
}
