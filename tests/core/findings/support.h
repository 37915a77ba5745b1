#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "tempolearn/common/random.h"
#include "tempolearn/data/dataset.h"

namespace tempolearn::findings_test {

/// Gathers simulated rows. Recordings and actions are numbered from 0 to 99.
class Rows {
 public:
  void add(int recording, int action, double start, double end) {
    table_.recording.push_back(recording);
    table_.action.push_back(action);
    table_.start.push_back(start);
    table_.end.push_back(end);
  }

  /// An action that starts and stops at random, on whole seconds.
  void addStream(Random& random, int recording, int action, double from, double to, double pause = 20) {
    const auto wait = [&] { return std::ceil(-pause * std::log(1 - random.uniform())); };
    for (double start = from + wait(); start < to;) {
      const double end = start + random.between(1, 3);
      add(recording, action, start, end);
      start = end + wait();
    }
  }

  /// The first `actions` one at a time, with no pause and no repeat.
  void addSequence(Random& random, int recording, int actions, int count) {
    for (int place = 0, action = 0, start = 0; place < count; ++place) {
      action = (action + random.between(1, actions - 1)) % actions;
      const int end = start + random.between(2, 9);
      add(recording, action, std::exchange(start, end), end);
    }
  }

  /// For each recording: its label, 0 or 1, and its group.
  Dataset build(const std::vector<int>& labels = {}, const std::vector<int>& groups = {}) const {
    IntervalTable table = table_;
    table.recordings = namesFor(table.recording);
    table.actions = namesFor(table.action);
    table.labels = namesFor(table.label = labels);
    table.groups = namesFor(table.group = groups);
    return buildDataset(std::move(table));
  }

 private:
  static std::vector<std::string> namesFor(const std::vector<int>& numbers) {
    std::vector<std::string> names(numbers.empty() ? 0 : std::ranges::max(numbers) + 1);
    for (std::size_t at = 0; at < names.size(); ++at) names[at] = std::to_string(100 + at);
    return names;
  }

  IntervalTable table_;
};

}  // namespace tempolearn::findings_test
