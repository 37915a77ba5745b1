#include "tempolearn/findings/cases.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/common/error.h"

namespace tempolearn {
namespace {

std::vector<bool> groupsWithSeveralLabels(const Dataset& dataset) {
  std::vector<bool> hasSeveral(dataset.groups.size());
  std::vector<int> latestLabel(dataset.groups.size(), -1);
  for (int recording = 0; recording < dataset.recordingCount(); ++recording) {
    const int group = dataset.group[recording];
    if (group < 0 || dataset.label[recording] < 0) continue;
    const int earlier = std::exchange(latestLabel[group], dataset.label[recording]);
    if (earlier >= 0 && earlier != latestLabel[group]) hasSeveral[group] = true;
  }
  return hasSeveral;
}

}  // namespace

Cases::Cases(const Dataset& dataset)
    : caseOf(dataset.recordingCount(), -1), sizes(dataset.labels.size()), blocks(dataset.groups.size() + 1) {
  const std::vector<bool> hasSeveral = groupsWithSeveralLabels(dataset);
  std::vector<int> caseOfGroup(dataset.groups.size(), -1);
  for (int recording = 0; recording < dataset.recordingCount(); ++recording) {
    const int label = dataset.label[recording];
    const int group = dataset.group[recording];
    if (label < 0) continue;
    const bool isWithinGroup = group >= 0 && hasSeveral[group];
    int& index = group < 0 || isWithinGroup ? caseOf[recording] : caseOfGroup[group];
    if (index < 0) {
      index = count();
      labels.push_back(label);
      recordings.push_back(0);
      ++sizes[label];
      blocks[isWithinGroup ? group + 1 : 0].push_back(index);
    }
    caseOf[recording] = index;
    ++recordings[index];
  }
  const int used = static_cast<int>(sizes.size() - std::ranges::count(sizes, 0));
  if (used < 2) {
    fail(ErrorCode::invalidData, "Telling labels apart needs at least two, and the data has ", used,
         ". Give the recordings labels, or name their column with option label.");
  }
}

std::vector<int> Cases::shuffledLabels(Random& random) const {
  std::vector<int> shuffled = labels;
  for (const std::vector<int>& block : blocks) {
    for (int at = 1; at < block.size(); ++at) std::swap(shuffled[block[at]], shuffled[block[random.below(at + 1)]]);
  }
  return shuffled;
}

double entropyOfSplit(double part, double size) {
  const auto information = [&](double count) { return count > 0 ? -count * std::log(count / size) : 0; };
  return information(part) + information(size - part);
}

}  // namespace tempolearn
