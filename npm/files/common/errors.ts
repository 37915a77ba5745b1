import type { ErrorCode } from '../../generated/bindings.js';
import { TempolearnError } from '../../runtime/error.js';
import { OUT_OF_MEMORY } from './limits.js';
import type { ReadOptions } from './options.js';
import type { FileSummary } from './types.js';

/** One answer to a `ReadQuestion`. */
export interface ReadChoice {
  /** The answer in words, such as "It is the end". */
  label: string;
  /** Read again with `{ ...earlierOptions, ...options }`. They are plain data. */
  options: ReadOptions;
}

/** What `read` asks when a file can be understood in more than one way. */
export interface ReadQuestion {
  /** The question in whole sentences. It names no option. */
  text: string;
  /** The column that it is about, if it is about one. */
  column?: string;
  /** The likeliest first. */
  choices: ReadChoice[];
}

/** An error of `read`. If the file's columns had been found by then, `file` has them and its first rows. */
export class ReadError extends TempolearnError {
  /** Enough for a preview in which the columns can be corrected. */
  readonly file?: FileSummary;
  /** Present if the file can be read once this is answered. */
  readonly question?: ReadQuestion;
  /** Set if the table looks like measurements, which `readSeries` reads. */
  readonly mayBeSignals?: boolean;

  constructor(code: ErrorCode, message: string, details: Pick<ReadError, 'file' | 'question' | 'mayBeSignals'> = {}) {
    super(code, message);
    Object.assign(this, details);
  }
}

export const invalidFile = (message: string) => new ReadError('invalid-file', message);

export const hintAtSignals = (error: Error, mayBeSignals = true) => Object.assign(error, { mayBeSignals });

/** A line for each choice, with its options as `spell` writes them. */
export const choiceLines = ({ choices }: ReadQuestion, spell: (options: ReadOptions) => string) =>
  choices.map(({ label, options }) => `  ${label}: ${spell(options)}`);

/** The error that stops a reading with a question. */
export const ask = (question: ReadQuestion) =>
  new ReadError('invalid-file', [question.text, ...choiceLines(question, JSON.stringify)].join('\n'), { question });

/** Runs `work`, and puts the file's name and what is known of it on any error. */
export async function aboutFile<Result>(
  name: string | undefined,
  work: () => Result | Promise<Result>,
  summarize?: () => FileSummary,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const prefix = name === undefined ? '' : `${name}: `;
    if (error instanceof TempolearnError) {
      const { code, message, question, mayBeSignals } = error as ReadError;
      throw new ReadError(code, prefix + message, { file: summarize?.(), question, mayBeSignals });
    }
    // How engines report a buffer or string that they cannot allocate.
    if (error instanceof RangeError) throw new ReadError('too-large', prefix + OUT_OF_MEMORY);
    throw error;
  }
}
