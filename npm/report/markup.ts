import { htmlEscape } from 'escape-goat';

/** Text that is HTML already. Any other text is escaped on its way into a page. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Content = Markup | string | number | false | undefined | Content[];

function textOf(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(textOf).join('');
  return content === false || content === undefined ? '' : htmlEscape(String(content));
}

export const html = (parts: TemplateStringsArray, ...contents: Content[]) =>
  new Markup(String.raw({ raw: parts }, ...contents.map(textOf)));

/** The first cell of each row is its heading. */
export const table = (caption: string, head: Content[], rows: Content[][]) => html`
<div class="table" role="region" aria-label="${caption}" tabindex="0"><table>
<caption>${caption}</caption>
<thead><tr>${head.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
<tbody>${rows.map(
  ([first, ...rest]) => html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`,
)}</tbody>
</table></div>`;

/** `draw` gets the caption as the chart's title. The charts escape their own text. */
export const figure = (caption: string, draw: (title: string) => string) =>
  html`<figure><figcaption>${caption}</figcaption>${new Markup(draw(caption))}</figure>`;

/** The same with a link that holds the drawing itself, so that saving it needs no script. */
export function savableFigure(caption: string, draw: (title: string) => string) {
  const svg = draw(caption);
  const name = caption
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 60)
    .replace(/^-|-$/g, '')
    .toLowerCase();
  return html`<figure><figcaption>${caption}
<a class="save" download="${name}.svg" href="data:image/svg+xml,${svg.replace(/[%#\n\r\t]/g, encodeURIComponent)}">Save as SVG</a>
</figcaption>${new Markup(svg)}</figure>`;
}

export const card = (value: Content, title: Content, note: Content) =>
  html`<li><strong>${value}</strong><span>${title}</span><small>${note}</small></li>`;

export const cards = (items: Content[]) => html`<ul class="findings">${items}</ul>`;

export const warningLines = (warnings: readonly string[]) =>
  warnings.map((warning) => html`<p><mark>${warning}</mark></p>`);

export const facts = (entries: Record<string, Content>) =>
  html`<dl>${Object.entries(entries).map(([name, fact]) => fact && html`<dt>${name}</dt><dd>${fact}</dd>`)}</dl>`;

export const sideBySide = (figures: Content[]) => html`<div class="side-by-side">${figures}</div>`;

export interface Section {
  title: string;
  /** Where the paper has the same, such as "Table 3". */
  inPaper?: string;
  body: Content;
}
