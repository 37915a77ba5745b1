#pragma once

#include <algorithm>
#include <span>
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

}  // namespace tempolearn::rules
