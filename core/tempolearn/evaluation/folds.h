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
Folds makeFolds(std::span<const int> labels, std::span<const int> groups, std::optional<int> count, int seed);

}  // namespace tempolearn
