#pragma once

#include <vector>

#include "tempolearn/rules/model/vocabulary.h"

namespace tempolearn::rules {

/// Sorts the values of a quantity into bins, numbered from 1. Bin 0 holds missing values and unlisted categories.
struct Scale {
  bool isOrdinal = false;
  /// The value in each bin from 1 on. Empty where the bins of an ordinal scale hold ranges.
  std::vector<double> values;
  /// For an ordinal scale: the round number that parts each bin from the next. It belongs to the lower.
  std::vector<double> cuts;

  int binCount() const { return 1 + static_cast<int>(isOrdinal ? cuts.size() + 1 : values.size()); }
  int binOf(double value) const;
};

/// Fits a scale with at most `mostRanges` ranges to a sample of what a leaf measures.
Scale scaleFor(const RuleNode& leaf, const RuleVocabulary& vocabulary, std::vector<double> sample, int mostRanges);

}  // namespace tempolearn::rules
