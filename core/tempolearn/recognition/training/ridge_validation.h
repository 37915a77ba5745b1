// Ridge regression stands in for aMTL during validation. It is aMTL with Ω ∝ I and no θ, and needs only a Gram matrix
// and one Cholesky factor.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/recognition/training/training_set.h"

namespace tempolearn {

/// One candidate, scored on held-out recordings.
struct RidgeTrial {
  /// Of the system (XXᵀ + ridge × I) A = Y, so twice the penalty on ‖W‖².
  double ridge = 0;
  /// Recordings × classes.
  Matrix scores;
  /// The mean over the folds of ‖W‖².
  double squaredWeights = 0;
};

class RidgeValidation {
 public:
  RidgeValidation(const Dataset& recordings, InnerFolds folds, bool hasIntercepts);

  const std::vector<int>& labels() const { return labels_; }
  const InnerFolds& folds() const { return folds_; }
  std::vector<RidgeTrial> startTrials(std::span<const double> ridges) const;

  /// Fits each trial without one fold, and fills in that fold's scores. `gram` is of all the recordings.
  Job<> test(const Matrix& gram, int fold, std::span<RidgeTrial> trials) const;
  /// The same for every fold.
  Job<> testAll(const Matrix& gram, std::span<RidgeTrial> trials) const;

 private:
  std::vector<int> labels_;
  int classes_;
  InnerFolds folds_;
  bool hasIntercepts_;
};

}  // namespace tempolearn
