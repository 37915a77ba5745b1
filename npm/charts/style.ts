// Text and axes take the colour of the page, and the other colours are mid-tones, so one drawing suits either theme.

/** After Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness. */
export const palette: readonly string[] = [
  '#2380c8',
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#d55e00',
  '#56b4e9',
  '#8b6fd6',
  '#a89b1a',
  '#868c96',
];

export const themes = {
  light: { ink: '#1d2230', paper: '#ffffff' },
  dark: { ink: '#e9ebf2', paper: '#191c26' },
};

export const colorAt = (index: number) => palette[index % palette.length];

/** Each value once, in order of first appearance. */
export const distinct = <Value>(values: Iterable<Value>) => [...new Set(values)];

/** Colours for names, in the order given. */
export function colorsOf(names: readonly string[]): (name: string) => string {
  const places = new Map(names.map((name, index) => [name, index]));
  return (name) => colorAt(places.get(name) ?? 0);
}

// Nothing can be measured without a page, so widths are estimated.
const EMS_PER_CHARACTER = 0.58;

export const textWidth = (text: string, fontSize: number) => text.length * fontSize * EMS_PER_CHARACTER;

export const widestText = (texts: readonly string[], fontSize: number) =>
  texts.reduce((widest, text) => Math.max(widest, textWidth(text, fontSize)), 0);

const charactersOf = (text: string) => [...text.replace(/\s+/g, ' ')];

/** Names differ at their ends as often as at their beginnings, so it is the middle that goes. */
function withoutMiddle(characters: string[], room: number): string {
  if (characters.length <= room) return characters.join('');
  const tail = characters.slice(characters.length - Math.floor((room - 1) / 2));
  return `${characters.slice(0, room - 1 - tail.length).join('')}…${tail.join('')}`;
}

/** One line that fits in `width`. If one of the `others` would be cut to the same, it shows where the two differ. */
export function shorten(text: string, width: number, fontSize: number, others: readonly string[] = []): string {
  const characters = charactersOf(text);
  const room = Math.max(2, Math.floor(width / fontSize / EMS_PER_CHARACTER + 0.01));
  const cut = withoutMiddle(characters, room);
  if (characters.length <= room) return cut;
  const differences = others
    .map(charactersOf)
    .filter((other) => withoutMiddle(other, room) === cut)
    .map((other) => characters.findIndex((character, at) => character !== other[at]))
    .filter((at) => at >= 0);
  if (differences.length === 0) return cut;
  const first = Math.min(...differences);
  const wordStart = characters.slice(0, first).findLastIndex((character) => /[^\p{L}\p{N}]/u.test(character)) + 1;
  const from = Math.max(1, wordStart, first - Math.floor(room / 4));
  return `…${withoutMiddle(characters.slice(from), room - 1)}`;
}

/** How values are written: as a percentage of 1, to three figures, or by a function. */
export type Format = 'percent' | 'number' | ((value: number) => string);

export function formatter(format: Format = 'number'): (value: number) => string {
  if (format === 'percent') return (value) => `${Number((value * 100).toFixed(1))}%`;
  if (format !== 'number') return format;
  return (value) => String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}
