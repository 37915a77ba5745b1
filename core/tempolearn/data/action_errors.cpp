#include "tempolearn/data/action_errors.h"

#include <cmath>

#include "tempolearn/common/random.h"

namespace tempolearn {
namespace {

std::vector<int> actionsThatOccur(const Dataset& dataset) {
  std::vector<int> counts(dataset.actions.size());
  for (const int action : dataset.action) ++counts[action];
  std::vector<int> actions;
  for (int action = 0; action < counts.size(); ++action) {
    if (counts[action] > 0) actions.push_back(action);
  }
  return actions;
}

/// Uniform over all but the given action: the last one stands in for it.
int anotherAction(const std::vector<int>& actions, int action, Random& random) {
  const int drawn = actions[random.below(actions.size() - 1)];
  return drawn == action ? actions.back() : drawn;
}

double largestShift(const Dataset& dataset, int recording) {
  const int first = dataset.offsets[recording];
  const int count = dataset.offsets[recording + 1] - first;
  double length = 0;
  for (int at = first; at < first + count; ++at) length += dataset.end[at] - dataset.start[at];
  if (length > 0) return length / count;
  return count > 1 ? (dataset.start[first + count - 1] - dataset.start[first]) / (count - 1) : 0;
}

/// fmax and fmin pass over the NaN of a recording that has no observed span.
double keepObserved(const Dataset& dataset, int interval, double shift) {
  const int recording = dataset.recording[interval];
  shift = std::fmax(shift, dataset.observedStart[recording] - dataset.start[interval]);
  return std::fmin(shift, dataset.observedEnd[recording] - dataset.end[interval]);
}

}  // namespace

Dataset withActionErrors(const Dataset& dataset, const ActionErrors& errors, int seed) {
  const std::vector<int> actions = actionsThatOccur(dataset);
  IntervalTable table = selectRecordings(dataset, {});
  // Equal names keep their order when the table is sorted.
  table.recordings.resize(dataset.recordingCount());
  table.label = dataset.label;
  table.group = dataset.group;
  table.observedStart = dataset.observedStart;
  table.observedEnd = dataset.observedEnd;

  std::vector<int> sourceRows;
  for (int recording = 0; recording < dataset.recordingCount(); ++recording) {
    const double reach = largestShift(dataset, recording);
    for (int at = dataset.offsets[recording]; at < dataset.offsets[recording + 1]; ++at) {
      Random random(seed, at);
      if (random.chance(errors.dropped)) continue;
      const bool mislabelled = random.chance(errors.mislabelled);
      const int wrongAction = anotherAction(actions, dataset.action[at], random);
      const double shift = random.chance(errors.shifted) ? keepObserved(dataset, at, random.uniform(-reach, reach)) : 0;
      table.recording.push_back(recording);
      table.action.push_back(mislabelled ? wrongAction : dataset.action[at]);
      table.start.push_back(dataset.start[at] + shift);
      table.end.push_back(dataset.end[at] + shift);
      for (int column = 0; column < table.attributes.size(); ++column) {
        table.attributes[column].values.push_back(dataset.attributes[column].values[at]);
      }
      sourceRows.push_back(dataset.row[at]);
    }
  }

  Dataset result = buildDataset(std::move(table));
  result.recordings = dataset.recordings;
  for (int& row : result.row) row = sourceRows[row];
  return result;
}

}  // namespace tempolearn
