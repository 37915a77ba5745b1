// The envelope that every saved model shares.
import { TempolearnError } from './error.js';

export const FORMAT_VERSION = 2;

export interface SavedModel<Kind extends string = string> {
  format: 'tempolearn';
  version: number;
  kind: Kind;
  model: unknown;
  /** The thresholds that cut numeric signals into its intervals. */
  signals?: unknown;
  /** What its training data was like. */
  expects?: unknown;
}

/** JSON has no typed arrays and no infinity: they become lists and text, which the core reads back. */
function toJsonValue(value: unknown): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as ArrayLike<unknown>, toJsonValue);
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, toJsonValue(field)]));
}

/** What a model's `toJSON` returns. */
export function seal<Kind extends string>(kind: Kind, model: unknown): SavedModel<Kind> {
  return { format: 'tempolearn', version: FORMAT_VERSION, kind, model: toJsonValue(model) };
}

export const damaged = (problem: string, cause?: unknown) =>
  new TempolearnError('invalid-model', `The model is damaged: ${problem} Restore the file, or train again.`, { cause });

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw damaged('it is not complete JSON, so it is cut short or is not a model.', error);
  }
}

/** Checks the envelope of a saved model, given as text, bytes or the parsed object. */
export function unseal(saved: unknown): SavedModel {
  const isBytes = saved instanceof ArrayBuffer || ArrayBuffer.isView(saved);
  const source = isBytes ? new TextDecoder().decode(saved) : saved;
  const envelope = (typeof source === 'string' ? parse(source.trim()) : source) as Partial<SavedModel> | null;
  if (envelope?.format !== 'tempolearn') {
    throw new TempolearnError('invalid-model', 'This is not a tempolearn model. Give a file that tempolearn saved.');
  }
  const { version } = envelope;
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new TempolearnError(
      'invalid-model',
      `This model has format version ${version}, newer than the ${FORMAT_VERSION} known here. Upgrade tempolearn.`,
    );
  }
  if (version !== 1 && version !== FORMAT_VERSION) throw damaged('it has no valid format version.');
  return envelope as SavedModel;
}

/** Runs the core's loader, which checks every field, and blames the file for whatever it refuses. */
export function restore<Model>(load: () => Model): Model {
  try {
    return load();
  } catch (error) {
    const isAboutAField = error instanceof TempolearnError && ['invalid-data', 'invalid-option'].includes(error.code);
    throw isAboutAField ? damaged(error.message, error) : error;
  }
}
