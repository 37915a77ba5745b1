import { savedExpectations } from '../data/expectations.js';
import type { Core, SegmenterModel } from '../generated/bindings.js';
import type { SavedModel } from '../runtime/saved-model.js';
import { segmenterOf } from './segmenter.js';

type Fields = Record<string, unknown>;

/** Version 1 had other names for three fields, and let every slice take its own live label. */
function fromVersion1(saved: Fields | undefined): unknown {
  const { features, emphasis, ...rest } = saved ?? {};
  const { cues, reaches, ...sameFeatures } = (features ?? {}) as Fields;
  return {
    ...rest,
    features: { ...sameFeatures, indicators: cues, lags: reaches },
    classWeights: emphasis,
    liveClassWeights: emphasis,
    liveSmoothing: 0,
    trainingTime: Number.NaN,
  };
}

export const segmentationLoaders = {
  segmenter: (core: Core, saved: Fields, envelope: SavedModel) =>
    segmenterOf(
      core,
      (envelope.version === 1 ? fromVersion1(saved) : saved) as SegmenterModel,
      savedExpectations(envelope),
    ),
};
