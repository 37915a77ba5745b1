import { savedExpectations } from '../data/expectations.js';
import type { Core, SavedRecognizer } from '../generated/bindings.js';
import type { SavedModel } from '../runtime/saved-model.js';
import { recognizerOf } from './recognizer.js';

/** Version 1 did not save the sizes of the classes, so they count as equal. */
function fromVersion1(old: SavedRecognizer & { sharpness: number }): SavedRecognizer {
  const classSizes = new Int32Array(Array.isArray(old?.classes) ? old.classes.length : 0).fill(1);
  return { ...old, inverseTemperature: old?.sharpness, classSizes, statistics: [], dates: false };
}

export const recognitionLoaders = {
  recognizer(core: Core, model: SavedRecognizer, envelope: SavedModel) {
    const saved = core.checkRecognizer(envelope.version === 1 ? fromVersion1(model as never) : model);
    return recognizerOf(core, saved, savedExpectations(envelope));
  },
};
