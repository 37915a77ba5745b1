// The choice of features, scaling and ridge. It starts from a setting that suits most data, and tries one change at a
// time.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/recognition/training/ridge_validation.h"
#include "tempolearn/recognition/training/scaling.h"
#include "tempolearn/recognition/training/verdict.h"

namespace tempolearn {

struct SearchSpace {
  const FeatureBlocks& blocks;
  /// The search starts from the first.
  std::span<const double> ridges;
  bool choosesSize = true;
};

struct SearchResult {
  /// Of the total variance, for each block.
  std::vector<double> shares;
  /// The share of the variance that is scaled by relevance; the rest is scaled evenly.
  double focus = 0;
  bool isLevelled = true;
  RidgeTrial trial;
  Verdict verdict;
  /// Of the scaled features, if it is at hand.
  Matrix gram;
};

/// `byFeature` is Xᵀ for the validation's recordings, and `statistics` is of the same features.
Job<SearchResult> searchSettings(const SparseMatrix& byFeature, const FeatureStatistics& statistics,
                                 const RidgeValidation& validation, SearchSpace space);

}  // namespace tempolearn
