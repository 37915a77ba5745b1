// The envelope that every saved live state shares.
import { TempolearnError } from '../runtime/error.js';
import { seal } from '../runtime/saved-model.js';
import type { LiveState } from './types.js';

const STATE_VERSION = 2;

/** What a live model's `toJSON` returns. */
export function sealState<Kind extends string>(kind: Kind, state: unknown): LiveState<Kind> {
  return { format: 'tempolearn-live', version: STATE_VERSION, kind, state: seal(kind, state).model };
}

/** Checks the envelope, and gives the state for the core to check. No saved state gives undefined. */
export function unsealState<State>(kind: string, saved: LiveState | undefined): State | undefined {
  if (saved === undefined) return undefined;
  if (saved?.format !== 'tempolearn-live' || saved.kind !== kind || !saved.state) {
    throw new TempolearnError(
      'invalid-data',
      `This is not the state of a live ${kind} model. Pass what its toJSON() returned, or JSON.parse of that as text.`,
    );
  }
  if (saved.version === STATE_VERSION) return saved.state as State;
  throw new TempolearnError(
    'invalid-data',
    `This live state has version ${saved.version}, and ${STATE_VERSION} is known here. Upgrade tempolearn.`,
  );
}
