#include "tempolearn/recognition/model/recordings.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"

namespace tempolearn {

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
  Dataset result = dataset;
  result.actions = actions;
  result.attributes.clear();
  int kept = 0;
  for (int recording = 0; recording < dataset.recordingCount(); ++recording) {
    for (int at = dataset.offsets[recording]; at < dataset.offsets[recording + 1]; ++at) {
      if (actionOf[dataset.action[at]] < 0) continue;
      result.recording[kept] = recording;
      result.action[kept] = actionOf[dataset.action[at]];
      result.start[kept] = dataset.start[at];
      result.end[kept] = dataset.end[at];
      result.row[kept++] = dataset.row[at];
    }
    result.offsets[recording + 1] = kept;
  }
  for (std::vector<int>* column : {&result.recording, &result.action, &result.row}) column->resize(kept);
  for (std::vector<double>* column : {&result.start, &result.end}) column->resize(kept);
  return result;
}

TimeSpan extentOf(const Dataset& dataset, int recording) {
  const int first = dataset.offsets[recording], end = dataset.offsets[recording + 1];
  if (first == end) return {};
  return {dataset.start[first], *std::max_element(dataset.end.begin() + first, dataset.end.begin() + end)};
}

RecordingCollector::RecordingCollector(const Dataset& names) : table_(selectRecordings(names, {})) {}

void RecordingCollector::add(const Dataset& dataset, int recording, TimeSpan span) {
  for (int at = dataset.offsets[recording]; at < dataset.offsets[recording + 1]; ++at) {
    const double start = std::max(dataset.start[at], span.start), end = std::min(dataset.end[at], span.end);
    // An interval that only touches the span would become an instant.
    if (end < start || (end == start && dataset.end[at] > dataset.start[at])) continue;
    table_.recording.push_back(table_.recordingCount());
    table_.action.push_back(dataset.action[at]);
    table_.start.push_back(start);
    table_.end.push_back(end);
    for (int index = 0; index < table_.attributes.size(); ++index) {
      table_.attributes[index].values.push_back(dataset.attributes[index].values[at]);
    }
  }
  table_.recordings.emplace_back();
  table_.label.push_back(dataset.label[recording]);
  table_.group.push_back(dataset.group[recording]);
  // NaN, for a span that is not known, stays NaN.
  table_.observedStart.push_back(std::max(dataset.observedStart[recording], span.start));
  table_.observedEnd.push_back(std::min(dataset.observedEnd[recording], span.end));
}

Dataset RecordingCollector::finish() && {
  return buildDataset(std::move(table_));
}

}  // namespace tempolearn
