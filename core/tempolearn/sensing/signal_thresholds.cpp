#include "tempolearn/sensing/signal_thresholds.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "tempolearn/common/error.h"
#include "tempolearn/common/order.h"
#include "tempolearn/data/time.h"

namespace tempolearn {
namespace {

/// A learnt margin is this share of the way from a threshold to the typical value beside it.
constexpr double kMarginShare = 0.2;
/// The median absolute deviation of normal noise, times this, is its standard deviation.
constexpr double kDeviationsInMad = 1.4826;
/// In standard deviations: where normal noise becomes rare, and where it never gets.
constexpr double kNoiseTail = 3, kNoiseEdge = 6;

using Recordings = std::vector<OrderedSeries>;

/// It reorders the values.
double quantileOf(std::vector<double>& values, double share) {
  const auto place = values.begin() + static_cast<int>(share * (values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

/// `measure` of each sample that has `skipped` others before it, or of an even spread of about `most` of them.
template <class Measure>
std::vector<double> sampleOf(const Recordings& recordings, int most, int skipped, const Measure& measure) {
  double count = 0;
  for (const OrderedSeries& series : recordings) count += series.size();
  // A stride that is no whole number cannot keep step with a periodic signal.
  const double stride = count > most ? count / most + 0.382 : 1;
  std::vector<double> sample;
  double next = 0;
  for (const OrderedSeries& series : recordings) {
    const int size = std::max(0, series.size() - skipped);
    while (next < size) {
      sample.push_back(measure(series, skipped + static_cast<int>(next)));
      next += stride;
    }
    next -= size;
  }
  return sample;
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

/// Quantiles would cut through the noise of a sensor that is mostly idle. This gives thresholds around that noise, if
/// most samples jitter about one value, and the others lie far outside it with few between.
std::vector<SignalThreshold> idleThresholds(const std::vector<double>& sorted, std::vector<double> jumps, int levels) {
  if (jumps.empty() || levels < 2) return {};
  const double rest = sorted[sorted.size() / 2];
  std::vector<double> distances;
  double resolution = kInfinity;
  for (const double value : sorted) {
    distances.push_back(std::abs(value - rest));
    if (value != rest) resolution = std::min(resolution, distances.back());
  }
  const double typical = quantileOf(distances, 0.5);
  // Noise jumps from one sample to the next about as far as it strays. A slow movement does not.
  if (quantileOf(jumps, 0.5) < 0.7 * typical) return {};
  const double noise = std::max(kDeviationsInMad * typical, resolution / 2);
  const auto beyond = [&](double limit) {
    return std::ranges::count_if(distances, [&](double distance) { return distance > limit * noise; });
  };
  const auto active = beyond(kNoiseEdge);
  if (active < 3 || beyond(kNoiseTail) - active > active / 2) return {};

  const std::vector<double> below(sorted.begin(), std::ranges::lower_bound(sorted, rest - kNoiseEdge * noise));
  const std::vector<double> above(std::ranges::upper_bound(sorted, rest + kNoiseEdge * noise), sorted.end());
  std::vector<SignalThreshold> thresholds;
  for (const std::vector<double>* side : {&below, &above}) {
    const double share = static_cast<double>(side->size()) / active;
    if (share < (levels > 2 ? 0.05 : 0.5) || (levels == 2 && !thresholds.empty())) continue;
    const double burst = (*side)[side->size() / 2] - rest;
    const double distance = std::min(std::sqrt(kNoiseTail * noise * std::abs(burst)), 2 * kNoiseEdge * noise);
    thresholds.push_back({rest + std::copysign(distance, burst), kMarginShare * distance});
    // Levels beyond the usual three tell the bursts apart.
    for (SignalThreshold within : quantileThresholds(*side, 1 + static_cast<int>(share * (levels - 3) + 0.49))) {
      within.margin = std::max(within.margin, kNoiseTail * noise);
      if (std::abs(within.value - rest) > distance + within.margin) thresholds.push_back(within);
    }
  }
  std::ranges::sort(thresholds, {}, &SignalThreshold::value);
  return thresholds;
}

/// Returns whether the sensor is mostly idle.
bool learnLevels(const Recordings& recordings, const SignalOptions& options, int most, SeriesEncoding& encoding) {
  std::vector<double> values = options.thresholds;
  if (values.empty()) values = sampleOf(recordings, most, 0, [](auto& series, int at) { return series.values[at]; });
  sortNumbers(values);
  bool isIdle = false;
  if (options.thresholds.empty()) {
    const auto jump = [](auto& series, int at) { return std::abs(series.values[at] - series.values[at - 1]); };
    if (!values.empty()) encoding.levels = idleThresholds(values, sampleOf(recordings, most, 1, jump), options.levels);
    isIdle = !encoding.levels.empty();
    if (!isIdle) encoding.levels = quantileThresholds(values, options.levels);
  } else {
    values.erase(std::ranges::unique(values).begin(), values.end());
    for (const double value : values) encoding.levels.push_back({value, 0});
  }
  for (SignalThreshold& threshold : encoding.levels) threshold.margin = options.hysteresis.value_or(threshold.margin);
  return isIdle;
}

void learnTrends(const Recordings& recordings, const SignalOptions& options, bool isIdle, SeriesEncoding& encoding) {
  encoding.trendSpan = options.trendSpan.value_or(std::max(5 * encoding.step, options.smoothing));
  if (options.steadySlope) {
    encoding.slopes = {{-*options.steadySlope, 0}, {*options.steadySlope, 0}};
    return;
  }
  std::vector<double> steepness;
  for (const OrderedSeries& series : recordings) {
    for (const double slope : series.slopes(encoding.trendSpan, encoding.maxGap)) steepness.push_back(std::abs(slope));
  }
  double steady = std::accumulate(steepness.begin(), steepness.end(), 0.0) / steepness.size() / 2;
  if (isIdle) steady = std::max(steady, kNoiseEdge * kDeviationsInMad * quantileOf(steepness, 0.5));
  const double margin = kMarginShare * steady;
  if (Range::above(0).contains(steady)) encoding.slopes = {{-steady, margin}, {steady, margin}};
}

void learnSpacing(const Recordings& recordings, int most, SeriesEncoding& encoding) {
  std::vector<double> steps =
      sampleOf(recordings, most, 1, [](auto& series, int at) { return series.times[at] - series.times[at - 1]; });
  encoding.maxGap = kInfinity;
  if (steps.empty()) return;
  encoding.step = snapTime(quantileOf(steps, 0.5));
  // A sensor that reports only on change is silent for long; one on a clock is silent only when it is off.
  if (quantileOf(steps, 0.9) <= 2 * encoding.step) encoding.maxGap = 10 * encoding.step;
}

[[noreturn]] void failOnName(const char* option, const std::string& name, const SignalSet& signals) {
  std::string known;
  for (const std::string& each : signals.names) known += known.empty() ? each : ", " + each;
  fail(ErrorCode::invalidOption, "Option ", option, " names \"", name, "\", but the series are ", known, ".");
}

SeriesEncoding magnitudeEncoding(const std::string& sum, const SignalSet& signals) {
  SeriesEncoding encoding{.name = "magnitude of " + sum, .axes = std::vector<std::string>()};
  for (std::size_t from = 0, to = 0; from <= sum.size(); from = to + 1) {
    to = std::min(sum.find('+', from), sum.size());
    const std::string& axis = encoding.axes->emplace_back(sum.substr(from, to - from));
    if (std::ranges::count(signals.names, axis) == 0) failOnName("magnitudes", axis, signals);
  }
  return encoding;
}

}  // namespace

std::vector<SeriesEncoding> learnSignals(const SignalSet& signals, const SignalOptions& shared,
                                         const std::vector<SeriesOptions>& perSeries, int mostSamples) {
  validate(shared);
  std::vector<SeriesEncoding> encodings;
  encodings.reserve(signals.names.size() + shared.magnitudes.size());
  for (const std::string& name : signals.names) encodings.push_back({name});
  for (const std::string& sum : shared.magnitudes) encodings.push_back(magnitudeEncoding(sum, signals));
  std::vector<const SignalOptions*> optionsOf(encodings.size(), &shared);
  for (const auto& [name, options] : perSeries) {
    const auto found = std::ranges::find(encodings, name, &SeriesEncoding::name);
    if (found == encodings.end()) failOnName("perSeries", name, signals);
    validate(options);
    optionsOf[found - encodings.begin()] = &options;
  }

  for (int at = 0; at < encodings.size(); ++at) {
    SeriesEncoding& encoding = encodings[at];
    const SignalOptions& options = *optionsOf[at];
    learnSpacing(signals.named(encoding.axes ? encoding.axes->front() : encoding.name), mostSamples, encoding);
    encoding.maxGap = options.maxGap.value_or(encoding.maxGap);
    encoding.minLength = options.minLength;
    if (options.smoothing > 0) encoding.smoothing = options.smoothing;
    if (options.standardize) encoding.standardize = true;
  }
  const std::vector<Recordings> all = seriesToCut(signals, encodings);
  for (int at = 0; at < encodings.size(); ++at) {
    const bool isIdle = learnLevels(all[at], *optionsOf[at], mostSamples, encodings[at]);
    if (optionsOf[at]->trends) learnTrends(all[at], *optionsOf[at], isIdle, encodings[at]);
  }
  return encodings;
}

}  // namespace tempolearn
