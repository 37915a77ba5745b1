#pragma once

#include <string>
#include <vector>

#include "tempolearn/numerics/matrix.h"
#include "tempolearn/segmentation/model/stream_features.h"

namespace tempolearn::segmentation {

inline constexpr int kMostActivities = 200;

/// Weights are whole numbers of this, so that their sums are exact in any order, and short in a file.
inline constexpr double kWeightUnit = 1e-3;

struct SegmenterModel {
  StreamFeatures features;
  std::vector<std::string> activities;
  /// Features × labels. One set knows the whole stream; the other knows only the past, and has no rows for the cues
  /// that look ahead.
  Matrix weights, liveWeights;
  /// For each label, what one of its slices counted in training.
  std::vector<double> emphasis;
  /// What a change of label costs, in log odds.
  double smoothing = 0;
  TEMPOLEARN_FIELDS(features, activities, weights, liveWeights, emphasis, smoothing)

  const Matrix& weightsFor(bool live) const { return live ? liveWeights : weights; }
  int labels() const { return static_cast<int>(activities.size()) + 1; }
};

/// Checks every invariant, as the model may come from a file.
void checkModel(const SegmenterModel& model);

}  // namespace tempolearn::segmentation
