#pragma once

#include <optional>
#include <vector>

#include "tempolearn/recognition/training/scaling.h"
#include "tempolearn/recognition/training/training_set.h"
#include "tempolearn/recognition/training/verdict.h"

namespace tempolearn {

/// How aMTL is to be fitted to a training set.
struct Tuning {
  /// For each feature, the square of its scale. Those of weight 0 are left out.
  std::vector<double> weights;
  /// Before scaling.
  FeatureStatistics statistics;
  std::optional<double> focus;
  MultiTaskOptions penalties;
  Verdict verdict;
  /// Close to XXᵀ for the scaled features, or empty.
  Matrix gram;
};

/// Chooses penalties, pattern size, windows and scaling by validation within the training set, and
/// calibrates the probabilities there. Where the options turn tuning off, it only calibrates.
Job<Tuning> tune(const TrainingSet& set, const RecognizerOptions& options);

}  // namespace tempolearn
