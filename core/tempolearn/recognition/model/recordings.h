// Data sets as the models need them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/data/dataset.h"
#include "tempolearn/patterns/view.h"

namespace tempolearn {

/// Throws, naming a recording or the only class, unless every recording has a label and there are two or more.
void requireLabels(const Dataset& dataset);

/// The names that the indices use, in their order. The indices are renumbered to match.
std::vector<std::string> keepUsedNames(const std::vector<std::string>& names, std::vector<int>& indices);

/// The same recordings, numbered by these sorted actions and without the intervals of any other.
Dataset withActions(const Dataset& dataset, const std::vector<std::string>& actions);

/// From the first start to the last end.
TimeSpan extentOf(const Dataset& dataset, int recording);

/// Gathers recordings, whole or in part, into a new data set. They keep the order in which they are added.
class RecordingCollector {
 public:
  /// All that is added must have this data set's lists of actions, labels, groups and attributes.
  explicit RecordingCollector(const Dataset& names);

  /// What a recording shows within a span of time. Intervals that reach outside it are cut.
  void add(const Dataset& dataset, int recording, TimeSpan span = {-kInfinity, kInfinity});
  /// The recordings have no names.
  Dataset finish() &&;

 private:
  IntervalTable table_;
};

}  // namespace tempolearn
