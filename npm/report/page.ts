import { styleSheet } from './layout.js';
import { type Content, html, Markup, type Section } from './markup.js';

// Apart from its tag, or a bundler that puts this code in a page takes it for that page's policy.
const POLICY = new Markup("default-src 'none'; style-src 'unsafe-inline'");

export interface ReportOptions {
  /** The page's heading, such as the name of the data. */
  title?: string;
}

export interface TrainingReportOptions extends ReportOptions {
  /** The options that training was given, for the page's methods. */
  settings?: object;
}

interface Page {
  /** The command whose result this is. */
  command: string;
  title: string;
  /** What stands between the heading and the list of sections. */
  lead: Content;
  sections: (Section | false | undefined)[];
}

const section = ({ title, inPaper, body }: Section, index: number) => html`
<section id="part-${index + 1}">
<h2>${title}</h2>
${inPaper && html`<p class="aside">As in the paper’s ${inPaper}</p>`}
${body}
</section>`;

/** The text of one HTML page, which holds no script and loads nothing. */
export function page({ command, title, lead, sections }: Page): string {
  const present = sections.flatMap((each) => each || []);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title}: tempolearn ${command}</title>
<style>${new Markup(styleSheet)}</style>
</head>
<body>
<header>
<p class="aside">tempolearn ${command}</p>
<h1>${title}</h1>
${lead}
<nav>${present.map(({ title }, index) => html`<a href="#part-${index + 1}">${title}</a>`)}</nav>
</header>
<main>${present.map(section)}</main>
</body>
</html>
`.text;
}
