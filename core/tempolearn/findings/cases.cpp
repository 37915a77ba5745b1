#include "tempolearn/findings/cases.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/order.h"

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

Cases::Cases(const Dataset& dataset) : caseOf(dataset.recordingCount(), -1), sizes(dataset.labels.size()) {
  const std::vector<bool> hasSeveral = groupsWithSeveralLabels(dataset);
  std::vector<double> blocks(dataset.recordingCount());
  std::ranges::transform(dataset.group, blocks.begin(),
                         [&](int group) { return group >= 0 && hasSeveral[group] ? group + 1 : 0; });
  std::vector<int> caseOfGroup(dataset.groups.size(), -1);
  for (const int recording : ascendingOrder(blocks)) {
    const int label = dataset.label[recording];
    const int group = dataset.group[recording];
    if (label < 0) continue;
    int& index = group < 0 || hasSeveral[group] ? caseOf[recording] : caseOfGroup[group];
    if (index < 0) {
      index = count();
      labels.push_back(label);
      recordings.push_back(0);
      usedLabels += sizes[label]++ == 0 ? 1 : 0;
      blockOf.push_back(static_cast<int>(blocks[recording]));
    }
    caseOf[recording] = index;
    ++recordings[index];
  }
  if (usedLabels < 2) {
    fail(ErrorCode::invalidData, "Telling labels apart needs at least two, and the data has ", usedLabels,
         ". Give the recordings labels, or name their column with option label.");
  }
}

std::vector<int> Cases::recordingsInOrder() const {
  return ascendingOrder(std::vector<double>(caseOf.begin(), caseOf.end()));
}

std::vector<int> Cases::shuffledLabels(Random& random) const {
  std::vector<int> shuffled = labels;
  for (int at = 1, first = 0; at < count(); ++at) {
    if (blockOf[at] == blockOf[first]) {
      std::swap(shuffled[at], shuffled[first + random.below(at - first + 1)]);
    } else {
      first = at;
    }
  }
  return shuffled;
}

double entropyOfSplit(double part, double size) {
  const auto information = [&](double count) { return count > 0 ? -count * std::log(count / size) : 0; };
  return information(part) + information(size - part);
}

}  // namespace tempolearn
