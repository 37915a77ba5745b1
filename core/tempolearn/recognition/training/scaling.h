// Two ways of scaling features, which tuning mixes. Under both, each block of features gets a set share of a total
// variance of 1. A feature's weight is the square of its scale.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/numerics/sparse_matrix.h"
#include "tempolearn/patterns/feature_space.h"

namespace tempolearn {

/// The features of one pattern size in one window, whole or in all its parts.
struct FeatureBlocks {
  /// For each feature.
  std::vector<int> blockOf;
  /// For each block. Windows are numbered by the first of their views.
  std::vector<int> windowOf, sizeOf;
  /// The window whose supports are measured as the paper does, or -1.
  int plainWindow = -1;

  explicit FeatureBlocks(const FeatureSpace& space);
  int count() const { return windowOf.size(); }
};

struct FeatureStatistic {
  float mean = 0, variance = 0;
  /// The mean square of the values that are not 0.
  float typicalSquare = 0;
  /// The share of the variance that lies between the classes: the squared correlation ratio.
  float relevance = 0;
};

using FeatureStatistics = std::vector<FeatureStatistic>;

/// `byFeature` is Xᵀ. Recordings whose label is -1 are left out.
Job<FeatureStatistics> measureFeatures(const SparseMatrix& byFeature, std::span<const int> labels);

/// These take no notice of the labels, and suit data in which many patterns each tell a little. With `isLevelled` the
/// features of a block are about equally large where they occur; otherwise they keep their proportions.
std::vector<double> evenWeights(const FeatureStatistics& statistics, const FeatureBlocks& blocks,
                                std::span<const double> shares, bool isLevelled);

/// Only the features that vary most between the classes have weight. This suits data in which a few patterns tell all.
std::vector<double> relevanceWeights(const FeatureStatistics& statistics, const FeatureBlocks& blocks,
                                     std::span<const double> shares);

/// Keeps at most the `most` features that add most variance, and scales them up to make good what the rest added.
void dropSlightFeatures(std::vector<double>& weights, const FeatureStatistics& statistics, int most);

/// Scales the columns of X, and leaves out those of weight 0.
void applyWeights(SparseMatrix& features, std::span<const double> weights);

}  // namespace tempolearn
