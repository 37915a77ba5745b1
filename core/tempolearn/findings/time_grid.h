#pragma once

#include <span>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/patterns/timeline.h"

namespace tempolearn {

/// What the steps that come before a test report.
inline constexpr Progress kPreparing{"testing", 0};

/// The coarsest evenly spaced points that hold all the times of a recording, such as whole seconds or video frames.
/// Intervals that move by whole steps meet by chance as often as the real ones could.
struct TimeGrid {
  /// In the ticks of the recording's clock.
  double origin = 0, step = 1;
  /// Whether the points were rounded to whole ticks, as frames of 1/30 s are when written in milliseconds.
  bool isRounded = false;
  /// A step in the data's unit of time.
  double stepTime = 1;
  /// In steps.
  TimeSpan observed;
};

/// A dataset's distinct intervals, with their times in whole steps of each recording's grid.
class GriddedTimeline {
 public:
  /// The dataset must outlive the result.
  static Job<GriddedTimeline> of(const Dataset& dataset);

  Timeline timeline;
  std::vector<TimeGrid> grids;
  /// For each interval of the timeline.
  std::vector<TimeSpan> steps;

  const std::vector<std::string>& actionNames() const { return dataset_.actions; }
  int size() const { return static_cast<int>(steps.size()); }
  int actionOf(int interval) const { return timeline.action[interval]; }
  double lengthOf(int interval) const { return steps[interval].end - steps[interval].start; }
  const TimeGrid& gridOf(int interval) const { return grids[timeline.recording[interval]]; }

  /// Where an interval lies, in ticks, once it has moved by this many steps.
  TimeSpan ticksAfter(int interval, double shift) const;
  /// The data with each interval moved by its number of steps, and without the recordings' names and labels.
  Dataset moved(std::span<const double> shifts) const;

 private:
  explicit GriddedTimeline(const Dataset& dataset);

  const Dataset& dataset_;
};

}  // namespace tempolearn
