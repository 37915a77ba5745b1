#pragma once

#include <span>
#include <vector>

#include "tempolearn/evaluation/folds.h"
#include "tempolearn/evaluation/significance.h"

namespace tempolearn {

/// A ratio with nothing to divide by is 0.
struct ClassScore {
  /// Recordings that truly have this class.
  int count = 0;
  double precision = 0, recall = 0, f1 = 0;
  TEMPOLEARN_FIELDS(count, precision, recall, f1)
};

struct ClassificationScores {
  double accuracy = 0;
  /// Wilson's 95% interval for the accuracy.
  ConfidenceInterval interval;
  /// Means of recall and F1 over the classes that have recordings.
  double balancedAccuracy = 0, macroF1 = 0;
  std::vector<ClassScore> classes;
  /// confusion[true class][predicted class]
  std::vector<std::vector<int>> confusion;
  TEMPOLEARN_FIELDS(accuracy, interval, balancedAccuracy, macroF1, classes, confusion)
};

ClassificationScores scoreClassification(std::span<const int> truth, std::span<const int> predicted, int classCount);
ClassificationScores scoreConfusion(std::vector<std::vector<int>> confusion);

/// `predicted` holds, for each recording, the answer of the fold that tested it.
std::vector<double> accuracyByFold(std::span<const int> truth, std::span<const int> predicted, const Folds& folds);

}  // namespace tempolearn
