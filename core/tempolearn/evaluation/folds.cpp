#include "tempolearn/evaluation/folds.h"

#include <algorithm>
#include <cstdint>

#include "tempolearn/common/error.h"
#include "tempolearn/common/order.h"
#include "tempolearn/common/random.h"
#include "tempolearn/numerics/matrix.h"

namespace tempolearn {
namespace {

constexpr int kUsualFoldCount = 10;

using Members = std::vector<std::vector<int>>;

/// The recordings that have each key. Keys that none has are left out, and a key of -1 is shared with no other.
Members membersByKey(std::span<const int> keys) {
  Members members(keys.empty() ? 0 : std::ranges::max(keys) + 1);
  for (int at = 0; at < keys.size(); ++at) {
    (keys[at] < 0 ? members.emplace_back() : members[keys[at]]).push_back(at);
  }
  std::erase_if(members, [](const std::vector<int>& recordings) { return recordings.empty(); });
  return members;
}

/// The units, with those merged that hold copies of one recording.
Members joinCopies(const Members& units, const Members& classes, std::span<const int> originals) {
  std::vector<int> parent(originals.size());
  for (const std::vector<int>& unit : units) {
    for (const int recording : unit) parent[recording] = unit[0];
  }
  const auto rootOf = [&](int recording) {
    while (parent[recording] != recording) recording = parent[recording] = parent[parent[recording]];
    return recording;
  };
  for (const std::vector<int>& members : classes) {
    if (std::ranges::all_of(members, [&](int at) { return originals[at] == originals[members[0]]; })) continue;
    for (const int recording : members) {
      const int root = rootOf(originals[recording]);
      parent[rootOf(recording)] = root;
    }
  }
  for (int recording = 0; recording < parent.size(); ++recording) parent[recording] = rootOf(recording);
  return membersByKey(parent);
}

/// Each class continues where the last one stopped, which keeps the folds' sizes level too.
void dealClasses(Members& classes, Random& random, Folds& folds) {
  int dealt = 0;
  for (std::vector<int>& recordings : classes) {
    random.shuffle(recordings);
    for (const int recording : recordings) folds.foldOf[recording] = dealt++ % folds.count;
  }
}

/// Largest group first, each to the fold that so far holds the smallest share of the group's classes.
void placeGroups(Members& groups, const Members& classes, Random& random, Folds& folds) {
  std::vector<int> classOf(folds.foldOf.size());
  for (int label = 0; label < classes.size(); ++label) {
    for (const int recording : classes[label]) classOf[recording] = label;
  }
  random.shuffle(groups);
  std::vector<double> groupSizes;
  for (const std::vector<int>& group : groups) groupSizes.push_back(static_cast<double>(group.size()));

  Matrix share = Matrix::zeros(folds.count, classes.size());
  std::vector<int> sizes(folds.count);
  for (const int index : largestFirst(groupSizes)) {
    const auto crowding = [&](int fold) {
      double sum = 0;
      for (const int recording : groups[index]) sum += share(fold, classOf[recording]);
      return std::pair(sum, sizes[fold]);
    };
    int best = 0;
    for (int fold = 1; fold < folds.count; ++fold) {
      if (crowding(fold) < crowding(best)) best = fold;
    }
    for (const int recording : groups[index]) {
      folds.foldOf[recording] = best;
      share(best, classOf[recording]) += 1.0 / classes[classOf[recording]].size();
      ++sizes[best];
    }
  }
}

std::vector<int> recordingsOfFold(const Folds& folds, int fold, bool inside) {
  std::vector<int> recordings;
  for (int at = 0; at < folds.foldOf.size(); ++at) {
    if ((folds.foldOf[at] == fold) == inside) recordings.push_back(at);
  }
  return recordings;
}

}  // namespace

std::vector<int> Folds::training(int fold) const {
  return recordingsOfFold(*this, fold, false);
}

std::vector<int> Folds::test(int fold) const {
  return recordingsOfFold(*this, fold, true);
}

Option foldsOption(std::optional<int>& folds) {
  return {"folds", &folds,
          "Folds of the cross-validation: 10 unless there are fewer recordings, and at most one a group.",
          Range::atLeast(2)};
}

Option groupedOption(bool& grouped) {
  return {"grouped", &grouped, "Whether the recordings of a group, such as one person, share a fold."};
}

Folds makeFolds(std::span<const int> labels, std::span<const int> groups, std::optional<int> count, int seed,
                std::span<const int> originals) {
  checkRanges({foldsOption(count)});
  const int size = labels.size();
  if (std::ranges::any_of(labels, [](int label) { return label < 0; })) {
    fail(ErrorCode::invalidData, "Cross-validation needs a label on every recording.");
  }
  Members classes = membersByKey(labels);
  if (classes.size() < 2) {
    fail(ErrorCode::invalidData, "Cross-validation needs at least two classes, but the label column has ",
         classes.size(), ". Add recordings with another label.");
  }
  if (count > size) {
    fail(ErrorCode::invalidOption, "Option folds is ", *count, ", but there are only ", size,
         " recordings. Set folds to ", size, " or fewer.");
  }

  Members units = membersByKey(groups);
  Folds folds{.foldOf = std::vector<int>(size), .grouped = units.size() > 1 && units.size() < size};
  if (!folds.grouped) units = membersByKey(std::vector<int>(size, -1));
  if (!originals.empty()) {
    Members joined = joinCopies(units, classes, originals);
    if (joined.size() > 1 && joined.size() < units.size()) units = std::move(joined);
  }
  folds.count = std::min<int>(count.value_or(kUsualFoldCount), units.size());
  Random random(seed);
  if (units.size() < size) {
    placeGroups(units, classes, random, folds);
  } else {
    dealClasses(classes, random, folds);
  }
  for (int recording = 0; recording < originals.size(); ++recording) {
    folds.copies += originals[recording] != recording;
    folds.partedCopies += folds.foldOf[originals[recording]] != folds.foldOf[recording];
  }
  return folds;
}

Folds makeBlockFolds(int size, int count, int blocksPerFold) {
  Folds folds{.count = std::min(size, count), .foldOf = std::vector<int>(size)};
  const std::int64_t blocks = std::min(size, count * blocksPerFold);
  for (int at = 0; at < size; ++at) folds.foldOf[at] = static_cast<int>(at * blocks / size % folds.count);
  return folds;
}

}  // namespace tempolearn
