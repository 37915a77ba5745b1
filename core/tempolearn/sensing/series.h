#pragma once

#include <vector>

#include "tempolearn/sensing/signals.h"

namespace tempolearn {

/// The samples that a series has, by time. Several at one time count as their mean, so their order does not matter.
struct OrderedSeries {
  explicit OrderedSeries(const SignalSamples& samples);

  int size() const { return static_cast<int>(times.size()); }
  /// The index after the last sample that follows on from `first` with no gap between.
  int stretchEnd(int first, double maxGap) const;
  /// For each sample, the slope over about `span`, centred on the time until the next sample. None reaches over a gap.
  std::vector<double> slopes(double span, double maxGap) const;

  std::vector<double> times, values;
};

}  // namespace tempolearn
