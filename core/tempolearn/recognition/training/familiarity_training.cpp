#include "tempolearn/recognition/training/familiarity_training.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/common/order.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/readable_number.h"
#include "tempolearn/numerics/softmax.h"
#include "tempolearn/recognition/training/augmentation.h"

namespace tempolearn {
namespace {

/// Slots × classes, which bounds the saved profiles to about 20 KB gzipped.
constexpr int kMostProfileCells = 900, kFewestSlots = 10;
constexpr int kMostProfiled = 2000, kBeginningsTried = 24;
/// Added to each variance, for counts and for shares: what never varied in a few recordings may yet vary a little.
constexpr std::array kLeastVariance = {0.02, 0.002};
/// Each variance also gets this share of the mean variance.
constexpr double kVariancePooling = 0.5;
/// A class's typical distance starts from that of all classes, with the weight of this many recordings.
constexpr double kPriorRecordings = 3;
/// A limit is the greatest of: this quantile, this many standard deviations, and an allowance that falls as 1 / √n.
constexpr double kFamiliarQuantile = 0.98, kFamiliarDeviations = 3, kFewExamplesAllowance = 2;
/// A smooth curve reaches this just by being sampled more coarsely, or drawn faster.
constexpr double kNeverTooRough = 0.7;
/// As shares of a class's typical length. Signals are measured relative to their length, so they may be much faster.
constexpr double kNeverTooShort = 0.6, kNeverTooShortSignal = 0.3;
/// For roughness and length, which are only limited on one side.
constexpr double kOneSidedDeviations = 2.5;

/// About `most` of the first `count` recordings: from each class by its share, or else equally many.
std::vector<int> sampleOfClasses(const Dataset& recordings, int count, int most, bool keepsShares) {
  std::vector<double> sizes(recordings.labels.size()), due(sizes.size(), 1);
  for (int at = 0; at < count; ++at) ++sizes[recordings.label[at]];
  std::vector<int> sample;
  for (int at = 0; at < count; ++at) {
    const int label = recordings.label[at];
    if (due[label] >= 1) {
      sample.push_back(at);
      --due[label];
    }
    due[label] += keepsShares ? 1.0 * most / count : most / (sizes[label] * sizes.size());
  }
  return sample;
}

std::vector<int> slotsByFrequency(const Dataset& recordings, int most) {
  std::vector<double> counts(recordings.actions.size());
  for (const int action : recordings.action) ++counts[action];
  std::vector<int> slotOf(counts.size(), -1);
  int rank = 0;
  for (const int action : largestFirst(counts)) {
    if (counts[action] > 0) slotOf[action] = std::min(rank++, most - 1);
  }
  return slotOf;
}

/// One number of each recording: its mean in each class, and its standard deviation within the classes.
struct ClassSpread {
  std::vector<double> means;
  double deviation = 0;
  bool isKnown = false;

  /// Numbers that are not finite are passed over.
  template <class Measure>
  ClassSpread(const Dataset& recordings, std::span<const int> members, const Measure& measure)
      : means(recordings.labels.size()) {
    std::vector<double> sizes(means.size());
    double squares = 0, freedom = 0;
    for (const int recording : members) {
      const double value = measure(recording);
      const int label = recordings.label[recording];
      if (!std::isfinite(value)) continue;
      const double before = value - means[label];
      freedom += sizes[label] > 0;
      means[label] += before / ++sizes[label];
      squares += before * (value - means[label]);
    }
    isKnown = freedom > 0;
    if (isKnown) deviation = std::sqrt(squares / freedom);
  }
};

void learnLimitsOfWholes(const Dataset& recordings, std::span<const int> members, Familiarity& familiarity) {
  const ClassSpread roughness(recordings, members, [&](int recording) { return roughnessOf(recordings, recording); });
  for (const double mean : roughness.means) {
    if (!roughness.isKnown) break;
    familiarity.roughest.push_back(
        roundToDigits(std::max(mean + kOneSidedDeviations * roughness.deviation, kNeverTooRough), 3));
  }
  std::vector<bool> hasInstant(recordings.labels.size());
  const ClassSpread logLength(recordings, members, [&](int recording) {
    const TimeSpan extent = extentOf(recordings, recording);
    if (extent.end == extent.start) hasInstant[recordings.label[recording]] = true;
    return std::log(extent.end - extent.start);
  });
  const double share = std::min(std::exp(-kOneSidedDeviations * logLength.deviation),
                                roughness.isKnown ? kNeverTooShortSignal : kNeverTooShort);
  for (int label = 0; label < hasInstant.size(); ++label) {
    const bool hasLimit = logLength.isKnown && !hasInstant[label];
    familiarity.shortest.push_back(hasLimit ? roundToDigits(share * std::exp(logLength.means[label]), 3) : 0);
  }
}

/// Fits a stage's means and weights, and gives each recording's distance from a fit without it.
class StageFit {
 public:
  StageFit(Matrix profiles, std::span<const int> labels, int classes)
      : residuals_(std::move(profiles)), labels_(labels), sizes_(classes) {
    stage_.means = Matrix::zeros(classes, residuals_.columns);
    for (const int label : labels) ++sizes_[label];
    for (int row = 0; row < labels.size(); ++row) {
      addScaled(stage_.means.row(labels[row]), 1 / sizes_[labels[row]], residuals_.row(row));
    }
    for (int row = 0; row < labels.size(); ++row) addScaled(residuals_.row(row), -1, stage_.means.row(labels[row]));
    distances_.resize(labels.size());
    const int counts = residuals_.columns / (1 + kProfileParts);
    weighColumns(0, counts, kLeastVariance[0]);
    weighColumns(counts, residuals_.columns, kLeastVariance[1]);
  }

  ProfileStage finish() && {
    setLimits();
    for (double& mean : stage_.means.values) mean = std::round(100 * mean) / 100;
    for (double& weight : stage_.weights) weight = roundToDigits(weight, 2);
    return std::move(stage_);
  }

 private:
  double degreesOfFreedom() const { return static_cast<double>(labels_.size()) - sizes_.size(); }

  /// Scales these columns so that their typical distance is 1.
  void weighColumns(int first, int end, double leastVariance) {
    const double freedom = std::max(2.0, degreesOfFreedom());
    std::vector<double> squares(end);
    for (int row = 0; row < residuals_.rows; ++row) {
      for (int at = first; at < end; ++at) squares[at] += residuals_(row, at) * residuals_(row, at);
    }
    const double pooled = std::accumulate(squares.begin(), squares.end(), 0.0) / freedom / std::max(1, end - first);
    const double added = kVariancePooling * pooled + leastVariance;
    std::vector<double> distances(residuals_.rows);
    double typical = 0, tested = 0;
    for (int row = 0; row < residuals_.rows; ++row) {
      const double size = sizes_[labels_[row]];
      if (size < 2) continue;
      const double leftOut = size / (size - 1);
      for (int at = first; at < end; ++at) {
        const double square = leftOut * residuals_(row, at) * residuals_(row, at);
        distances[row] += leftOut * square / ((squares[at] - square) / (freedom - 1) + added);
      }
      distances[row] = std::sqrt(distances[row]);
      typical += (distances[row] - typical) / ++tested;
    }
    typical = std::max(1.0, typical);
    addScaled(distances_, 0.5 / typical, distances);
    for (int at = first; at < end; ++at)
      stage_.weights.push_back(1 / (squares[at] / freedom + added) / (typical * typical));
  }

  void setLimits() {
    std::vector<double> sums(sizes_.size(), kPriorRecordings), ratios;
    for (int row = 0; row < labels_.size(); ++row) sums[labels_[row]] += sizes_[labels_[row]] > 1 ? distances_[row] : 1;
    for (int row = 0; row < labels_.size(); ++row) {
      const int label = labels_[row];
      const double others = (sums[label] - distances_[row]) / (sizes_[label] - 1 + kPriorRecordings);
      if (sizes_[label] > 1) ratios.push_back(distances_[row] / others);
    }
    // One recording of each class says nothing about how far others may differ.
    double limit = kInfinity;
    if (!ratios.empty()) {
      std::sort(ratios.begin(), ratios.end());
      const double count = ratios.size(), mean = std::accumulate(ratios.begin(), ratios.end(), 0.0) / count;
      const double deviation = std::sqrt(std::max(0.0, dot(ratios, ratios) / count - mean * mean));
      limit = std::max({ratios[static_cast<int>(kFamiliarQuantile * count)], mean + kFamiliarDeviations * deviation,
                        1 + kFewExamplesAllowance / std::sqrt(count)});
    }
    for (int label = 0; label < sizes_.size(); ++label) {
      stage_.limits.push_back(roundToDigits(limit * sums[label] / (sizes_[label] + kPriorRecordings), 3));
    }
  }

  Matrix residuals_;
  std::span<const int> labels_;
  std::vector<double> sizes_, distances_;
  ProfileStage stage_;
};

}  // namespace

Job<Familiarity> learnFamiliarity(const Dataset& recordings, int count, const std::vector<std::string>& actions,
                                  bool learnsBeginnings) {
  const int classes = recordings.labels.size();
  const std::vector<int> members = sampleOfClasses(recordings, count, std::max(kMostProfiled, 5 * classes), false);
  const Dataset sample = withActions(selectRecordings(recordings, members), actions);
  Familiarity familiarity{slotsByFrequency(sample, std::max(kFewestSlots, kMostProfileCells / classes))};
  const int slots = actions.empty() ? 0 : std::ranges::max(familiarity.slotOf) + 1;
  for (int at = 0; at < count; ++at) familiarity.knowsEmpty |= recordings.offsets[at] == recordings.offsets[at + 1];

  learnLimitsOfWholes(recordings, members, familiarity);

  std::vector<TimeSpan> spans(members.size());
  for (int stage = 0; stage <= kBeginnings.size(); ++stage) {
    for (int at = 0; at < spans.size(); ++at) {
      spans[at] = stage == 0 ? extentOf(sample, at) : beginningOf(sample, at, kBeginnings[stage - 1]);
    }
    familiarity.stages.push_back(
        StageFit(profilesOf(sample, familiarity.slotOf, slots, spans), sample.label, classes).finish());
    familiarity.stages.back().trust = stage == 0 || learnsBeginnings;
    co_yield Progress{"training"};
  }
  co_return familiarity;
}

Job<Recognizer> withTrustInBeginnings(Recognizer recognizer, const Dataset& recordings) {
  SavedRecognizer saved = recognizer.saved();
  std::vector<ProfileStage>& stages = saved.familiarity->stages;
  if (stages.back().trust == 1) co_return recognizer;
  RecordingCollector collector(recordings);
  for (const int recording : sampleOfClasses(recordings, saved.training.recordings, kBeginningsTried, true)) {
    for (const TimeSpan range : kBeginnings)
      collector.add(recordings, recording, beginningOf(recordings, recording, range));
  }
  const Dataset beginnings = std::move(collector).finish();
  Recognition found = co_await recognizer.recognize(beginnings);
  const Matrix profiles = saved.familiarity->profiles(withActions(beginnings, saved.space.actions));

  // The mean probability of the answers is to be the share of them that are right. Starting from one answer that was
  // sure and wrong keeps a few lucky ones from earning trust.
  std::vector<double> earned(stages.size()), claimed(stages.size(), 1);
  for (int row = 0; row < profiles.rows; ++row) {
    const int label = found.labels[row];
    const int stage = saved.familiarity->resemblance(beginnings, row, profiles.row(row), label).stage;
    if (stage <= 0) continue;
    const double share = 1.0 * saved.classSizes[label] / saved.training.recordings;
    softmax(found.scores.row(row), saved.inverseTemperature);
    earned[stage] += (label == beginnings.label[row]) - share;
    claimed[stage] += found.scores(row, label) - share;
  }
  for (int stage = 1; stage < stages.size(); ++stage) {
    const double trust = earned[stage] / std::max(1.0, claimed[stage]);
    stages[stage].trust = roundToDigits(std::clamp(trust, 0.0, kMostTrustInUnfamiliar), 2);
  }
  co_return Recognizer(std::move(saved));
}

}  // namespace tempolearn
