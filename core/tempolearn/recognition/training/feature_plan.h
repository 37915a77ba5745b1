#pragma once

#include <vector>

#include "tempolearn/recognition/training/recognizer_options.h"

namespace tempolearn {

/// What to mine, and the views in which to measure each pattern. The parts of one window follow one another.
struct FeaturePlan {
  MiningOptions mining;
  std::vector<FeatureView> views;

  /// For two plans made with the same options.
  bool isSameAs(const FeaturePlan& other) const {
    return views == other.views && mining.maxSize == other.mining.maxSize && mining.window == other.mining.window &&
           mining.minRecordings == other.mining.minRecordings;
  }
};

/// Without tuning this is the paper's one view. With it, it is all that tuning can afford to choose from, judging by
/// the number and length of the training recordings.
FeaturePlan planFeatures(const Dataset& training, const RecognizerOptions& options);

}  // namespace tempolearn
