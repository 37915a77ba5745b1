#include "tempolearn/rules/model/pending_end.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/data/time.h"

namespace tempolearn::rules {

void checkPendingEnds(std::span<const PendingEnd> ends, std::size_t names) {
  const auto isDuration = [](double duration) { return duration >= 0 && duration < kInfinity; };
  int earlier = kNone;
  for (const auto& [action, durations] : ends) {
    requireModel(action > earlier && action < names && durations.size() <= kMostSupposedEnds &&
                     std::ranges::all_of(durations, isDuration),
                 "its pending ends are not well formed");
    earlier = action;
  }
}

std::vector<Point> afterPendingEnd(std::span<const PendingEnd> ends, const Stream& stream, const Point& point) {
  const int latest = point.known - 1;
  if (!point.hasHistory() || stream.knownEnd(latest, point) < kInfinity) return {};
  const int action = static_cast<int>(stream.value(latest, 0));
  const auto listed = std::ranges::lower_bound(ends, action, {}, &PendingEnd::action);
  if (listed == ends.end() || listed->action != action) return {};
  std::vector<Point> points;
  for (const double duration : listed->durations) {
    Point& supposed = points.emplace_back(point);
    supposed.now = std::max(point.now, snapTime(stream.start(latest) + duration));
    supposed.ending = latest;
  }
  return points;
}

}  // namespace tempolearn::rules
