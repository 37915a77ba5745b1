#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace tempolearn {

/// The samples of one signal in one recording, by time.
struct OrderedSeries {
  std::vector<double> times, values;

  /// Takes samples in any order, and skips those whose value is NaN. Several at one time count as their mean.
  static OrderedSeries of(std::string_view name, std::span<const double> times, std::span<const double> values);

  int size() const { return static_cast<int>(times.size()); }
  /// The index after the last sample that follows on from `first` with no gap between.
  int stretchEnd(int first, double maxGap) const;
  /// For each sample, the slope over about `span`, centred on the time until the next sample. None reaches over a gap.
  std::vector<double> slopes(double span, double maxGap) const;
  /// For each sample, the mean of those within half of `span`. None reaches over a gap.
  std::vector<double> movingMeans(double span, double maxGap) const;
};

/// The length of the vector that has these axes, at the times of the first. The others hold their latest value.
OrderedSeries magnitudeOf(std::span<const OrderedSeries* const> axes);

}  // namespace tempolearn
