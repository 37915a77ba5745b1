import { bars, histogram, palette, transitionDiagram } from '../charts/index.js';
import type { DataInput } from '../data/types.js';
import { isFinding } from '../findings/significance.js';
import type { ResponsePair, ResponsesResult } from '../findings/types.js';
import {
  describeResponse,
  describeResponseByLabel,
  describeResponseRule,
  figures,
  meanCount,
  pText,
  rangeText,
  wholePercent,
} from '../findings/words.js';
import { yieldIfDue } from '../runtime/job.js';
import { FULL_WIDTH, fitInDiagram, HALF_WIDTH } from './layout.js';
import { card, cards, html, savableFigure, sideBySide, table } from './markup.js';
import { describeData, methodsSection } from './methods.js';
import { page, type ReportOptions } from './page.js';
import { MOST_DRAWN, MOST_LISTED } from './pattern-figures.js';
import { count } from './words.js';

const MOST_LABELS_DRAWN = 10;
const [BLUE, ORANGE, GREY] = [palette[0], palette[4], palette[8]];

const nameOf = ({ given, target }: ResponsePair) => `${given} → ${target}`;

/** The findings first, and then the commonest of the rest, while there is room. */
function diagram({ pairs, significant }: ResponsesResult) {
  const rest = pairs
    .slice(significant)
    .filter(({ count }) => count > 1)
    .sort((a, b) => b.count - a.count);
  const rows = [...pairs.slice(0, significant), ...rest].map(({ given, target, probability, score, p }) => ({
    from: given,
    to: target,
    value: probability,
    color: isFinding(p) ? (score > 0 ? BLUE : ORANGE) : `${GREY}70`,
    dashed: isFinding(p) && score < 0,
  }));
  return savableFigure(
    'How often each action is followed by another. Blue is above chance, dashed orange below, and grey no finding',
    (title) => transitionDiagram(fitInDiagram(rows), { ...FULL_WIDTH, title, format: wholePercent }),
  );
}

function pairFigures(pair: ResponsePair, { unit, settings }: ResponsesResult) {
  const { probability, probabilityInterval, expected, opportunities, byLabel = {}, latency, latencies } = pair;
  const labels = Object.entries(byLabel)
    .filter(([, counts]) => counts.opportunities > 0)
    .slice(0, MOST_LABELS_DRAWN);
  const rows = [
    { name: 'By chance', value: expected / opportunities, color: GREY },
    { name: 'In the data', value: probability, ...probabilityInterval },
    ...labels.map(([label, counts]) => ({
      name: `in ${label}`,
      value: counts.probability,
      ...counts.probabilityInterval,
      color: palette[5],
    })),
  ];
  const longest = typeof settings.window === 'number' ? settings.window : latency?.high;
  return sideBySide([
    savableFigure('The share that was answered, with 95% intervals', (title) =>
      bars(rows, { ...HALF_WIDTH, title, xDomain: [0, 1], format: 'percent' }),
    ),
    latency &&
      latency.high > 0 &&
      savableFigure('Latencies, and their median', (title) =>
        histogram(latencies, {
          ...HALF_WIDTH,
          title,
          xDomain: [0, longest as number],
          cursor: latency.median,
          xLabel: unit ? 'Seconds' : 'Latency',
          yLabel: 'Responses',
        }),
      ),
  ]);
}

const pairTable = ({ pairs, differing }: ResponsesResult) =>
  table(
    `${pairs.length > MOST_LISTED ? `The first ${MOST_LISTED} of ${count(pairs.length)}` : 'All'} pairs, the furthest from chance first`,
    [
      'Given → target',
      'Answered',
      'By chance',
      'Yule’s Q',
      'Median latency',
      'p',
      ...(differing === undefined ? [] : ['p between labels']),
    ],
    pairs
      .slice(0, MOST_LISTED)
      .map((pair) => [
        nameOf(pair),
        `${pair.count} of ${pair.opportunities}`,
        meanCount(pair.expected),
        html`${pair.q.toFixed(2)}<small>${rangeText(pair.qInterval, (q) => q.toFixed(2))}</small>`,
        pair.latency && html`${figures(pair.latency.median)}<small>${rangeText(pair.latency, figures)}</small>`,
        ...[pair.p, pair.differenceP].flatMap((p) =>
          p === undefined ? [] : isFinding(p) ? html`<mark>${pText(p)}</mark>` : pText(p),
        ),
      ]),
  );

function methods(result: ResponsesResult) {
  const { settings, copies, nullModel, differing } = result;
  const counting = `This is a lag-sequential analysis (Bakeman and Quera, 2011). A target answered a given interval if it
started ${describeResponseRule(result)}, counted from that interval’s ${settings.from ?? 'end'}. Each interval was answered
at most once by each action, and each response was credited only to the latest interval of the given action.`;
  const test = `Counts were compared with those in ${count(copies)} copies of the data (Besag and Clifford, 1989).
${nullModel.text} A p-value is the share of the copies in which any pair stands as many standard deviations from the
rest (Westfall and Young, 1993). A single response was not taken for a finding, nor a shortfall of less than 30%. The
intervals of shares (Wilson, 1927) and of Yule’s Q treat the intervals as independent, so they are too narrow if
individuals differ much.`;
  const labels = `Labels were compared by each case’s excess of responses over its copies, in a score test with a sandwich
variance and Bonferroni’s correction. A case is a recording, or a group that has only one label. The labels had to differ
in one direction whether the excess was taken per given interval, per target or relative to chance.`;
  return methodsSection({
    paragraphs: [counting, test, differing !== undefined && labels],
    settings,
    isSeeded: true,
    references: ['bakeman', 'besag', 'westfall', 'wilson'],
  });
}

/** The result of `responses` on this data as the text of one HTML page, which holds no script and loads nothing. */
export async function responsesReport(
  result: ResponsesResult,
  data: DataInput,
  { title = 'Who answers whom' }: ReportOptions = {},
): Promise<string> {
  const { pairs, significant, differing, nullModel } = result;
  const findings = pairs.slice(0, significant);
  const part = async (title: string, some: ResponsePair[], words: (pair: ResponsePair) => string) => {
    const body = [];
    for (const pair of some.slice(0, MOST_DRAWN)) {
      await yieldIfDue();
      body.push(
        html`<div class="finding"><h3>${nameOf(pair)}</h3><p>${words(pair)}</p>${pairFigures(pair, result)}</div>`,
      );
    }
    return body.length > 0 && { title, body };
  };
  const [above, below] = [findings.filter(({ score }) => score > 0), findings.filter(({ score }) => score < 0)];
  const lead = html`<p>${describeData(data)}. A response is what starts ${describeResponseRule(result)}. ${nullModel.text}</p>
${cards([
  card(count(above.length), 'more often than by chance', `Of ${count(pairs.length)} pairs of actions`),
  card(count(below.length), 'less often than by chance', 'A finding has a corrected p of 0.05 or less'),
  differing !== undefined &&
    card(count(differing), 'different between the labels', 'Beyond how often the actions happen'),
])}`;
  const inWords = (pair: ResponsePair) => describeResponse(pair, result);
  const sections = [
    pairs.some(({ count }) => count > 1) && { title: 'What follows what', body: diagram(result) },
    await part('More often than by chance', above, inWords),
    await part('Less often than by chance', below, inWords),
    await part(
      'Between the labels',
      pairs.filter(({ differenceP }) => isFinding(differenceP)),
      describeResponseByLabel,
    ),
    pairs.length > 0 && { title: 'The numbers', body: pairTable(result) },
    methods(result),
  ];
  return page({ command: 'responses', title, lead, sections });
}
