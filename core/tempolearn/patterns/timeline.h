#pragma once

#include <span>
#include <string>
#include <vector>

#include "tempolearn/data/dataset.h"
#include "tempolearn/patterns/view.h"

namespace tempolearn {

/// How one recording's times are held. Decimal times become whole ticks from the recording's start, so they behave
/// exactly as their integer multiples do, however large they are. Other times are their own ticks.
struct Clock {
  double ticksPerUnit = 1;
  double origin = 0;
  /// The rest are in ticks.
  TimeSpan observed;
  double meanLength = 0;

  double ticksAt(double time) const;
  TimeSpan timesOf(TimeSpan ticks) const {
    return {(ticks.start + origin) / ticksPerUnit, (ticks.end + origin) / ticksPerUnit};
  }
  /// How far arithmetic on ticks, and on a duration this long, may be off.
  double rounding(double duration) const;
};

/// Recordings as patterns see them: nearly equal times moved together, equal intervals merged, in canonical order.
struct Timeline {
  int actionCount = 0;
  std::vector<Clock> clocks;
  /// Recording r holds the intervals from offsets[r] up to offsets[r + 1].
  std::vector<int> offsets = {0};
  /// For each interval. `source` is its index in the dataset.
  std::vector<TimeSpan> ticks;
  std::vector<int> action, recording, source;

  int recordingCount() const { return static_cast<int>(clocks.size()); }
};

/// Which actions a timeline keeps, and under which numbers.
struct ActionMap {
  /// For each of the dataset's actions, its number or -1.
  std::vector<int> numbers;
  int count = 0;

  /// Numbers the dataset's actions as `known` does. Both lists are sorted, so canonical order is kept.
  static ActionMap byName(const Dataset& dataset, std::span<const std::string> known);
};

/// Of the recordings from `first` up to `last`.
Timeline buildTimeline(const Dataset& dataset, int first, int last, const ActionMap& actions, double tolerance);

/// The median gap between successive instants in these recordings, or 1 if there is none.
double typicalInstantGap(const Dataset& dataset);

/// Of an even number of values, the higher of the middle two.
double medianOr(double fallback, std::vector<double> values);

}  // namespace tempolearn
