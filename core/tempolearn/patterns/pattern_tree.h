#pragma once

#include <span>
#include <vector>

#include "tempolearn/patterns/pattern.h"

namespace tempolearn {

/// Any list of patterns, laid out as the walker meets them: with the patterns that each is joined from, which need not
/// be in the list. Node 0 is the empty pattern, and the children of a node are one family.
class PatternTree {
 public:
  explicit PatternTree(const PatternList& patterns);

  /// For each child of the node.
  std::span<const int> keys(int node) const { return ofChildren(keys_, node); }
  std::span<const int> nodes(int node) const { return ofChildren(nodes_, node); }
  /// Its index in the list, or -1.
  std::span<const int> patterns(int node) const { return ofChildren(patterns_, node); }

  bool hasGrandchildren(int node) const { return hasGrandchildren_[node]; }

 private:
  std::span<const int> ofChildren(const std::vector<int>& values, int node) const {
    return {values.data() + offsets_[node], values.data() + offsets_[node + 1]};
  }

  std::vector<int> offsets_, keys_, nodes_, patterns_;
  std::vector<std::uint8_t> hasGrandchildren_;
};

}  // namespace tempolearn
