import { bars } from '../charts/index.js';
import type { DataInput } from '../data/types.js';
import { counted } from '../files/common/wording.js';
import { figures } from '../findings/words.js';
import type { MiningResult } from '../patterns/mine.js';
import { FULL_WIDTH } from './layout.js';
import { card, cards, html, savableFigure, table, warningLines } from './markup.js';
import { describeData, methodsSection } from './methods.js';
import { page, type ReportOptions } from './page.js';
import { describeMining, drawPatterns, MOST_LISTED, placesToDraw } from './pattern-figures.js';
import { count, percent } from './words.js';

const MOST_CARDS = 3;
const MOST_BARS = 15;

/** The result of `mine` on this data as the text of one HTML page, which holds no script and loads nothing. */
export async function miningReport(
  result: MiningResult,
  data: DataInput,
  { title = 'Frequent patterns' }: ReportOptions = {},
): Promise<string> {
  const patterns = result.patterns.sortedBy('support');
  const singles = patterns.ofSize(1).slice(0, MOST_BARS);
  const places = placesToDraw(patterns, ({ actions }) => actions.length > 1);
  const drawn = await drawPatterns(patterns, places, data, {
    words: ({ presentIn, meanSupport }) =>
      `It occurs in ${counted(presentIn, 'recording')}, with a mean support of ${percent(meanSupport)} over all of them.`,
  });
  const lead = html`<p>${describeData(data)}. This page says what happens often. Common actions also meet by luck:
<code>tempolearn surprise</code> tests which patterns are more than that.</p>
${cards(result.countBySize.slice(0, MOST_CARDS).map((total, at) => card(count(total), `frequent, of ${counted(at + 1, 'action')}`, '')))}
${patterns.length === 0 && html`<p>No pattern is frequent. Brief events in a long recording need a minSupport of 0.</p>`}
${warningLines(result.warnings)}`;
  const sections = [
    singles.length > 0 && {
      title: 'The actions',
      body: savableFigure('Mean support: the share of a recording for which the action is in view', (title) =>
        bars(
          singles.map(({ text, meanSupport }) => ({ name: text, value: meanSupport })),
          { ...FULL_WIDTH, title, format: 'percent' },
        ),
      ),
    },
    drawn.length > 0 && { title: 'The commonest arrangements', body: drawn },
    patterns.length > 0 && {
      title: 'The patterns',
      body: table(
        `The first ${Math.min(MOST_LISTED, patterns.length)} of ${count(patterns.length)}, by mean support`,
        ['Pattern', 'Mean support', 'Frequent in', 'Occurs in'],
        patterns
          .slice(0, MOST_LISTED)
          .map((each) => [each.text, figures(each.meanSupport), each.recordings, each.presentIn]),
      ),
    },
    methodsSection({
      paragraphs: [describeMining(result, data)],
      settings: result.settings,
      isSeeded: false,
      references: ['allen', 'liu'],
    }),
  ];
  return page({ command: 'mine', title, lead, sections });
}
