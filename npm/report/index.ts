import type { Study } from '../study/types.js';
import { errorSection, labelSection, sweepSection } from './behaviour.js';
import { findings, modelSection, overallSection, sizeSection } from './comparisons.js';
import { styleSheet } from './layout.js';
import { html, Markup, type Section } from './markup.js';
import { methodSection } from './method.js';
import { publishedSection } from './published.js';
import { count, percent, sum } from './words.js';

export interface ReportOptions {
  /** The page's heading, such as the name of the data. @default 'Activity recognition' */
  title?: string;
}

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

const section = ({ title, inPaper, body }: Section, index: number) => html`
<section id="part-${index + 1}">
<h2>${title}</h2>
${inPaper && html`<p class="aside">As in the paper’s ${inPaper}</p>`}
${body}
</section>`;

/** The result of `study` as the text of one HTML page, which holds no script and loads nothing. */
export function studyReport(study: Study, { title = 'Activity recognition' }: ReportOptions = {}): string {
  const { data, labels, folds, confusion } = study;
  const commonestShare = Math.max(...confusion.map(sum)) / data.recordings;
  const sections = sectionMakers.flatMap((make) => make(study) ?? []);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}: tempolearn study</title>
<style>${new Markup(styleSheet)}</style>
</head>
<body>
<header>
<p class="aside">tempolearn study</p>
<h1>${title}</h1>
<p>${count(data.recordings)} recordings with ${labels.length} labels, holding ${count(data.intervals)} intervals of
${count(data.actions)} actions, under ${folds.count}-fold cross-validation. Always answering with the
commonest label would score ${percent(commonestShare)}.</p>
${findings(study)}
<p class="aside">In the tables, <mark>marked</mark> differences have an adjusted p below 0.05.</p>
<nav>${sections.map(({ title }, index) => html`<a href="#part-${index + 1}">${title}</a>`)}</nav>
</header>
<main>${sections.map(section)}</main>
</body>
</html>
`.text;
}
