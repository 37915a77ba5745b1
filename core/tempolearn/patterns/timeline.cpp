#include "tempolearn/patterns/timeline.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/common/options.h"
#include "tempolearn/common/order.h"

namespace tempolearn {
namespace {

struct Placed {
  double start, end;
  int action, source;

  auto identity() const { return std::tie(start, end, action); }
};

/// From the first start to the last end, or more if more was watched.
TimeSpan observedSpan(const Dataset& dataset, int recording) {
  TimeSpan span{kInfinity, -kInfinity};
  if (!std::isnan(dataset.observedStart[recording])) span.start = dataset.observedStart[recording];
  if (!std::isnan(dataset.observedEnd[recording])) span.end = dataset.observedEnd[recording];
  for (int at = dataset.offsets[recording]; at < dataset.offsets[recording + 1]; ++at) {
    span = {std::min(span.start, dataset.start[at]), std::max(span.end, dataset.end[at])};
  }
  if (span.start > span.end) return {};
  if (span.end - span.start > 1e290) {
    fail(ErrorCode::invalidData, "A recording runs from ", span.start, " to ", span.end,
         ", which is too long to compute with. Use a larger unit of time.");
  }
  return span;
}

Clock clockOf(const Dataset& dataset, int recording) {
  const TimeSpan observed = observedSpan(dataset, recording);
  const double largest = std::max(std::abs(observed.start), std::abs(observed.end));
  double scale = 1;
  bool isDecimal = true;
  const auto fit = [&](double time) {
    while (isDecimal && std::rint(time * scale) / scale != time) {
      scale *= 10;
      isDecimal = scale <= 1e9 && largest * scale < 0x1p52;
    }
  };
  fit(observed.start);
  fit(observed.end);
  for (int at = dataset.offsets[recording]; at < dataset.offsets[recording + 1]; ++at) {
    fit(dataset.start[at]);
    fit(dataset.end[at]);
  }
  Clock clock = isDecimal && largest < 0x1p52 ? Clock{scale, std::rint(observed.start * scale)} : Clock{};
  clock.observed = {clock.ticksAt(observed.start), clock.ticksAt(observed.end)};
  return clock;
}

/// Each time moves to the earliest of its cluster, and a cluster ends `tolerance` after that, so none moves further.
void moveTogether(std::vector<Placed>& intervals, double tolerance) {
  std::vector<double> times;
  for (const Placed& interval : intervals) times.insert(times.end(), {interval.start, interval.end});
  sortNumbers(times);
  std::vector<double> anchors;
  for (const double time : times) {
    if (anchors.empty() || time - anchors.back() > tolerance) anchors.push_back(time);
  }
  const auto anchorOf = [&](double time) { return *(std::ranges::upper_bound(anchors, time) - 1); };
  for (Placed& interval : intervals) {
    interval.start = anchorOf(interval.start);
    interval.end = anchorOf(interval.end);
  }
  const auto place = [](const Placed& each) { return std::tie(each.start, each.end, each.action, each.source); };
  std::ranges::sort(intervals, {}, place);
}

}  // namespace

double Clock::ticksAt(double time) const {
  return (ticksPerUnit == 1 ? time : std::rint(time * ticksPerUnit)) - origin;
}

double Clock::rounding(double duration) const {
  const double largest = std::max(std::abs(observed.start), std::abs(observed.end));
  return 4 * std::numeric_limits<double>::epsilon() * (largest + duration);
}

ActionMap ActionMap::byName(const Dataset& dataset, std::span<const std::string> known) {
  ActionMap map{{}, static_cast<int>(known.size())};
  for (const std::string& name : dataset.actions) map.numbers.push_back(indexIn(known, name));
  return map;
}

Timeline buildTimeline(const Dataset& dataset, int first, int last, const ActionMap& actions, double tolerance) {
  Timeline timeline{actions.count};
  std::vector<Placed> intervals;
  for (int recording = first; recording < last; ++recording) {
    Clock clock = clockOf(dataset, recording);
    intervals.clear();
    for (int at = dataset.offsets[recording]; at < dataset.offsets[recording + 1]; ++at) {
      intervals.push_back({clock.ticksAt(dataset.start[at]), clock.ticksAt(dataset.end[at]), dataset.action[at], at});
    }
    if (tolerance > 0 && !intervals.empty()) {
      const double ticks = tolerance * clock.ticksPerUnit;
      moveTogether(intervals, ticks + clock.rounding(ticks));
      if (std::isnan(dataset.observedEnd[recording]))
        clock.observed.end = std::ranges::max(intervals, {}, &Placed::end).end;
    }
    intervals.erase(std::ranges::unique(intervals, {}, &Placed::identity).begin(), intervals.end());

    for (const Placed& interval : intervals) {
      clock.meanLength += interval.end - interval.start;
      if (actions.numbers[interval.action] < 0) continue;
      timeline.ticks.push_back({interval.start, interval.end});
      timeline.action.push_back(actions.numbers[interval.action]);
      timeline.recording.push_back(recording - first);
      timeline.source.push_back(interval.source);
    }
    if (!intervals.empty()) clock.meanLength /= static_cast<double>(intervals.size());
    timeline.clocks.push_back(clock);
    timeline.offsets.push_back(static_cast<int>(timeline.ticks.size()));
  }
  return timeline;
}

double typicalInstantGap(const Dataset& dataset) {
  std::vector<double> gaps;
  for (int recording = 0; recording < dataset.recordingCount(); ++recording) {
    const Clock clock = clockOf(dataset, recording);
    double previous = kInfinity;
    for (int at = dataset.offsets[recording]; at < dataset.offsets[recording + 1]; ++at) {
      if (dataset.start[at] != dataset.end[at]) continue;
      const double tick = clock.ticksAt(dataset.start[at]);
      if (tick > previous) gaps.push_back((tick - previous) / clock.ticksPerUnit);
      previous = tick;
    }
  }
  return medianOr(1, std::move(gaps));
}

double medianOr(double fallback, std::vector<double> values) {
  sortNumbers(values);
  return values.empty() ? fallback : values[values.size() / 2];
}

}  // namespace tempolearn
