// Features come in blocks of very different sizes. Scaling gives each block a variance of 1, and tuning then gives it a
// share. A feature's weight is the square of its scale.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/numerics/sparse_matrix.h"
#include "tempolearn/patterns/feature_space.h"
#include "tempolearn/recognition/model/statistics.h"

namespace tempolearn {

/// The features of one pattern size in one window, whole or in all its parts; or, with size 0, of one kind of
/// statistic.
struct FeatureBlock {
  /// The window's first view, or the statistic's kind.
  int source = 0;
  int size = 0;

  bool isOfPatterns() const { return size > 0; }
  bool operator==(const FeatureBlock&) const = default;
};

struct FeatureLayout {
  std::vector<FeatureBlock> blocks;
  /// For each feature. A reason is a pattern or a statistic, whose features are kept or dropped together.
  std::vector<int> blockOf, reasonOf;
  int reasonCount = 0;
  /// The window whose supports are measured as the paper does, or -1.
  int plainWindow = -1;

  FeatureLayout() = default;
  FeatureLayout(const FeatureSpace& space, const std::vector<Statistic>& statistics);
};

struct FeatureMoments {
  float mean = 0, variance = 0;
  /// The mean square of the values that are not 0.
  float typicalSquare = 0;
};

/// From a sum and a sum of squares. It is 0 where only rounding would make it anything else.
inline double varianceOf(double total, double squares, double count) {
  const double mean = total / count, variance = squares / count - mean * mean;
  return variance > 1e-9 * mean * mean ? variance : 0;
}

/// `byFeature` is Xᵀ.
Job<std::vector<FeatureMoments>> measureFeatures(const SparseMatrix& byFeature);

/// `levelled` makes the features of a block about equally large where they occur, and `proportional` keeps their
/// proportions. With `none` every weight is 1, as in the paper.
enum class Scaling : std::uint8_t { levelled, proportional, none };

/// The weights, which take no notice of the labels.
std::vector<double> scaleFeatures(std::span<const FeatureMoments> moments, const FeatureLayout& layout,
                                  Scaling scaling);

}  // namespace tempolearn
