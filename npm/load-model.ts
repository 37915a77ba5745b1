import type { Core } from './generated/bindings.js';
import { recognitionLoaders } from './recognition/loaders.js';
import { ruleLoaders } from './rules/loaders.js';
import { loadCore } from './runtime/core.js';
import { damaged, restore, type SavedModel, unseal } from './runtime/saved-model.js';
import { segmentationLoaders } from './segmentation/loaders.js';
import { sensingLoaders } from './sensing/loaders.js';
import type { SignalEncoder } from './sensing/signals.js';

export type { SavedModel } from './runtime/saved-model.js';

const loaders = { ...recognitionLoaders, ...ruleLoaders, ...segmentationLoaders, ...sensingLoaders };

/** Any model; its `kind` says which. */
export type Model = ReturnType<(typeof loaders)[keyof typeof loaders]> & {
  /** The thresholds of the signals that it was trained on, if they were attached to it. */
  signals?: SignalEncoder;
};

/** A kind's loader migrates what an earlier `version` of the envelope holds. */
type Loader = (core: Core, model: never, envelope: SavedModel) => Model;

/** Opens what `JSON.stringify(model)` wrote. */
export async function loadModel(saved: string | Uint8Array | ArrayBuffer | SavedModel): Promise<Model> {
  const envelope = unseal(saved);
  const { kind, model, signals } = envelope;
  if (typeof kind !== 'string' || !Object.hasOwn(loaders, kind)) throw damaged('it is of no known kind.');
  const core = await loadCore();
  return restore(() => {
    const load: Loader = loaders[kind as keyof typeof loaders];
    const loaded = load(core, model as never, envelope);
    return signals === undefined ? loaded : loaders.signals(core, signals as never).attachTo(loaded);
  });
}
