#include "tempolearn/recognition/training/signal_training.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/numerics/matrices.h"
#include "tempolearn/numerics/readable_number.h"
#include "tempolearn/patterns/timeline.h"
#include "tempolearn/recognition/model/recordings.h"
#include "tempolearn/recognition/training/hill_climbing.h"
#include "tempolearn/recognition/training/trainer.h"
#include "tempolearn/sensing/signal_thresholds.h"

namespace tempolearn {
namespace {

/// Ways of cutting are compared on this many recordings, and quantiles are taken from this many samples of a series.
constexpr int kCuttingSample = 200, kQuantileSample = 1500;
constexpr double kCuttingRidge = 0.25;
/// As shares of the typical recording: the smoothing to start from, which only very fine sampling notices, and the
/// other one to try.
constexpr double kLeastSmoothing = 1.0 / 200, kOtherSmoothing = 1.0 / 12;

/// A way of cutting signals into intervals.
struct Cutting {
  int levels = 5;
  bool trends = true, standardize = false;
  double smoothing = 0;

  bool operator==(const Cutting&) const = default;
};

/// Of each recording, from its first sample to its last.
std::vector<TimeSpan> extentsOf(const SignalSet& signals) {
  std::vector<TimeSpan> extents(signals.recordings.recordingCount(), {kInfinity, -kInfinity});
  for (const std::vector<OrderedSeries>& all : signals.series) {
    for (int at = 0; at < extents.size(); ++at) {
      if (all[at].size() == 0) continue;
      extents[at] = {std::min(extents[at].start, all[at].times.front()),
                     std::max(extents[at].end, all[at].times.back())};
    }
  }
  return extents;
}

/// This share of the typical recording, or 0 if that would hold no more than a sample or two.
double smoothingSpan(const SignalSet& signals, double share) {
  std::vector<double> lengths, sizes;
  for (const std::vector<OrderedSeries>& all : signals.series) {
    for (const OrderedSeries& series : all) {
      if (series.size() == 0) continue;
      lengths.push_back(series.times.back() - series.times.front());
      sizes.push_back(series.size());
    }
  }
  return share * medianOr(0, sizes) < 2.2 ? 0 : roundToDigits(share * medianOr(0, lengths), 2);
}

std::vector<SeriesEncoding> learnCutting(const SignalSet& signals, const Cutting& cutting, const SignalChoices& given) {
  const SignalOptions options{.levels = cutting.levels,
                              .trends = cutting.trends,
                              .smoothing = cutting.smoothing,
                              .standardize = cutting.standardize,
                              .magnitudes = given.magnitudes};
  return learnSignals(signals, options, {}, kQuantileSample);
}

/// Mining for each way of cutting would cost as much as the rest of training, so they are compared by the profiles of
/// their intervals: how often each state comes, and how much of each quarter it fills.
Job<ValidationScore> validateCutting(const SignalSet& signals, const Labelling& labelling, Cutting cutting,
                                     const RecognizerOptions& options) {
  const IntervalTable table = encodeSignals(signals, learnCutting(signals, cutting, options.signals));
  co_yield Progress{"tuning"};
  const int actions = table.actions.size();
  const SparseMatrix byFeature =
      sparseFrom(transposed(profilesOf(table, indicesBelow(actions), actions, extentsOf(signals))));
  FeatureLayout layout;
  layout.blocks.resize(2);
  for (int feature = 0; feature < byFeature.rows(); ++feature) layout.blockOf.push_back(feature >= actions);
  Validator validator(byFeature, layout, labelling, options.seed);
  co_return co_await validator.validate({{0.3, 0.7}, Scaling::proportional, kCuttingRidge});
}

Job<Cutting> chooseCutting(const SignalSet& signals, const RecognizerOptions& options) {
  const SignalChoices& given = options.signals;
  Cutting start;
  start = {given.levels.value_or(start.levels), given.trends.value_or(start.trends),
           given.standardize.value_or(start.standardize),
           given.smoothing ? *given.smoothing : smoothingSpan(signals, kLeastSmoothing)};
  if (!options.tune) co_return start;

  std::vector<Change<Cutting>> changes;
  const auto offer = [&]<class Value>(bool isOpen, Value Cutting::* member, Value value) {
    if (!isOpen) return;
    const bool isFirst = changes.empty();
    changes.emplace_back([=](Cutting& cutting, const ValidationScore& score) {
      cutting.*member = value;
      // A few recordings can be told apart by luck, so the first change is tried even if they all are.
      return isFirst ? Keep::ifClearlyBetter : ifItCanGain(score);
    });
  };
  // The beginning of a recording, standardised by itself, is not the beginning of the standardised whole.
  offer(!given.standardize && !options.partial, &Cutting::standardize, true);
  offer(!given.smoothing, &Cutting::smoothing, smoothingSpan(signals, kOtherSmoothing));
  offer(!given.levels, &Cutting::levels, 8);
  offer(!given.levels, &Cutting::levels, 3);
  offer(!given.trends && start.levels > 1, &Cutting::trends, false);

  const Dataset& recordings = signals.recordings;
  const Labelling all{static_cast<int>(recordings.labels.size()), recordings.label, recordings.group,
                      originalsOf(signals)};
  const std::vector<int> members = all.sample(kCuttingSample, options.seed);
  const SignalSet sample = selectRecordings(signals, members);
  const Labelling labelling = all.select(members);
  const auto validate = [&](const Cutting& cutting) { return validateCutting(sample, labelling, cutting, options); };
  co_return (co_await climb<Cutting>(start, std::move(changes), validate)).setting;
}

}  // namespace

Job<SignalRecognizer> trainRecognizer(const SignalSet& signals, RecognizerOptions options) {
  validate(options);
  requireLabels(signals.recordings);
  const Cutting cutting = co_await chooseCutting(signals, options).within(0, 0.15);
  std::vector<SeriesEncoding> encodings = learnCutting(signals, cutting, options.signals);
  const Dataset dataset = intervalsToRecognize(signals, encodings);
  options.isFromSignals = true;
  Recognizer recognizer = co_await trainRecognizer(dataset, options).within(0.15, 1);
  co_return SignalRecognizer{std::move(recognizer), std::move(encodings)};
}

}  // namespace tempolearn
