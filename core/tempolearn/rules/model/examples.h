#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "tempolearn/rules/model/bits.h"
#include "tempolearn/rules/model/stream.h"

namespace tempolearn::rules {

/// Points of a stream, in its order, with what happened at each.
struct Examples {
  const Stream* stream = nullptr;
  std::vector<Point> points;
  std::vector<int> outcomes;

  int size() const { return static_cast<int>(points.size()); }
  /// As many points from `first` on as a matcher takes at once.
  std::span<const Point> block(int first) const {
    return std::span(points).subspan(first, std::min(kWordBits, size() - first));
  }
  void add(const Point& point, int outcome) {
    points.push_back(point);
    outcomes.push_back(outcome);
  }
  Examples subset(BitSpan chosen) const {
    Examples part{stream};
    forEachPoint(chosen, [&](int at) { part.add(points[at], outcomes[at]); });
    return part;
  }
};

/// With its count. Outcome 0 where there are no examples.
inline std::pair<int, int> commonestOutcome(const Examples& examples) {
  std::vector<int> counts(1);
  for (const int outcome : examples.outcomes) {
    if (outcome >= counts.size()) counts.resize(outcome + 1);
    ++counts[outcome];
  }
  const auto most = std::ranges::max_element(counts);
  return {static_cast<int>(most - counts.begin()), *most};
}

}  // namespace tempolearn::rules
