#include "tempolearn/rules/model/alert_moments.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/lists.h"
#include "tempolearn/common/order.h"
#include "tempolearn/rules/model/alert_model.h"

namespace tempolearn::rules {

int Moment::kindAmong(const std::vector<std::string>& actions) const {
  return changeKind(indexIn(actions, *action), isStart);
}

std::vector<Moment> momentsOf(const Dataset& dataset, int recording, std::span<const LiveInterval> strayEnds) {
  std::vector<Moment> changes, moments;
  std::vector<double> times;
  const auto add = [&](double time, const std::string& action, bool isStart) {
    changes.push_back({time, &action, isStart});
    times.push_back(time);
  };
  for (int at = dataset.offsets[recording]; at < dataset.offsets[recording + 1]; ++at) {
    const std::string& action = dataset.actions[dataset.action[at]];
    add(dataset.start[at], action, true);
    if (dataset.end[at] > dataset.start[at] && dataset.end[at] < kUnended) add(dataset.end[at], action, false);
  }
  for (const LiveInterval& end : strayEnds) add(end.start, end.action, false);
  for (const int at : ascendingOrder(times)) {
    const Moment& change = changes[at];
    if (moments.empty() || moments.back().time < change.time) {
      moments.push_back(change);
    } else if (change.isStart == moments.back().isStart ? *change.action > *moments.back().action : change.isStart) {
      moments.back() = change;
    }
  }
  return moments;
}

std::vector<double> watchedUntil(const Dataset& dataset) {
  std::vector<double> ends(dataset.recordingCount(), -kInfinity);
  double firstEnd = kInfinity, lastEnd = -kInfinity, lastBeginning = -kInfinity;
  for (int recording = 0; recording < ends.size(); ++recording) {
    const int first = dataset.offsets[recording], last = dataset.offsets[recording + 1];
    if (first == last) continue;
    for (int at = first; at < last; ++at) ends[recording] = std::max(ends[recording], dataset.end[at]);
    firstEnd = std::min(firstEnd, ends[recording]);
    lastEnd = std::max(lastEnd, ends[recording]);
    lastBeginning = std::max(lastBeginning, dataset.start[first]);
  }
  // Recordings that each count from their own beginning all overlap.
  const bool shareClock = dataset.dates || lastBeginning > firstEnd;
  for (int recording = 0; recording < ends.size(); ++recording) {
    const double observed = dataset.observedEnd[recording];
    ends[recording] = std::isnan(observed) && shareClock ? lastEnd : std::fmax(ends[recording], observed);
  }
  return ends;
}

}  // namespace tempolearn::rules
