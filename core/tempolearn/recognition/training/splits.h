// Validation within the training data.
#pragma once

#include <span>
#include <vector>

namespace tempolearn {

/// The labels of some recordings, and which of them must not be parted.
struct Labelling {
  int classes = 0;
  /// For each recording. A group is -1 for none. A copy names its original, and any other recording itself.
  std::vector<int> labels, groups, originals;

  int size() const { return static_cast<int>(labels.size()); }
  /// `recordings` is rising.
  Labelling select(std::span<const int> recordings) const;
  /// About `most` recordings, rising: a share of each class, and always two classes.
  std::vector<int> sample(int most, int seed) const;
};

struct Split {
  std::vector<int> fitted, tested;
};

/// Of `count` folds, as many as it takes to test `enough` recordings. Groups stay together, unless that leaves most
/// recordings without their class to learn from. A recording whose fold holds its whole class is not tested.
std::vector<Split> makeSplits(const Labelling& labelling, int count, int enough, int seed);

}  // namespace tempolearn
