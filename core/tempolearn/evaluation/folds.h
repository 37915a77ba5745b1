#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tempolearn/common/options.h"

namespace tempolearn {

/// A partition of recordings for cross-validation. No fold is empty.
struct Folds {
  int count = 0;
  /// For each recording, the fold that tests it.
  std::vector<int> foldOf;
  /// Whether groups were kept together.
  bool grouped = false;
  /// How many recordings repeat an earlier one, and how many of those are in another fold than it.
  int copies = 0, partedCopies = 0;

  /// Indices of recordings, ascending.
  std::vector<int> training(int fold) const;
  std::vector<int> test(int fold) const;
};

Option foldsOption(std::optional<int>& folds);
Option groupedOption(bool& grouped);

/// Spreads every class as evenly as it can over the folds. Labels count from 0.
///
/// `groups` is empty or has an entry for each recording, -1 for none. Where there are several groups each stays in one
/// fold, so there are at most as many folds as groups. Without a `count` there are 10 folds, or one for each recording
/// if that is fewer. Throws if there is only one class, or if `count` is more than the recordings.
///
/// `originals` is empty or comes from originalsOf(). A copy shares the fold of its original, unless that would leave a
/// single fold, or all the recordings of its class are the same: the class could then never be both learned and tested.
Folds makeFolds(std::span<const int> labels, std::span<const int> groups, std::optional<int> count, int seed,
                std::span<const int> originals = {});

/// For items in the order of time, whose neighbours are too alike to test on: cuts them into `count` × `blocksPerFold`
/// runs of nearly equal length, and deals those to the folds in turn. With too few items there are fewer folds.
Folds makeBlockFolds(int size, int count, int blocksPerFold = 1);

}  // namespace tempolearn
