#include "tempolearn/recognition/training/splits.h"

#include <algorithm>

#include "tempolearn/common/lists.h"
#include "tempolearn/evaluation/folds.h"

namespace tempolearn {

Labelling Labelling::select(std::span<const int> recordings) const {
  Labelling part{classes};
  for (const int recording : recordings) {
    const int original = indexIn(recordings, originals[recording]);
    part.originals.push_back(original < 0 ? part.size() : original);
    part.labels.push_back(labels[recording]);
    part.groups.push_back(groups[recording]);
  }
  return part;
}

std::vector<int> Labelling::sample(int most, int seed) const {
  if (size() <= most) return indicesBelow(size());
  std::vector<int> members = makeFolds(labels, {}, (size() - 1) / most + 1, seed, originals).test(0);
  const int other =
      std::ranges::find_if(labels, [&](int label) { return label != labels[members[0]]; }) - labels.begin();
  if (indexIn(members, other) < 0) members.insert(std::ranges::upper_bound(members, other), other);
  return members;
}

std::vector<Split> makeSplits(const Labelling& labelling, int count, int enough, int seed) {
  constexpr int kNone = -1, kSeveral = -2;
  const std::vector<int>& labels = labelling.labels;
  Folds folds;
  std::vector<int> foldOfClass;
  for (const std::span<const int> groups : {std::span<const int>(labelling.groups), std::span<const int>()}) {
    folds = makeFolds(labels, groups, std::min(count, labelling.size()), seed, labelling.originals);
    foldOfClass.assign(labelling.classes, kNone);
    for (int at = 0; at < labels.size(); ++at) {
      int& fold = foldOfClass[labels[at]];
      fold = fold == kNone || fold == folds.foldOf[at] ? folds.foldOf[at] : kSeveral;
    }
    const auto testable = std::ranges::count_if(labels, [&](int label) { return foldOfClass[label] == kSeveral; });
    if (2 * testable >= labels.size()) break;
  }
  std::vector<Split> splits;
  for (int fold = 0, tested = 0; fold < folds.count && tested < enough; ++fold) {
    Split split;
    for (int at = 0; at < labels.size(); ++at) {
      (folds.foldOf[at] == fold && foldOfClass[labels[at]] == kSeveral ? split.tested : split.fitted).push_back(at);
    }
    tested += split.tested.size();
    if (!split.tested.empty()) splits.push_back(std::move(split));
  }
  return splits;
}

}  // namespace tempolearn
