#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tempolearn/recognition/training/classifier_fitting.h"

namespace tempolearn {

/// Validation for many recordings: aMTL itself is fitted to most of them, and scores the rest.
class Holdout {
 public:
  /// The examples must outlive this.
  Holdout(const ClassifierInput& examples, int seed);

  /// Each recording's label, or -1 if it is held out.
  std::vector<int> knownLabels() const;
  /// Those of the held-out recordings.
  std::span<const int> testedLabels() const { return tested_.recordings.label; }

  /// Scales the features by the roots of these weights. Call it once, before `score`.
  void prepare(std::span<const double> weights, bool hasIntercepts);
  /// Held-out recordings × classes. Each fit starts from the last.
  Job<Matrix> score(MultiTaskOptions penalties);

 private:
  const ClassifierInput& examples_;
  std::vector<int> fitted_;
  ClassifierInput tested_;
  std::optional<MultiTaskSolver> solver_;
};

}  // namespace tempolearn
