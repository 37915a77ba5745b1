#include "tempolearn/recognition/training/feature_plan.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/common/order.h"
#include "tempolearn/recognition/model/recordings.h"

namespace tempolearn {
namespace {

constexpr int kParts = 4, kSignalParts = 5;
/// As a share of the recording.
constexpr double kSignalWindow = 0.06;
/// In signals, nearly every pair of states meets somewhere by chance. A pattern must be in this share of a class.
constexpr double kSignalPatternShare = 0.5;
/// The instances of pairs, and of triples, that one pass over the training data may visit.
constexpr double kPairBudget = 3e7, kTripleBudget = 1e6;
/// The values of features that the training data may have: 12 bytes each, and held twice.
constexpr double kValueBudget = 2e7;
/// Up to this many values in a view, further views cost little, and recordings are sparse enough to gain from them.
constexpr double kFewValues = 5.5e5;

/// A rough size of the training data, as a window of some width sees it.
struct Load {
  double pairs = 0, triples = 0;
  /// For each view.
  double values = 0;
};

std::vector<double> recordingLengths(const Dataset& dataset) {
  std::vector<double> lengths;
  for (int recording = 0; recording < dataset.recordingCount(); ++recording) {
    const TimeSpan extent = extentOf(dataset, recording);
    lengths.push_back(extent.end - extent.start);
  }
  return lengths;
}

Load loadOf(const Dataset& dataset, std::span<const double> lengths, double width) {
  std::vector<int> lastSeenIn(dataset.actions.size(), -1);
  Load load;
  for (int recording = 0; recording < dataset.recordingCount(); ++recording) {
    double actions = 0;
    for (int at = dataset.offsets[recording]; at < dataset.offsets[recording + 1]; ++at) {
      actions += std::exchange(lastSeenIn[dataset.action[at]], recording) != recording;
    }
    const double count = dataset.offsets[recording + 1] - dataset.offsets[recording];
    const double near = count * std::fmin(1, 2 * width / lengths[recording]);
    load.pairs += count * near / 2;
    load.triples += count * near * near / 6;
    load.values += actions + std::min(count * near / 2, 2 * actions * actions);
  }
  return load;
}

/// The nearest of 1, 2, 5, 10... so that folds agree on it, and it reads well.
double roundWidth(double width) {
  const double power = std::pow(10, std::floor(std::log10(width)));
  const double digit = width / power;
  return power * (digit < 1.4 ? 1 : digit < 3.2 ? 2 : digit < 7.1 ? 5 : 10);
}

/// The median of those above 0.
double typicalLength(std::span<const double> lengths) {
  const int zeros = std::ranges::count(lengths, 0.0);
  return zeros == lengths.size() ? 1 : lengths[ascendingOrder(lengths)[(zeros + lengths.size()) / 2]];
}

void addParts(std::vector<FeatureView>& views, FeatureView view, int parts = kParts) {
  view.parts = view.width == kInfinity ? 0 : parts;
  for (view.part = 0; view.part < view.parts; ++view.part) views.push_back(view);
}

FeatureView presenceIn(FeatureView view) {
  view.measure = Measure::presence;
  return view;
}

FeatureView deciding(double width, WindowUnit unit) {
  return {width, unit, Visibility::deciding};
}

/// For a window that the user or the size of the data has fixed.
std::vector<FeatureView> viewsOfWindow(const FeatureView& window, const Load& load) {
  std::vector<FeatureView> views = {presenceIn(window)};
  if (window.width == kInfinity) return views;
  if (2 * load.values <= kValueBudget) views.push_back(window);
  if (4 * load.values <= kValueBudget) addParts(views, window);
  return views;
}

std::vector<FeatureView> viewsOfAllWindows(double typicalLength, const Load& load) {
  std::vector<FeatureView> views = {presenceIn({kInfinity, WindowUnit::time})};
  views.emplace_back();
  if (load.values <= kFewValues) {
    for (const double share : {0.05, 0.15}) views.push_back(deciding(share, WindowUnit::recordingLength));
    addParts(views, deciding(0.6, WindowUnit::recordingLength));
  } else {
    views.push_back(deciding(0.1, WindowUnit::recordingLength));
  }
  // In a window of fixed width, supports also tell how long things take.
  views.push_back(deciding(roundWidth(0.3 * typicalLength), WindowUnit::time));
  addParts(views, views.back());
  return views;
}

/// Signals are always in some state, so distant pairs are everywhere and tell nothing. One short window does best.
FeaturePlan planForSignals(const Dataset& training, std::span<const double> lengths, MiningOptions mining) {
  const double typical = typicalLength(lengths);
  double share = kSignalWindow;
  Load load = loadOf(training, lengths, share * typical);
  while (load.pairs > kPairBudget && share > 1e-7) load = loadOf(training, lengths, (share /= 2) * typical);
  mining.window = share * typical;
  mining.minSupport = mining.minSupport.value_or(0);
  std::vector<int> sizes(training.labels.size());
  for (const int label : training.label) ++sizes[label];
  mining.minRecordings = mining.minRecordings.value_or(std::max(1.0, kSignalPatternShare * std::ranges::min(sizes)));
  std::vector<FeatureView> views = {{share, WindowUnit::recordingLength}};
  if (3 * load.values <= kValueBudget) addParts(views, views[0], kSignalParts);
  return {mining, views};
}

}  // namespace

FeaturePlan planFeatures(const Dataset& training, const RecognizerOptions& options) {
  MiningOptions mining = options.mining;
  mining.maxSize = options.maxSize.value_or(mining.maxSize);
  mining.windowFactor = options.windowFactor.value_or(mining.windowFactor);
  if (!options.isTuned()) return {mining, {mining.view()}};

  const std::vector<double> lengths = recordingLengths(training);
  const double typical = typicalLength(lengths);
  Load load = loadOf(training, lengths, mining.window.value_or(kInfinity));
  const bool isWindowOpen = !mining.window && !options.windowFactor;
  if (isWindowOpen && options.isFromSignals) {
    mining.maxSize = options.maxSize.value_or(2);
    return planForSignals(training, lengths, mining);
  }
  if (isWindowOpen) {
    // A rare event is a small share of a long recording, and may still tell all.
    mining.minSupport = mining.minSupport.value_or(0);
    mining.window = kInfinity;
    double width = std::ranges::max(lengths) / 2;
    while (load.pairs > kPairBudget && width > 1e-7 * typical) {
      mining.window = roundWidth(width);
      load = loadOf(training, lengths, *mining.window);
      width /= 2;
    }
  }
  mining.maxSize = options.maxSize.value_or(load.triples <= kTripleBudget ? 3 : 2);
  if (!isWindowOpen || mining.window != kInfinity) return {mining, viewsOfWindow(mining.view(), load)};
  if (5 * load.values <= kValueBudget) return {mining, viewsOfAllWindows(typical, load)};

  std::vector<FeatureView> views = {presenceIn(mining.view())};
  if (3 * load.values <= kValueBudget) addParts(views, deciding(0.3, WindowUnit::recordingLength));
  return {mining, views};
}

}  // namespace tempolearn
