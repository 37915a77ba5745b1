import type { Study } from '../study/types.js';
import { errorSection, labelSection, sweepSection } from './behaviour.js';
import { findings, modelSection, overallSection, sizeSection } from './comparisons.js';
import { html } from './markup.js';
import { methodSection } from './method.js';
import { page, type ReportOptions } from './page.js';
import { publishedSection } from './published.js';
import { count, percent, sum } from './words.js';

const sectionMakers = [
  overallSection,
  publishedSection,
  sizeSection,
  modelSection,
  labelSection,
  sweepSection,
  errorSection,
  methodSection,
];

/** The result of `study` as the text of one HTML page, which holds no script and loads nothing. */
export function studyReport(study: Study, { title = 'Activity recognition' }: ReportOptions = {}): string {
  const { data, labels, folds, confusion } = study;
  const commonestShare = Math.max(...confusion.map(sum)) / data.recordings;
  const sections = sectionMakers.flatMap((make) => make(study) ?? []);
  const lead = html`<p>${count(data.recordings)} recordings with ${labels.length} labels, holding ${count(data.intervals)} intervals of
${count(data.actions)} actions, under ${folds.count}-fold cross-validation. Always answering with the
commonest label would score ${percent(commonestShare)}.</p>
${findings(study)}
<p class="aside">In the tables, <mark>marked</mark> differences have an adjusted p below 0.05.</p>`;
  return page({ command: 'study', title, lead, sections });
}
