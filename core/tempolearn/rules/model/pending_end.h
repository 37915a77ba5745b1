// If an action always ended before the next point in training, the rules know nothing of the time while it lasts.
// A prediction then supposes each of the ends that it may have, and averages what the rules say.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/rules/model/stream.h"

namespace tempolearn::rules {

inline constexpr int kMostSupposedEnds = 10;

struct PendingEnd {
  /// An index into the vocabulary's names.
  int action = 0;
  /// Equally likely, in rising order.
  std::vector<double> durations;
  TEMPOLEARN_FIELDS(action, durations)
};

/// Throws unless they are safe to use.
void checkPendingEnds(std::span<const PendingEnd> ends, std::size_t names);

/// The point after each supposed end of its latest interval; none unless that is open and its action is listed.
std::vector<Point> afterPendingEnd(std::span<const PendingEnd> ends, const Stream& stream, const Point& point);

}  // namespace tempolearn::rules
