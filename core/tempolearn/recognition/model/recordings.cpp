#include "tempolearn/recognition/model/recordings.h"

#include <algorithm>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/common/random.h"
#include "tempolearn/data/action_errors.h"

namespace tempolearn {
namespace {

constexpr int kFaultyCopies = 3;

/// The names of a data set, and nothing in it.
Dataset emptied(const Dataset& dataset) {
  Dataset empty = selectRecordings(dataset, {});
  empty.attributes.clear();
  return empty;
}

/// `actionOf` renumbers the actions, and drops the intervals of those that it sends to -1.
void appendRecordings(Dataset& whole, const Dataset& part, std::span<const int> actionOf) {
  for (int recording = 0; recording < part.recordingCount(); ++recording) {
    for (int at = part.offsets[recording]; at < part.offsets[recording + 1]; ++at) {
      if (actionOf[part.action[at]] < 0) continue;
      whole.recording.push_back(whole.recordingCount());
      whole.action.push_back(actionOf[part.action[at]]);
      whole.start.push_back(part.start[at]);
      whole.end.push_back(part.end[at]);
      whole.row.push_back(part.row[at]);
    }
    whole.offsets.push_back(whole.intervalCount());
    whole.recordings.push_back(part.recordings[recording]);
    whole.label.push_back(part.label[recording]);
    whole.group.push_back(part.group[recording]);
    whole.observedStart.push_back(part.observedStart[recording]);
    whole.observedEnd.push_back(part.observedEnd[recording]);
  }
}

}  // namespace

void requireLabels(const Dataset& dataset) {
  if (dataset.labels.empty()) {
    fail(ErrorCode::invalidData, "The data has no labels. Give each recording a label: the activity that it shows.");
  }
  const auto unlabelled = std::ranges::find(dataset.label, -1);
  if (unlabelled != dataset.label.end()) {
    fail(ErrorCode::invalidData, "Recording \"", dataset.recordings[unlabelled - dataset.label.begin()],
         "\" has no label. Give it one, or leave it out of the training data.");
  }
  if (dataset.labels.size() < 2) {
    fail(ErrorCode::invalidData, "There is only one class: every recording has the label \"", dataset.labels[0],
         "\". Add recordings with another label.");
  }
}

std::vector<std::string> keepUsedNames(const std::vector<std::string>& names, std::vector<int>& indices) {
  std::vector<int> placeOf(names.size(), -1);
  for (const int index : indices) placeOf[index] = 0;
  std::vector<std::string> used;
  for (int index = 0; index < names.size(); ++index) {
    if (placeOf[index] < 0) continue;
    placeOf[index] = used.size();
    used.push_back(names[index]);
  }
  for (int& index : indices) index = placeOf[index];
  return used;
}

Dataset withActions(const Dataset& dataset, const std::vector<std::string>& actions) {
  std::vector<int> actionOf;
  actionOf.reserve(dataset.actions.size());
  for (const std::string& name : dataset.actions) actionOf.push_back(indexIn(actions, name));
  Dataset result = emptied(dataset);
  result.actions = actions;
  appendRecordings(result, dataset, actionOf);
  return result;
}

Dataset withFaultyCopies(const Dataset& dataset, double errorRate, int seed) {
  const std::vector<int> sameActions = indicesBelow(dataset.actions.size());
  Dataset result = emptied(dataset);
  appendRecordings(result, dataset, sameActions);
  Random random(seed);
  const ActionErrors errors{errorRate / 3, errorRate / 3, errorRate / 3};
  for (int copy = 0; copy < kFaultyCopies; ++copy) {
    appendRecordings(result, withActionErrors(dataset, errors, random.below(1 << 30)), sameActions);
  }

  const int count = dataset.recordingCount();
  const bool hasOneGroup = std::ranges::count(dataset.group, dataset.group[0]) == count;
  const int firstNewGroup = result.groups.size();
  result.groups.insert(result.groups.end(), dataset.recordings.begin(), dataset.recordings.end());
  for (int recording = 0; recording < result.recordingCount(); ++recording) {
    if (hasOneGroup || result.group[recording] < 0) result.group[recording] = firstNewGroup + recording % count;
  }
  return result;
}

}  // namespace tempolearn
