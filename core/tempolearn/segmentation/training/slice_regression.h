// Multinomial logistic regression over labelled slices:
//
//   minimise  Σ over rows of rowWeight × classWeight × −log p(label | features)
//             + ½ ridge Σ over features of ‖W‖² / priorScale²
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
  std::vector<double> rowWeights;
};

struct SliceRegression {
  std::span<const LabelledTable> tables;
  /// For each feature, how large its weights are expected to be.
  std::span<const double> priorScales;
  /// For each label.
  std::span<const double> classWeights;
  double ridge = 0;
};

/// Features × labels.
Job<Matrix> fitWeights(SliceRegression problem);

}  // namespace tempolearn::segmentation
