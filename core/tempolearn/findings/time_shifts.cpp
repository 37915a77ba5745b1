#include "tempolearn/findings/time_shifts.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/common/order.h"

namespace tempolearn {
namespace {

/// Into how many steps the coarsest grid that holds all the times cuts the recording. Times such as frames of 1/30 s
/// lie on it only up to rounding, and times on no grid get a very fine one.
double gridSteps(std::span<const TimeSpan> ticks, TimeSpan observed) {
  const auto isWhole = [](TimeSpan span) {
    return span.start == std::rint(span.start) && span.end == std::rint(span.end);
  };
  const double length = observed.end - observed.start;
  if (length == 0) return 1;
  const double noise = isWhole(observed) && std::ranges::all_of(ticks, isWhole) ? 0 : length * 1e-10;
  double steps = 1;
  // Euclid's algorithm, which magnifies the noise.
  const auto fit = [&](double time) {
    double step = length / steps;
    for (double rest = std::abs(std::remainder(time - observed.start, step)); rest > noise * 1e3;) {
      rest = std::abs(std::remainder(std::exchange(step, rest), rest));
    }
    steps = std::rint(length / step);
    return std::abs(std::remainder(time - observed.start, length / steps)) <= noise;
  };
  for (const TimeSpan& interval : ticks) {
    if (!fit(interval.start) || !fit(interval.end)) return 0x1p44;
  }
  return steps;
}

}  // namespace

TimeShifts::TimeShifts(const Dataset& dataset)
    : dataset_(dataset),
      timeline_(buildTimeline(dataset, 0, dataset.recordingCount(), ActionMap::byName(dataset, dataset.actions), 0)) {
  for (int recording = 0; recording < timeline_.recordingCount(); ++recording) {
    const TimeSpan observed = timeline_.clocks[recording].observed;
    const std::span<TimeSpan> ticks(timeline_.ticks.data() + timeline_.offsets[recording],
                                    timeline_.ticks.data() + timeline_.offsets[recording + 1]);
    const double steps = gridSteps(ticks, observed);
    const double step = observed.end > observed.start ? (observed.end - observed.start) / steps : 1;
    ticksPerStep_.push_back(step);
    for (TimeSpan& interval : ticks) {
      interval = {std::rint((interval.start - observed.start) / step),
                  std::rint((interval.end - observed.start) / step)};
    }
    addTracks(recording, steps);
  }
}

void TimeShifts::addTracks(int recording, double steps) {
  const int offset = timeline_.offsets[recording];
  const std::vector<double> actions(timeline_.action.begin() + offset,
                                    timeline_.action.begin() + timeline_.offsets[recording + 1]);
  const std::vector<int> order = ascendingOrder(actions);
  for (std::size_t at = 0; at < order.size();) {
    const int first = static_cast<int>(movable_.size());
    TimeSpan room{1, steps - 1};
    for (const double action = actions[order[at]]; at < order.size() && actions[order[at]] == action; ++at) {
      const TimeSpan interval = timeline_.ticks[offset + order[at]];
      if (interval.start == 0) room.start = std::max(room.start, interval.end + 1);
      if (interval.end == steps) room.end = std::min(room.end, interval.start - 1);
      if (interval.start > 0 && interval.end < steps) movable_.push_back(offset + order[at]);
    }
    // An action may overlap itself.
    for (const int interval : std::span(movable_).subspan(first)) {
      room = {std::min(room.start, timeline_.ticks[interval].start), std::max(room.end, timeline_.ticks[interval].end)};
    }
    if (first < movable_.size()) tracks_.push_back({first, static_cast<int>(movable_.size()), room});
  }
}

/// The grid point that becomes the first of the room: any, with equal chance, that would split no interval.
double TimeShifts::drawCut(const Track& track, Random& random) const {
  std::vector<double> firstPoints, counts;
  double free = track.room.start;
  const auto offer = [&](double lastPoint) {
    if (lastPoint < free) return;
    firstPoints.push_back(free);
    counts.push_back(lastPoint - free + 1);
  };
  for (int at = track.first; at < track.last; ++at) {
    const TimeSpan interval = timeline_.ticks[movable_[at]];
    offer(interval.start);
    free = std::max(free, interval.end + 1);
  }
  offer(track.room.end);
  const int gap = random.weighted(counts);
  return firstPoints[gap] + std::floor(random.uniform() * counts[gap]);
}

Dataset TimeShifts::copy(Random* random) const {
  std::vector<double> shifts(timeline_.ticks.size());
  for (const Track& track : tracks_) {
    const double cut = random ? drawCut(track, *random) : track.room.start;
    for (int at = track.first; at < track.last; ++at) {
      const bool wraps = timeline_.ticks[movable_[at]].start < cut;
      shifts[movable_[at]] = (wraps ? track.room.end + 1 : track.room.start) - cut;
    }
  }

  IntervalTable table{
      dataset_.recordings,  dataset_.actions,    dataset_.labels, {}, dataset_.label, {}, dataset_.observedStart,
      dataset_.observedEnd, timeline_.recording, timeline_.action};
  for (std::size_t at = 0; at < shifts.size(); ++at) {
    const Clock& clock = timeline_.clocks[timeline_.recording[at]];
    const auto tickOf = [&](double point) {
      return clock.observed.start + (point + shifts[at]) * ticksPerStep_[timeline_.recording[at]];
    };
    const TimeSpan times = clock.timesOf({tickOf(timeline_.ticks[at].start), tickOf(timeline_.ticks[at].end)});
    table.start.push_back(times.start);
    table.end.push_back(times.end);
  }
  return buildDataset(std::move(table));
}

}  // namespace tempolearn
