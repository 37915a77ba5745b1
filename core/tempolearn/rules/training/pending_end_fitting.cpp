#include "tempolearn/rules/training/pending_end_fitting.h"

#include <algorithm>

#include "tempolearn/data/time.h"

namespace tempolearn::rules {
namespace {

/// A rarer action may have ended first by luck, and is left to the rules about any open interval.
constexpr std::size_t kFewestEnds = 5;

/// For each action, the durations of its intervals as they were known at the next point: infinite if still open.
std::vector<std::vector<double>> knownDurations(const Examples& examples) {
  const Stream& stream = *examples.stream;
  std::vector<std::vector<double>> durationsOf(stream.vocabulary().names.size());
  int interval = 0;
  for (const Point& point : examples.points) {
    for (interval = std::max(interval, point.first); interval < point.known; ++interval) {
      durationsOf[static_cast<int>(stream.value(interval, 0))].push_back(stream.knownEnd(interval, point) -
                                                                         stream.start(interval));
    }
  }
  return durationsOf;
}

}  // namespace

std::vector<PendingEnd> fitPendingEnds(const Examples& examples) {
  std::vector<std::vector<double>> durationsOf = knownDurations(examples);
  std::vector<PendingEnd> ends;
  for (int action = 0; action < durationsOf.size(); ++action) {
    std::vector<double>& durations = durationsOf[action];
    if (durations.size() < kFewestEnds) continue;
    if (const double longest = std::ranges::max(durations); longest == 0 || longest == kInfinity) continue;
    std::ranges::sort(durations);
    PendingEnd& end = ends.emplace_back(action);
    const std::size_t count = std::min<std::size_t>(durations.size(), kMostSupposedEnds);
    for (std::size_t part = 0; part < count; ++part) {
      end.durations.push_back(snapTime(durations[(2 * part + 1) * durations.size() / (2 * count)]));
    }
  }
  return ends;
}

}  // namespace tempolearn::rules
