#pragma once

#include <span>
#include <string>
#include <vector>

#include "tempolearn/data/dataset.h"
#include "tempolearn/sensing/series.h"

namespace tempolearn {

/// Samples in any order, as columns.
struct SignalTable {
  /// The recordings with their labels and groups, and no intervals.
  IntervalTable recordings;
  std::vector<std::string> names;
  /// For each series: indices into the names and the recordings.
  std::vector<int> name, recording;
  /// Series s has the samples from offsets[s] up to offsets[s + 1]. A value is NaN where there is no sample.
  std::vector<int> offsets = {0};
  std::vector<double> times, values;
  TEMPOLEARN_FIELDS(recordings, names, name, recording, offsets, times, values)
};

/// Checked signals, with the recordings in order of their names.
struct SignalSet {
  /// With no intervals.
  Dataset recordings;
  std::vector<std::string> names;
  /// For each name, its series in each recording, which may be empty.
  std::vector<std::vector<OrderedSeries>> series;

  /// Throws if there is none of this name.
  const std::vector<OrderedSeries>& named(const std::string& name) const;
};

SignalSet buildSignalSet(const SignalTable& table);

SignalSet selectRecordings(const SignalSet& signals, std::span<const int> recordings);

/// For each recording, the first one that has the same samples.
std::vector<int> originalsOf(const SignalSet& signals);

}  // namespace tempolearn
