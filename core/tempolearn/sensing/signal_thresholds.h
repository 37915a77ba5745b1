#pragma once

#include <limits>
#include <string>
#include <vector>

#include "tempolearn/sensing/signals.h"

namespace tempolearn {

/// Options for one series, in place of the shared ones.
struct SeriesOptions {
  std::string name;
  SignalOptions options;
  TEMPOLEARN_FIELDS(name, options)
};

/// An encoding for each series, and then for each magnitude. Quantiles are taken from about `mostSamples` of a series.
std::vector<SeriesEncoding> learnSignals(const SignalSet& signals, const SignalOptions& shared = {},
                                         const std::vector<SeriesOptions>& perSeries = {},
                                         int mostSamples = std::numeric_limits<int>::max());

}  // namespace tempolearn
