// Numeric series to intervals of level and of trend. Learning fixes every threshold, so
// that new signals are cut exactly as the training signals were.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tempolearn/common/options.h"

namespace tempolearn {

struct SignalOptions {
  int levels = 3;
  std::vector<double> thresholds;
  std::optional<double> hysteresis;
  bool trends = false;
  std::optional<double> trendSpan;
  std::optional<double> steadySlope;
  double minLength = 0;
  std::optional<double> maxGap;

  OptionTable table() {
    return {
        {"levels", &levels, "How many equally common levels to find; 1 gives none.", Range::between(1, 100)},
        {"thresholds", &thresholds, "The values at which a higher level begins, in place of quantiles."},
        {"hysteresis", &hysteresis,
         "How far a value must pass a threshold to change level. By default 0 for given thresholds, and learnt "
         "with quantiles.",
         Range::atLeast(0)},
        {"trends", &trends, "Also give intervals of falling, steady and rising."},
        {"trendSpan", &trendSpan, "The time over which a slope is taken. By default five samples.", Range::above(0)},
        {"steadySlope", &steadySlope, "Gentler slopes are steady. By default half the mean steepness.",
         Range::above(0)},
        {"minLength", &minLength, "Shorter intervals are absorbed by their neighbours.", Range::atLeast(0)},
        {"maxGap", &maxGap,
         "A longer wait between samples is a gap in the data. By default ten samples if they are evenly spaced, "
         "else Infinity.",
         Range::above(0).orInfinity()}};
  }
};

/// Samples of one series in one recording, in any order.
struct SignalSamples {
  std::string name;
  std::vector<double> times;
  /// NaN where the row has no sample of this series.
  std::vector<double> values;
  TEMPOLEARN_FIELDS(name, times, values)
};

/// The state rises past a threshold at threshold + margin, and falls back below threshold - margin.
struct SignalThreshold {
  double value = 0;
  double margin = 0;
  TEMPOLEARN_FIELDS(value, margin)
};

/// All that it takes to cut one series. Saved models hold it.
struct SeriesEncoding {
  std::string name;
  /// Rising. With none, there are no intervals of that kind.
  std::vector<SignalThreshold> levels, slopes;
  double trendSpan = 0;
  double minLength = 0;
  /// The usual time between samples: for so long a value holds where no sample follows within maxGap.
  double step = 0;
  double maxGap = 0;
  TEMPOLEARN_FIELDS(name, levels, slopes, trendSpan, minLength, step, maxGap)
};

/// Intervals as columns. A state is the number of thresholds below it.
struct StateRuns {
  std::vector<int> state;
  std::vector<double> start, end;
  TEMPOLEARN_FIELDS(state, start, end)
};

struct EncodedSeries {
  StateRuns levels, trends;
  TEMPOLEARN_FIELDS(levels, trends)
};

/// Learns from the samples of one series in one or more recordings.
SeriesEncoding learnSeriesEncoding(const std::vector<SignalSamples>& recordings, const SignalOptions& options);

/// Checks encodings that came from a file.
std::vector<SeriesEncoding> loadSeriesEncodings(std::vector<SeriesEncoding> encodings);

EncodedSeries encodeSeries(const SignalSamples& samples, const SeriesEncoding& encoding);

}  // namespace tempolearn
