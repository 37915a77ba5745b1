// Whatever a caller has, as bytes or text, a piece at a time.
import { ask, invalidFile, type ReadChoice } from './errors.js';
import { checkLimit, checkMemory } from './limits.js';
import { invalidOption, type ReadOptions } from './options.js';
import type { Content, Source } from './types.js';
import { option, quote } from './wording.js';

type Piece = Uint8Array | string;

const PIECE_SIZE = 2 ** 20;
/** Enough of a file to tell its format. */
const HEAD_SIZE = 2 ** 16;

export function nameOf(source: Source): string | undefined {
  const name = (source as { name?: unknown } | undefined)?.name;
  return typeof name === 'string' ? name : undefined;
}

export const contentOf = (source: Source) =>
  typeof source === 'object' && source !== null && 'content' in source ? source.content : source;

/** A file's name without its folders and ending. */
export const stemOf = (name: string) => name.replace(/^.*[\\/]/s, '').replace(/\.[a-z][a-z\d]{1,4}$/i, '');

async function* piecesOf(content: Content): AsyncGenerator<Piece> {
  if (typeof content === 'string') {
    yield content;
  } else if (ArrayBuffer.isView(content)) {
    const bytes = new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
    for (let at = 0; at < bytes.length; at += PIECE_SIZE) yield bytes.subarray(at, at + PIECE_SIZE);
  } else if (typeof content !== 'object' || content === null) {
    throw notContent();
  } else if ('byteLength' in content) {
    yield* piecesOf(new Uint8Array(content));
  } else if ('stream' in content) {
    yield* piecesOf(content.stream());
  } else if ('getReader' in content) {
    // Safari cannot iterate over a stream.
    const reader = content.getReader();
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) yield* piecesOf(next.value);
    } finally {
      await reader.cancel();
    }
  } else if (Symbol.asyncIterator in content) {
    for await (const piece of content) yield* piecesOf(piece);
  } else {
    throw notContent();
  }
}

const notContent = () =>
  invalidOption("read() takes a file's content: text, bytes, a Blob or a stream. Rows of objects need no reading.");

/** A byte-order mark says more than the option does. */
function encodingOf(start: Uint8Array, encoding = 'utf-8'): string {
  const marked = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[start.subarray(0, 2).join()];
  try {
    return new TextDecoder(marked ?? encoding).encoding;
  } catch {
    throw invalidOption(`encoding is ${quote(encoding)}; it must be a name such as utf-8, windows-1252 or shift_jis.`);
  }
}

export function countOf(mark: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) count++;
  return count;
}

function joinBytes(pieces: Piece[]): Uint8Array {
  const parts = pieces.map((piece) => (typeof piece === 'string' ? new TextEncoder().encode(piece) : piece));
  const bytes = new Uint8Array(parts.reduce((size, { length }) => size + length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

const OLDER_ENCODINGS = {
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  macintosh: 'Mac',
  shift_jis: 'Japanese',
  gbk: 'Chinese',
  'euc-kr': 'Korean',
};

/** Each encoding that makes something different of the bytes, with what it makes of them. */
function encodingChoices(bytes: Uint8Array): ReadChoice[] {
  const choices = new Map<string, ReadChoice>();
  for (const [encoding, name] of Object.entries(OLDER_ENCODINGS)) {
    const [text] = new TextDecoder(encoding).decode(bytes, { stream: true }).split(/[\r\n]/);
    if (!text.includes('\uFFFD') && !choices.has(text))
      choices.set(text, { label: `${name}, ${quote(text)}`, options: { encoding } });
  }
  return [...choices.values()];
}

function decode(bytes: Uint8Array, encoding: string): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
    const at = text.indexOf('\uFFFD');
    if (at < 0) throw error;
    const problem = `Row ${countOf('\n', text.slice(0, at)) + 1} is not ${encoding.toUpperCase()} text.`;
    if (encoding !== 'utf-8') throw invalidFile(`${problem} Save the file as UTF-8, or correct ${option('encoding')}.`);
    const from = new TextEncoder().encode(text.slice(0, Math.max(text.lastIndexOf('\n', at) + 1, at - 20))).length;
    throw ask({
      text: `${problem} Which of these looks right?`,
      choices: encodingChoices(bytes.subarray(from, from + 50)),
    });
  }
}

/** A file that has been opened far enough to tell its format. It can be read once. */
export class Input {
  readonly name?: string;
  /** The beginning as text, with a replacement character for each byte that is not. */
  head = '';
  readonly #first: Piece[] = [];
  readonly #rest: AsyncGenerator<Piece>;
  readonly #size: number;
  readonly #signal?: AbortSignal;
  #encoding = 'utf-8';

  private constructor(source: Source, signal?: AbortSignal) {
    const content = contentOf(source);
    const sized = content as { size?: number; byteLength?: number } | undefined;
    this.name = nameOf(source);
    this.#rest = piecesOf(content);
    this.#size = sized?.size ?? sized?.byteLength ?? 0;
    this.#signal = signal;
  }

  static async open(source: Source, { encoding, signal }: ReadOptions): Promise<Input> {
    const input = new Input(source, signal);
    for (let size = 0; size < HEAD_SIZE; ) {
      const { done, value } = await input.#rest.next();
      if (done) break;
      input.#first.push(value);
      size += value.length;
    }
    const start = joinBytes(input.#first.map((piece) => piece.slice(0, HEAD_SIZE)));
    if (typeof input.#first[0] !== 'string') input.#encoding = encodingOf(start, encoding);
    input.head = new TextDecoder(input.#encoding).decode(start);
    return input;
  }

  async *#pieces(): AsyncGenerator<Piece> {
    for (const pieces of [this.#first, this.#rest]) {
      for await (const piece of pieces) {
        this.#signal?.throwIfAborted();
        yield piece;
      }
    }
  }

  async #whole(): Promise<Piece[]> {
    checkLimit('bytes', this.#size);
    checkMemory({ characters: this.#size });
    const all: Piece[] = [];
    let size = 0;
    for await (const piece of this.#pieces()) {
      size += piece.length;
      checkLimit('bytes', size);
      all.push(piece);
    }
    checkMemory({ characters: size });
    return all;
  }

  async bytes(): Promise<Uint8Array> {
    return joinBytes(await this.#whole());
  }

  /** Every line of it ends with \n. With `isRowPerLine`, too many rows are refused before any is parsed. */
  async text({ isRowPerLine = false } = {}): Promise<string> {
    const pieces = await this.#whole();
    const isText = pieces.every((piece) => typeof piece === 'string');
    const raw = isText ? pieces.join('').replace(/^\uFEFF/, '') : decode(joinBytes(pieces), this.#encoding);
    const text = raw.includes('\r') ? raw.replace(/\r\n?/g, '\n') : raw;
    if (isRowPerLine) checkLimit('rows', countOf('\n', text) - 1);
    return text;
  }

  /** Gives each line and its number, and keeps none, so that the file may be of any size. */
  async forEachLine(visit: (line: string, number: number) => void): Promise<void> {
    const decoder = new TextDecoder(this.#encoding);
    let rest = '';
    let count = 0;
    for await (const piece of this.#pieces()) {
      const text = typeof piece === 'string' ? piece : decoder.decode(piece, { stream: true });
      // A return at the end of a piece may be the first half of a line's end.
      const lines = (rest + text).split(/\r?\n|\r(?!$)/);
      rest = lines.pop() ?? '';
      checkLimit('line', rest.length, 'characters in one line');
      for (const line of lines) visit(line, ++count);
    }
    visit(rest, ++count);
  }

  /** Lets go of a stream that was not read to its end. */
  async close(): Promise<void> {
    await this.#rest.return(undefined);
  }
}
