// Turns a drawing on the page into a file that looks the same without the page's style sheet.

/** A line under an exported chart, for what the page says around it. */
export interface LegendEntry {
  text: string;
  color?: string;
}

const SVG = 'http://www.w3.org/2000/svg';
const PAINT = [
  ...['fill', 'fill-opacity', 'stroke', 'stroke-width', 'stroke-opacity', 'stroke-dasharray', 'stroke-linecap'],
  ...['opacity', 'font-family', 'font-size', 'font-weight', 'text-anchor', 'dominant-baseline', 'paint-order'],
];
const PNG_SCALE = 2;
const LEGEND_LINE_EMS = 1.5;

function paintedCopy(svg: SVGSVGElement): SVGSVGElement {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll('*')];
  for (const [at, element] of [svg, ...svg.querySelectorAll('*')].entries()) {
    const [style, inherited] = [element, element.parentElement as Element].map((each) => getComputedStyle(each));
    for (const name of PAINT) {
      const value = style.getPropertyValue(name);
      const isOwn = at === 0 || name === 'opacity' ? true : value !== inherited.getPropertyValue(name);
      if (isOwn && !(name === 'opacity' && value === '1')) copies[at].setAttribute(name, value);
    }
  }
  return copy;
}

function setAttributes(element: Element, attributes: Record<string, string | number>): Element {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

function legendLine({ text, color }: LegendEntry, y: number, em: number): Element[] {
  const create = (name: string, attributes: Record<string, string | number>) =>
    setAttributes(document.createElementNS(SVG, name), attributes);
  const words = create('text', { x: color ? 2 * em : em / 2, y, fill: 'currentColor', 'text-anchor': 'start' });
  words.textContent = text;
  return color ? [create('rect', { x: em / 2, y: y - 0.85 * em, width: em, height: em, fill: color }), words] : [words];
}

/** The SVG in a `data-figure`, with any `svg.overlay` that lies over it, and the entries of its `data-legend` below. */
export function svgFile(figure: HTMLElement): Blob {
  const svg = figure.querySelector('svg') as SVGSVGElement;
  const overlays = figure.parentElement?.querySelectorAll<SVGSVGElement>(':scope > svg.overlay') ?? [];
  const legend: LegendEntry[] = JSON.parse(figure.dataset.legend ?? '[]');
  const style = getComputedStyle(svg);
  const em = Number.parseFloat(style.fontSize);
  const { width, height } = svg.getBoundingClientRect();
  const lineAt = (line: number) => height + line * LEGEND_LINE_EMS * em;
  const fullHeight = legend.length > 0 ? lineAt(legend.length + 0.5) : height;

  const copy = paintedCopy(svg);
  copy.append(
    ...[...overlays].map(paintedCopy),
    ...legend.flatMap((entry, at) => legendLine(entry, lineAt(at + 1), em)),
  );
  setAttributes(copy, { width: Math.round(width), height: Math.round(fullHeight), color: style.color });
  if (legend.length > 0) setAttributes(copy, { viewBox: `0 0 ${width} ${fullHeight}` });
  copy.style.background = style.getPropertyValue('--card');
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: 'image/svg+xml' });
}

export async function pngFile(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
