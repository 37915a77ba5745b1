#include "tempolearn/findings/time_grid.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "tempolearn/common/pace.h"

namespace tempolearn {
namespace {

// Times on no grid get one so fine that moving along it is as good as moving freely.
constexpr double kStepsWithoutGrid = 0x1p44;
// Rounding moves a time by half a tick, so finer grids than this cannot be told from none.
constexpr double kLeastRoundedStep = 6;
constexpr int kMostStepsInLeastGap = 8;
constexpr int kLeastTimesForRoundedGrid = 12;

/// Into how many steps the times, which are distinct and rising, cut their range. They may be off by `noise`.
std::optional<double> exactSteps(std::span<const double> times, double noise) {
  const double length = times.back() - times.front();
  double steps = 1;
  for (const double time : times) {
    if (noise == 0 && steps == length) break;
    // Euclid's algorithm, which magnifies the noise.
    double step = length / steps;
    for (double rest = std::abs(std::remainder(time - times.front(), step)); rest > noise * 1e3;) {
      rest = std::abs(std::remainder(std::exchange(step, rest), rest));
    }
    steps = std::rint(length / step);
    if (std::abs(std::remainder(time - times.front(), length / steps)) > noise) return {};
  }
  return steps;
}

/// The same for times that were rounded to whole ticks. The step is guessed from the least gap, and each longer gap
/// makes it exact enough to count the steps in the next.
std::optional<double> roundedSteps(std::span<const double> times) {
  if (times.size() < kLeastTimesForRoundedGrid) return {};
  std::vector<double> gaps;
  for (std::size_t at = 1; at < times.size(); ++at) gaps.push_back(times[at] - times[at - 1]);
  if (std::ranges::min(gaps) < kLeastRoundedStep) return {};
  std::ranges::sort(gaps);
  for (int parts = 1; parts <= kMostStepsInLeastGap && gaps[0] / parts >= kLeastRoundedStep; ++parts) {
    double steps = parts, length = gaps[0];
    for (const double gap : std::span(gaps).subspan(1)) {
      steps += std::rint(gap / length * steps);
      length += gap;
    }
    const auto isOnGrid = [&](double time) { return std::abs(std::remainder(time - times[0], length / steps)) <= 1; };
    if (std::ranges::all_of(times, isOnGrid)) return steps;
  }
  return {};
}

TimeGrid fitGrid(std::span<const TimeSpan> intervals, const Clock& clock) {
  std::vector<double> times;
  for (const TimeSpan& interval : intervals) times.insert(times.end(), {interval.start, interval.end});
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());

  TimeGrid grid{times.empty() ? 0 : times[0]};
  if (times.size() > 1) {
    const double length = times.back() - times.front();
    const bool isWhole = std::ranges::all_of(times, [](double time) { return time == std::rint(time); });
    double steps = exactSteps(times, isWhole ? 0 : length * 1e-10).value_or(kStepsWithoutGrid);
    if (const auto rounded = isWhole && steps == length ? roundedSteps(times) : std::nullopt) {
      steps = *rounded;
      grid.isRounded = true;
    }
    grid.step = length / steps;
  }
  grid.stepTime = grid.step / clock.ticksPerUnit;
  grid.observed = {std::rint((clock.observed.start - grid.origin) / grid.step),
                   std::rint((clock.observed.end - grid.origin) / grid.step)};
  return grid;
}

}  // namespace

GriddedTimeline::GriddedTimeline(const Dataset& dataset)
    : timeline(buildTimeline(dataset, 0, dataset.recordingCount(), ActionMap::byName(dataset, dataset.actions), 0)),
      dataset_(dataset) {}

Job<GriddedTimeline> GriddedTimeline::of(const Dataset& dataset) {
  co_yield kPreparing;
  GriddedTimeline data(dataset);
  const Timeline& timeline = data.timeline;
  Pace pace;
  for (int recording = 0; recording < timeline.recordingCount(); ++recording) {
    const std::span<const TimeSpan> intervals(timeline.ticks.data() + timeline.offsets[recording],
                                              timeline.ticks.data() + timeline.offsets[recording + 1]);
    if (pace.isDueAfter(200.0 * static_cast<double>(intervals.size()))) co_yield kPreparing;
    const TimeGrid& grid = data.grids.emplace_back(fitGrid(intervals, timeline.clocks[recording]));
    for (const auto [start, end] : intervals) {
      data.steps.push_back({std::rint((start - grid.origin) / grid.step), std::rint((end - grid.origin) / grid.step)});
    }
  }
  co_return data;
}

TimeSpan GriddedTimeline::ticksAfter(int interval, double shift) const {
  const TimeGrid& grid = gridOf(interval);
  const auto tickOf = [&](double point) {
    const double tick = grid.origin + (point + shift) * grid.step;
    return grid.isRounded ? std::rint(tick) : tick;
  };
  return {tickOf(steps[interval].start), tickOf(steps[interval].end)};
}

Dataset GriddedTimeline::moved(std::span<const double> shifts) const {
  IntervalTable table{.recordings = std::vector<std::string>(grids.size()),
                      .actions = dataset_.actions,
                      .observedStart = dataset_.observedStart,
                      .observedEnd = dataset_.observedEnd,
                      .recording = timeline.recording,
                      .action = timeline.action,
                      .start = std::vector<double>(size()),
                      .end = std::vector<double>(size())};
  for (int at = 0; at < size(); ++at) {
    const TimeSpan times = timeline.clocks[timeline.recording[at]].timesOf(ticksAfter(at, shifts[at]));
    table.start[at] = times.start;
    table.end[at] = times.end;
  }
  return buildDataset(std::move(table));
}

}  // namespace tempolearn
