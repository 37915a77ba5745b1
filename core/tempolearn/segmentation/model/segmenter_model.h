#pragma once

#include <span>
#include <string>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/numerics/matrix.h"
#include "tempolearn/segmentation/model/features.h"

namespace tempolearn::segmentation {

inline constexpr int kMostActivities = 200;

/// Weights are whole numbers of this, so that their sums are exact in any order, and short in a file.
inline constexpr double kWeightUnit = 1e-3;

struct SegmenterModel {
  SegmenterFeatures features;
  std::vector<std::string> activities;
  /// Features × labels. One set knows the whole stream; the other knows only the past, and has no rows for the
  /// indicators that look ahead.
  Matrix weights, liveWeights;
  /// For each label, what one of its slices counted in training.
  std::vector<double> classWeights, liveClassWeights;
  /// What a change of label costs, in log odds.
  double smoothing = 0, liveSmoothing = 0;
  /// The latest time in training, which shows the unit of time; NaN if that is not known.
  double trainingTime = kMissing;
  TEMPOLEARN_FIELDS(features, activities, weights, liveWeights, classWeights, liveClassWeights, smoothing,
                    liveSmoothing, trainingTime)

  const Matrix& weightsFor(bool live) const { return live ? liveWeights : weights; }
  int labels() const { return static_cast<int>(activities.size()) + 1; }
};

/// Turns a slice's scores into the probabilities of its labels.
class SliceProbabilities {
 public:
  explicit SliceProbabilities(std::span<const double> classWeights);

  void replace(std::span<double> scores) const;

 private:
  std::vector<double> offsets_;
};

/// Checks every invariant, as the model may come from a file.
void checkModel(const SegmenterModel& model);

}  // namespace tempolearn::segmentation
