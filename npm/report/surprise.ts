import { bars, palette } from '../charts/index.js';
import type { DataInput } from '../data/types.js';
import type { SurpriseResult, SurprisingPattern } from '../findings/types.js';
import { describeSurprise, figures, meanCount, pText, rangeText } from '../findings/words.js';
import { HALF_WIDTH } from './layout.js';
import { card, cards, html, savableFigure, table, warningLines } from './markup.js';
import { describeData, methodsSection } from './methods.js';
import { page, type ReportOptions } from './page.js';
import { describeMining, drawPatterns, MOST_LISTED, placesToDraw, type Reported } from './pattern-figures.js';
import { count } from './words.js';

const FEWEST_LISTED = 10;

function countsFigure(pattern: SurprisingPattern) {
  const { count, expectedCount } = pattern.overlaps ?? pattern;
  const rows = [
    { name: 'In the data', value: count },
    { name: 'By chance', value: expectedCount, color: palette[8] },
  ];
  return savableFigure(pattern.overlaps ? 'Overlaps of any kind' : 'Instances', (title) =>
    bars(rows, { ...HALF_WIDTH, title }),
  );
}

/** The result of `surprisingPatterns` on this data as the text of one HTML page, which holds no script and loads nothing. */
export async function surpriseReport(
  result: Reported<SurpriseResult, SurprisingPattern>,
  data: DataInput,
  { title = 'Patterns beyond chance' }: ReportOptions = {},
): Promise<string> {
  const { patterns, significant, nullModel, copies } = result;
  const findings = patterns.top(significant);
  const rarer = findings.slice().filter(({ direction }) => direction === 'rarer').length;
  const part = async (title: string, wanted: SurprisingPattern['direction']) => {
    const places = placesToDraw(findings, ({ direction }) => direction === wanted);
    const body = await drawPatterns(findings, places, data, { words: describeSurprise, chart: countsFigure });
    return places.length > 0 && { title, body };
  };
  const listed = patterns.slice(0, Math.min(MOST_LISTED, Math.max(FEWEST_LISTED, significant)));
  const lead = html`<p>${describeData(data)}. ${nullModel.text}</p>
${cards([
  card(count(significant - rarer), 'commoner than chance', ''),
  card(count(rarer), 'rarer than chance', ''),
  card(count(patterns.length), 'patterns tested', 'A finding has a corrected p of 0.05 or less'),
])}${warningLines(result.warnings)}`;
  const test = `Each pattern’s mean support was compared with that in ${count(copies)} copies of the data (Besag and
Clifford, 1989). ${nullModel.text} A p-value is the share of the copies in which any pattern stands as many standard
deviations from the rest, which corrects for all that were tried (Westfall and Young, 1993). A single instance was not
taken for a finding, nor a shortfall of less than 30%.`;
  const sections = [
    await part('Commoner than chance', 'more'),
    await part('Rarer than chance', 'rarer'),
    listed.length > 0 && {
      title: significant > 0 ? 'The numbers' : 'No finding',
      body: table(
        `The ${listed.length} patterns that stand furthest from chance`,
        ['Pattern', 'Instances', 'By chance', 'Support over chance', 'Score', 'p'],
        listed.map(({ text, count, expectedCount, ratio, ratioInterval, score, p }, place) => [
          text,
          count,
          meanCount(expectedCount),
          ratioInterval
            ? html`${figures(ratio as number)}<small>${rangeText(ratioInterval, figures)}</small>`
            : 'never by chance',
          score.toFixed(1),
          place < significant ? html`<mark>${pText(p)}</mark>` : pText(p),
        ]),
      ),
    },
    methodsSection({
      paragraphs: [describeMining(result, data), test],
      settings: result.settings,
      isSeeded: true,
      references: ['allen', 'besag', 'liu', 'westfall'],
    }),
  ];
  return page({ command: 'surprise', title, lead, sections });
}
