// Numbers as different countries write them.

export type DecimalMark = 'point' | 'comma';

const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = {
  point: /^[-+]?[1-9]\d{0,2}([,\s'’]\d{3})+(\.\d+)?$/,
  comma: /^[-+]?[1-9]\d{0,2}([.\s'’]\d{3})+(,\d+)?$/,
};
/** A thousand times more in one country than in another. */
const DOUBTFUL = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;

function parseGrouped(text: string, mark: DecimalMark): number {
  if (!GROUPED[mark].test(text)) return Number.NaN;
  return Number(text.replace(mark === 'point' ? /[^-\d.]/g : /[^-\d,]/g, '').replace(',', '.'));
}

const POWERS_OF_TEN = Array.from({ length: 16 }, (_, exponent) => Number(`1e${exponent}`));

/** Nearly all cells are a few digits and at most one mark. Both sides of the division are exact, so it rounds once. */
function parseSimple(text: string, mark: DecimalMark): number {
  if (text.length >= POWERS_OF_TEN.length) return Number.NaN;
  const markCode = (mark === 'point' ? '.' : ',').charCodeAt(0);
  let digits = 0;
  let decimals = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) digits = digits * 10 + (code - 48);
    else if (code === markCode && decimals === 0 && at < text.length - 1) decimals = text.length - 1 - at;
    else return Number.NaN;
  }
  return text === '' ? Number.NaN : digits / POWERS_OF_TEN[decimals];
}

/** NaN for what is no number. The mark only settles values such as 1,234: all others speak for themselves. */
export function parseNumber(written: string, mark: DecimalMark = 'point'): number {
  const simple = parseSimple(written, mark);
  if (!Number.isNaN(simple)) return simple;
  if (mark === 'point' && PLAIN.test(written)) return Number(written);
  const text = written.replace(/[\uFF0B-\uFF19]/g, (wide) => wide.normalize('NFKC')).replace('−', '-');
  const grouped = parseGrouped(text, mark);
  if (!Number.isNaN(grouped)) return grouped;
  const pointed = text.replace(',', '.');
  return PLAIN.test(pointed) ? Number(pointed) : parseGrouped(text, mark === 'point' ? 'comma' : 'point');
}

export const isNumber = (text: string) => Number.isFinite(parseNumber(text));

/** How spreadsheets, R, pandas and databases write a value that is not there. */
export const isMissing = (text: string) =>
  text === '' || (text.length < 5 && /^(NA|#?N\/A|n\/a|NaN|nan|NULL|null)$/.test(text));

/** The mark that a number shows to be the decimal one. */
function markShownBy(text: string): DecimalMark | undefined {
  const marks = text.match(/[.,]/g);
  if (!marks) return undefined;
  const isRepeated = marks.at(-1) === marks.at(-2);
  return (marks.at(-1) === '.') !== isRepeated ? 'point' : 'comma';
}

/**
 * The decimal mark of some columns, or else a value that could be read both ways. `beside` is the mark of the same
 * table's times.
 */
export function findDecimalMark(
  columns: readonly string[][],
  separator?: string,
  beside?: DecimalMark,
): DecimalMark | { doubtful: string } {
  // Spreadsheets separate with semicolons where the comma is decimal.
  const usual = beside ?? (separator === ';' ? 'comma' : 'point');
  const isUsed = (mark: string) => columns.some((cells) => cells.some((cell) => cell.includes(mark)));
  if (!isUsed(usual === 'point' ? ',' : '.')) return usual;
  let doubtful: string | undefined;
  const shown = new Set<DecimalMark>();
  const whole = { short: false, long: false };
  for (const cells of columns) {
    for (const cell of cells) {
      if (DOUBTFUL.test(cell)) doubtful ??= cell;
      else if (/^-?\d+$/.test(cell)) whole[/\d{4}/.test(cell) ? 'long' : 'short'] = true;
      else {
        const mark = markShownBy(cell);
        if (mark && !shown.has(mark) && isNumber(cell)) shown.add(mark);
      }
    }
  }
  if (shown.size === 1) return [...shown][0];
  if (doubtful === undefined) return 'point';
  if (shown.size > 1) return { doubtful };
  if (beside && !whole.long) return beside;
  const written = doubtful.includes(',') ? 'comma' : 'point';
  // 1234 shows that thousands are not grouped, and a column of 1,200 and 3,450 alone has three decimals throughout.
  const isDecimal = written === usual || whole.long || (!whole.short && separator !== ',');
  return isDecimal ? written : { doubtful };
}
