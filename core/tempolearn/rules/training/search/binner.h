#pragma once

#include <vector>

#include "tempolearn/rules/model/rule.h"
#include "tempolearn/rules/model/vocabulary.h"

namespace tempolearn::rules {

/// Sorts the values of one quantity into a few bins. Bin 0 is for what is missing, or is none of the categories.
struct Binner {
  bool isOrdinal = false;
  /// The value in each bin from 1 on, if each holds a single value that a test may name.
  std::vector<double> values;
  /// For an ordinal quantity: round numbers that part the bins. Bin b holds what is at most cuts[b − 1].
  std::vector<double> cuts;
  /// What never happened is longer ago than anything, so it goes in the last bin.
  bool isMissingHighest = false;

  int binCount() const { return static_cast<int>(isOrdinal ? cuts.size() + 2 : values.size() + 1); }
  int binOf(double value) const {
    if (value != value) return isMissingHighest ? binCount() - 1 : 0;
    const std::vector<double>& bounds = isOrdinal ? cuts : values;
    if (bounds.empty()) return isOrdinal;
    // A binary search without branches, which the values would keep mispredicting.
    std::size_t below = 0;
    for (std::size_t left = bounds.size(); left > 1; left -= left / 2) {
      below += bounds[below + left / 2 - 1] < value ? left / 2 : 0;
    }
    if (isOrdinal) return static_cast<int>(below) + (bounds[below] < value) + 1;
    return bounds[below] == value ? static_cast<int>(below) + 1 : 0;
  }
};

/// Chooses the bins from a sample of what the leaf measures.
Binner binnerFor(const RuleNode& leaf, const RuleVocabulary& vocabulary, std::vector<double> sample);

}  // namespace tempolearn::rules
