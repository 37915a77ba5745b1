// The part of signals.h that learns an encoding, or checks a saved one.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "tempolearn/common/error.h"
#include "tempolearn/data/time.h"
#include "tempolearn/sensing/series.h"
#include "tempolearn/sensing/signals.h"

namespace tempolearn {
namespace {

/// A learnt margin is this share of the way from a threshold to the typical value beside it.
constexpr double kMarginShare = 0.2;

std::vector<double> sortedValues(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values;
}

/// Cuts fall between distinct values, so a series with few values (a switch, say) gets fewer levels, none of them
/// empty.
std::vector<SignalThreshold> quantileThresholds(const std::vector<double>& sorted, int levels) {
  const int count = static_cast<int>(sorted.size());
  std::vector<int> cuts = {0};
  for (int level = 1; level < levels && count > 0; ++level) {
    const int ideal = static_cast<int>(static_cast<double>(count) * level / levels);
    const auto equal = std::ranges::equal_range(sorted, sorted[ideal]);
    const int below = static_cast<int>(equal.begin() - sorted.begin());
    const int above = static_cast<int>(equal.end() - sorted.begin());
    const bool takesLower = below > cuts.back() && (above == count || ideal - below <= above - ideal);
    const int cut = takesLower ? below : above;
    if (cut > cuts.back() && cut < count) cuts.push_back(cut);
  }
  cuts.push_back(count);

  std::vector<SignalThreshold> thresholds;
  for (int at = 1; at + 1 < cuts.size(); ++at) {
    const double value = std::midpoint(sorted[cuts[at]], sorted[cuts[at] - 1]);
    const double medianBelow = sorted[(cuts[at - 1] + cuts[at]) / 2];
    const double medianAbove = sorted[(cuts[at] + cuts[at + 1]) / 2];
    thresholds.push_back({value, kMarginShare * std::min(value - medianBelow, medianAbove - value)});
  }
  return thresholds;
}

std::vector<SignalThreshold> levelThresholds(const std::vector<OrderedSeries>& recordings,
                                             const SignalOptions& options) {
  std::vector<SignalThreshold> thresholds;
  for (const double value : sortedValues(options.thresholds)) {
    if (thresholds.empty() || value > thresholds.back().value) thresholds.push_back({value, 0});
  }
  if (thresholds.empty()) {
    std::vector<double> values;
    for (const OrderedSeries& series : recordings)
      values.insert(values.end(), series.values.begin(), series.values.end());
    thresholds = quantileThresholds(sortedValues(std::move(values)), options.levels);
  }
  for (SignalThreshold& threshold : thresholds) threshold.margin = options.hysteresis.value_or(threshold.margin);
  return thresholds;
}

void learnSpacing(const std::vector<OrderedSeries>& recordings, SeriesEncoding& encoding) {
  std::vector<double> steps;
  for (const OrderedSeries& series : recordings) {
    for (int at = 1; at < series.size(); ++at) steps.push_back(series.times[at] - series.times[at - 1]);
  }
  encoding.maxGap = kInfinity;
  if (steps.empty()) return;
  steps = sortedValues(std::move(steps));
  encoding.step = snapTime(steps[(steps.size() - 1) / 2]);
  // A sensor that reports only on change is silent for long; one on a clock is silent only when it is off.
  if (steps[(steps.size() - 1) * 9 / 10] <= 2 * encoding.step) encoding.maxGap = 10 * encoding.step;
}

double meanSteepness(const std::vector<OrderedSeries>& recordings, const SeriesEncoding& encoding) {
  double mean = 0;
  double count = 0;
  for (const OrderedSeries& series : recordings) {
    for (const double slope : series.slopes(encoding.trendSpan, encoding.maxGap))
      mean += (std::abs(slope) - mean) / ++count;
  }
  return mean;
}

void checkEncoding(const SeriesEncoding& encoding) {
  const Range length = Range::atLeast(0);
  for (const std::vector<SignalThreshold>* thresholds : {&encoding.levels, &encoding.slopes}) {
    double previous = -kInfinity;
    for (const auto& [value, margin] : *thresholds) {
      requireModel(Range::above(previous).contains(value) && length.contains(margin),
                   "a signal's thresholds do not rise");
      previous = value;
    }
  }
  requireModel(encoding.slopes.empty() || encoding.slopes.size() == 2, "a trend needs two thresholds");
  requireModel(length.contains(encoding.trendSpan) && length.contains(encoding.minLength) &&
                   length.contains(encoding.step) && encoding.maxGap > 0,
               "a signal has an impossible length of time");
}

}  // namespace

SeriesEncoding learnSeriesEncoding(const std::vector<SignalSamples>& recordings, const SignalOptions& options) {
  validate(options);
  const std::vector<OrderedSeries> ordered(recordings.begin(), recordings.end());
  SeriesEncoding encoding = {.name = recordings.at(0).name, .minLength = options.minLength};
  encoding.levels = levelThresholds(ordered, options);
  learnSpacing(ordered, encoding);
  encoding.maxGap = options.maxGap.value_or(encoding.maxGap);
  if (!options.trends) return encoding;

  encoding.trendSpan = options.trendSpan.value_or(5 * encoding.step);
  const double steady = options.steadySlope ? *options.steadySlope : meanSteepness(ordered, encoding) / 2;
  const double margin = options.steadySlope ? 0 : kMarginShare * steady;
  if (Range::above(0).contains(steady)) encoding.slopes = {{-steady, margin}, {steady, margin}};
  return encoding;
}

std::vector<SeriesEncoding> loadSeriesEncodings(std::vector<SeriesEncoding> encodings) {
  requireModel(!encodings.empty(), "it has thresholds for no signal");
  for (const SeriesEncoding& encoding : encodings) checkEncoding(encoding);
  return encodings;
}

}  // namespace tempolearn
