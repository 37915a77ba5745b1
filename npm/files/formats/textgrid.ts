// Praat's TextGrid. Its long and short forms hold the same numbers and quoted texts; all else in them is comment.
import { invalidFile } from '../common/errors.js';
import { unknownLayout } from '../common/formats.js';
import { countOf } from '../common/source.js';
import { counted, quote } from '../common/wording.js';
import { TableBuilder } from '../table/builder.js';
import type { Table } from '../table/table.js';
import { isFreeText } from '../values/kinds.js';

export const isPraat = (head: string) => /^\s*(File type = "ooTextFile|"Praat chronological)/.test(head);

/** Takes a file's values in turn. */
class Values {
  row = 1;
  readonly #text: string;
  /** A text, a comment after "!", an index in brackets, or any other word. */
  readonly #token = /"[^"]*(?:""[^"]*)*"|!.*|\[[^\]\n]*\]|[^\s=]+/g;
  #counted = 0;

  constructor(text: string) {
    this.#text = text;
  }

  /** The next text with its quotes, or number; nothing at the end. */
  next(): string | undefined {
    for (let match = this.#token.exec(this.#text); match; match = this.#token.exec(this.#text)) {
      if (!/^("|[-+]?\.?\d)/.test(match[0])) continue;
      this.row += countOf('\n', this.#text.slice(this.#counted, match.index));
      this.#counted = match.index;
      return match[0];
    }
    return undefined;
  }

  #expect(kind: string, pattern: RegExp): string {
    const value = this.next();
    if (value !== undefined && pattern.test(value)) return value;
    const found = value === undefined ? `It ends after row ${this.row}` : `Row ${this.row} has ${quote(value)}`;
    throw invalidFile(
      `${found}, where a TextGrid has ${kind}. It may have been cut short or edited: save it from Praat.`,
    );
  }

  number(): string {
    return this.#expect('a number', /^[-+]?\d*\.?\d+(e[-+]?\d+)?$/i);
  }

  text(): string {
    return this.#expect('a text in quotes', /^".*"$/s)
      .slice(1, -1)
      .replaceAll('""', '"');
  }

  /** The start and end of the grid or of a tier, and the number of its items. */
  head(): [start: string, end: string, size: number] {
    return [this.number(), this.number(), Number(this.number())];
  }
}

export function readTextGrid(text: string): Table {
  const values = new Values(text);
  if (!values.text().startsWith('ooTextFile') || values.text() !== 'TextGrid') {
    throw unknownLayout('It is from Praat, but not a TextGrid that was saved as a text file or short text file.');
  }
  const builder = new TableBuilder();
  const [xmin, xmax, tierCount] = values.head();
  for (let tier = 0; tier < tierCount; tier++) {
    const [isOfPoints, name] = [values.text() === 'TextTier', values.text() || `tier ${tier + 1}`];
    for (let left = values.head()[2]; left > 0; left--) {
      const [start, row] = [values.number(), values.row];
      const [end, label] = [isOfPoints ? start : values.number(), values.text()];
      // The intervals of a tier cover all of it, and those without text are its gaps.
      if (isOfPoints || label.trim() !== '') builder.add([name, start, end, label, xmin, xmax], row);
    }
  }
  if (values.next() !== undefined) {
    throw invalidFile(
      `Row ${values.row} comes after the end of its ${counted(tierCount, 'tier')}. Save it from Praat.`,
    );
  }
  const table = builder.finish('textgrid', [
    { name: 'tier', role: 'subject' },
    { name: 'start', role: 'start', unit: 's' },
    { name: 'end', role: 'end', unit: 's' },
    { name: 'annotation', role: 'action' },
    { name: 'xmin', role: 'observedStart', unit: 's' },
    { name: 'xmax', role: 'observedEnd', unit: 's' },
  ]);
  const [tiers, , , { cells: labels }] = table.columns;
  // The name of the only tier would add nothing to its labels.
  if (tierCount === 1 && !labels.includes('') && !isFreeText(labels)) tiers.role = 'ignored';
  return table;
}
