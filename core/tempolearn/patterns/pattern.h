#pragma once

#include <span>
#include <vector>

#include "tempolearn/common/reflection.h"
#include "tempolearn/data/allen.h"

namespace tempolearn {

inline constexpr int kLargestPattern = 100;

/// A pattern's codes: each action, followed by the relations of the earlier actions to it. That is
/// a0, a1 r01, a2 r02 r12, ..., so the first actions of a pattern are a prefix of its codes.
struct PatternCodes {
  std::span<const int> codes;

  static constexpr int lengthFor(int size) { return size * (size + 1) / 2; }

  /// The number of actions.
  int size() const;
  int action(int at) const { return codes[lengthFor(at)]; }
  Relation relation(int earlier, int later) const {
    return static_cast<Relation>(codes[lengthFor(later) + 1 + earlier]);
  }
  bool holds(int wantedAction) const;
  /// The codes of the pattern that is left when one action is taken out.
  void without(int dropped, std::vector<int>& rest) const;
};

/// The order of every list: by size, and then by codes.
bool operator<(PatternCodes first, PatternCodes second);

/// Distinct patterns in order. Pattern p has the codes from offsets[p] up to offsets[p + 1].
struct PatternList {
  std::vector<int> offsets = {0};
  std::vector<int> codes;
  TEMPOLEARN_FIELDS(offsets, codes)

  int count() const { return static_cast<int>(offsets.size()) - 1; }
  PatternCodes operator[](int index) const {
    return {{codes.data() + offsets[index], codes.data() + offsets[index + 1]}};
  }
  void add(PatternCodes pattern);
  /// The pattern's index, or -1.
  int find(PatternCodes pattern) const;

  /// Whether every offset, action and relation is in range and in order: in a list from a file they may not be.
  bool isValid(int actionCount) const;
};

PatternList unionOf(const PatternList& first, const PatternList& second);

}  // namespace tempolearn
