import { bars, palette } from '../charts/index.js';
import type { DataInput } from '../data/types.js';
import { listed } from '../files/common/wording.js';
import { isFinding } from '../findings/significance.js';
import type { ContrastPattern, ContrastResult } from '../findings/types.js';
import { describeContrast, describeCut, pText, rangeText } from '../findings/words.js';
import { HALF_WIDTH } from './layout.js';
import { card, cards, html, savableFigure, table, warningLines } from './markup.js';
import { describeData, methodsSection } from './methods.js';
import { page, type ReportOptions } from './page.js';
import { describeMining, drawPatterns, MOST_LISTED, placesToDraw, type Reported } from './pattern-figures.js';
import { count, points } from './words.js';

type Contrasts = Reported<ContrastResult, ContrastPattern>;

const MOST_LABELS_DRAWN = 10;
const MOST_WITHOUT_FINDINGS = 10;

function sharesFigure(pattern: ContrastPattern, result: Contrasts) {
  const { label, shares, shareIntervals } = pattern;
  const { cases } = result;
  const others = Object.keys(cases).filter((each) => each !== label && cases[each] > 0);
  const rows = [label, ...others]
    .slice(0, MOST_LABELS_DRAWN)
    .sort()
    .map((each) => ({
      name: `${each} (${cases[each]})`,
      value: shares[each],
      ...shareIntervals[each],
      color: palette[each === label ? 0 : 8],
    }));
  return savableFigure(`Cases that ${describeCut(pattern, result)}, with 95% intervals`, (title) =>
    bars(rows, { ...HALF_WIDTH, title, xDomain: [0, 1], format: 'percent' }),
  );
}

const contrastTable = (caption: string, patterns: ContrastPattern[], { cases }: Contrasts) =>
  table(
    caption,
    ['Pattern', 'Label', 'Its cases', 'Difference in points', 'p', 'Arrangement p'],
    patterns.map(({ text, label, counts, effect, effectInterval, p, arrangementP }) => [
      text,
      label,
      `${counts[label]} of ${cases[label]}`,
      html`${points(effect)}<small>${rangeText(effectInterval, points)}</small>`,
      pText(p),
      arrangementP === undefined ? '' : pText(arrangementP),
    ]),
  );

function methods(result: Contrasts, data: DataInput) {
  const tests = `A case is a recording, or a group that has only one label; a group with several is compared with itself.
Each pattern’s cases were parted at the support that tells most about the label. The p-values come from
${count(result.shuffles)} shuffles of the labels, and are corrected for all patterns and cuts by the step-down method of
Westfall and Young (1993). Shares have Wilson’s (1927) intervals and differences Newcombe’s (1998); neither allows for
the pattern having been picked, so in small data the differences run high.`;
  const arrangement = `For the arrangement, each case’s support was compared with that in copies of it in which the same
actions are unrelated. The labels’ excesses over those copies were compared by a score test with a sandwich variance,
with Bonferroni’s correction. They had to differ in one direction whether taken per occurrence of any of the actions or
relative to the copies.`;
  return methodsSection({
    paragraphs: [describeMining(result, data), result.matching, tests, arrangement],
    settings: result.settings,
    isSeeded: true,
    references: ['allen', 'liu', 'newcombe', 'westfall', 'wilson'],
  });
}

/** The result of `contrastPatterns` on this data as the text of one HTML page, which holds no script and loads nothing. */
export async function contrastReport(
  result: Contrasts,
  data: DataInput,
  { title = 'What differs between the labels' }: ReportOptions = {},
): Promise<string> {
  const { patterns, significant, arranged, cases } = result;
  const findings = patterns.top(significant);
  const part = async (title: string, meaning: string, total: number, passes: (pattern: ContrastPattern) => boolean) => {
    if (total === 0) return undefined;
    const drawn = await drawPatterns(findings, placesToDraw(findings, passes), data, {
      words: (pattern) => describeContrast(pattern, result),
      chart: (pattern) => sharesFigure(pattern, result),
    });
    const first: ContrastPattern[] = [];
    for (const pattern of findings) if (passes(pattern) && first.push(pattern) === MOST_LISTED) break;
    const caption = first.length < total ? `the first ${first.length} of ${count(total)}` : 'all of them';
    return {
      title,
      body: [html`<p>${meaning}</p>`, drawn, contrastTable(`${title}: ${caption}, with 95% intervals`, first, result)],
    };
  };
  const lead = html`<p>${describeData(data)}. The labels, with their numbers of cases, are
${listed(Object.entries(cases), ([label, size]) => `${label} (${size})`, MOST_LABELS_DRAWN)}.</p>
${cards([
  card(count(arranged), 'arranged differently', 'Beyond how often their actions happen'),
  card(count(significant - arranged), 'happen more or less', 'The rates of their actions may explain it'),
  card(count(patterns.length), 'patterns tested', 'A finding has a corrected p of 0.05 or less'),
])}
${result.matching && html`<p>${result.matching}</p>`}${warningLines(result.warnings)}`;
  const sections = [
    await part(
      'Arranged differently',
      'The labels differ in these by more than the rates of their actions explain.',
      arranged,
      ({ arrangementP }) => isFinding(arrangementP),
    ),
    await part(
      'Happens more or less',
      'The labels differ in these, but that is no evidence of a different order or timing: an action that is commoner makes all its patterns commoner.',
      significant - arranged,
      ({ arrangementP }) => !isFinding(arrangementP),
    ),
    significant === 0 && {
      title: 'No finding',
      body: [
        html`<p>No pattern differs by more than chance could give. That does not show that the labels are alike.</p>`,
        contrastTable('The patterns that came nearest', patterns.slice(0, MOST_WITHOUT_FINDINGS), result),
      ],
    },
    methods(result, data),
  ];
  return page({ command: 'contrast', title, lead, sections });
}
