// Numeric series to intervals of level and of trend. Learning fixes every threshold, so
// that new signals are cut exactly as the training signals were.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/sensing/signal_set.h"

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
  double smoothing = 0;
  bool standardize = false;
  std::vector<std::string> magnitudes;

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
         Range::above(0).orInfinity()},
        {"smoothing", &smoothing, "Replace each value by the mean over this span of time.", Range::atLeast(0)},
        {"standardize", &standardize,
         "Centre each recording's series on their own means, and divide them by one common spread. Where a shape is "
         "drawn, and how large, then plays no part."},
        {"magnitudes", &magnitudes, "Further series, each the length of a vector of axes, written as accX+accY+accZ."}};
  }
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
  std::optional<double> smoothing;
  std::optional<bool> standardize;
  /// For a magnitude, the series that it is made from.
  std::optional<std::vector<std::string>> axes;
  TEMPOLEARN_FIELDS(name, levels, slopes, trendSpan, minLength, step, maxGap, smoothing, standardize, axes)
};

/// The actions that an encoding's levels are called, from the lowest.
std::vector<std::string> levelActionsOf(const SeriesEncoding& encoding);

/// Checks encodings that came from a file.
std::vector<SeriesEncoding> loadSeriesEncodings(std::vector<SeriesEncoding> encodings);

/// For each encoding, the series that it cuts: made from its axes, smoothed and standardised, as it says.
std::vector<std::vector<OrderedSeries>> seriesToCut(const SignalSet& signals,
                                                    const std::vector<SeriesEncoding>& encodings);

/// Intervals such as "speed high" and "speed rising", series by series. Every recording is listed.
IntervalTable encodeSignals(const SignalSet& signals, const std::vector<SeriesEncoding>& encodings);

}  // namespace tempolearn
