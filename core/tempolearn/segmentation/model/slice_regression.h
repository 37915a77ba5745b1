// Multinomial logistic regression over labelled slices:
//
//   minimise  Σ over slices of emphasis(label) × −log p(label | features)  +  ½ ridge Σ over features of ‖W‖² / spread²
#pragma once

#include <span>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/segmentation/model/span_table.h"

namespace tempolearn::segmentation {

inline constexpr int kUnlabelled = -1;

struct LabelledTable {
  SpanTable table;
  /// For each row.
  std::vector<int> labels;
};

struct SliceRegression {
  std::span<const LabelledTable> tables;
  /// For each feature, how large its weights are expected to be.
  std::span<const double> spreads;
  /// For each label.
  std::span<const double> emphasis;
  double ridge = 0;
};

/// Turns scores to probabilities in place, and returns the logarithm of the sum of their exponentials.
double softmax(std::span<double> scores);

/// Features × labels.
Job<Matrix> fitWeights(SliceRegression problem);

}  // namespace tempolearn::segmentation
