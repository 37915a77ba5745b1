import { dot, type Markish, type SymbolName, text } from '@observablehq/plot';
import { colorAt, shorten, textWidth } from './style.js';

const SYMBOLS: SymbolName[] = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross', 'wye'];

/** A shape for each series, so that colour is never the only cue. */
export const symbolAt = (index: number) => SYMBOLS[index % SYMBOLS.length];

/**
 * Marks that name the series across the top of a chart, and the height that they take. Plot's own legends are HTML,
 * which an SVG file cannot hold.
 */
export function legend(names: readonly string[], width: number, fontSize: number, hasShapes = false) {
  const lineHeight = fontSize * 1.6;
  let x = 0;
  let y = lineHeight / 2;
  const entries = (names.length > 1 ? names : []).map((name) => {
    const label = shorten(name, width - 2 * fontSize, fontSize, names);
    const length = textWidth(label, fontSize) + 2 * fontSize;
    if (x > 0 && x + length > width) [x, y] = [0, y + lineHeight];
    x += length;
    return { label, x: x - length + fontSize / 2, y };
  });
  const inPixels = (key: 'x' | 'y') => ({ value: entries.map((entry) => entry[key]), scale: null });
  const place = { x: inPixels('x'), y: inPixels('y') };
  const marks: Markish[] = [
    dot(entries, {
      ...place,
      r: fontSize * 0.36,
      fill: (_, index) => colorAt(index),
      symbol: entries.map((_, index) => (hasShapes ? symbolAt(index) : 'square')),
    }),
    text(entries, { ...place, text: 'label', textAnchor: 'start', dx: fontSize * 0.75 }),
  ];
  return { marks: entries.length > 0 ? marks : [], height: entries.length > 0 ? y + lineHeight / 2 : 0 };
}
