#pragma once

#include <memory>

#include "tempolearn/common/job.h"
#include "tempolearn/data/dataset.h"
#include "tempolearn/numerics/sparse_matrix.h"
#include "tempolearn/patterns/feature_space.h"

namespace tempolearn {

class PatternTree;

/// Indexes a feature space once, so that single recordings are quick.
class FeatureExtractor {
 public:
  /// Checks the space.
  explicit FeatureExtractor(FeatureSpace space);

  const FeatureSpace& space() const { return space_; }

  /// Recordings × features, from 0 to 1. Pass the recordings whole: actions that the space does not know still count
  /// towards a recording's length and window.
  Job<SparseMatrix> extract(const Dataset& dataset) const;

 private:
  FeatureSpace space_;
  std::shared_ptr<const PatternTree> tree_;
  /// For each cell, its feature or -1.
  std::vector<int> featureOfCell_;
};

/// For a space that is used only once.
Job<SparseMatrix> extractFeatures(FeatureSpace space, const Dataset& dataset);

/// These distinct features, in the order given × recordings.
Job<SparseMatrix> extractColumns(const FeatureSpace& space, std::vector<int> features, const Dataset& dataset);

}  // namespace tempolearn
