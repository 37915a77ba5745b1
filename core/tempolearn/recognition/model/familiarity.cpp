#include "tempolearn/recognition/model/familiarity.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/recognition/model/classifier.h"
#include "tempolearn/recognition/model/recordings.h"

namespace tempolearn {
namespace {

/// Trust halves with each further 10% of distance beyond the limit.
constexpr double kDistanceOfHalfTrust = 0.1;
/// Enough to keep the order of classes that have equal shares.
constexpr double kLeastTrust = 0.01;

}  // namespace

double roughnessOf(const Dataset& dataset, int recording) {
  const int first = dataset.offsets[recording];
  const bool says = first < dataset.offsets[recording + 1] && dataset.attributes.size() == 1 &&
                    dataset.attributes[0].name == kRoughness;
  return says ? dataset.attributes[0].values[first] : kMissing;
}

Matrix profilesOf(const IntervalTable& table, std::span<const int> slotOf, int slots, std::span<const TimeSpan> spans) {
  Matrix profiles = Matrix::zeros(spans.size(), (1 + kProfileParts) * slots);
  for (int at = 0; at < table.intervalCount(); ++at) {
    const int slot = slotOf[table.action[at]], recording = table.recording[at];
    const TimeSpan span = spans[recording];
    if (slot < 0 || table.start[at] > span.end) continue;
    ++profiles(recording, slot);
    if (span.end == span.start) continue;
    const double partsPerUnit = kProfileParts / (span.end - span.start);
    const double from = (table.start[at] - span.start) * partsPerUnit, to = (table.end[at] - span.start) * partsPerUnit;
    for (int part = 0; part < kProfileParts; ++part) {
      const double share = std::min(to, part + 1.0) - std::max<double>(from, part);
      if (share > 0) profiles(recording, (1 + part) * slots + slot) += share;
    }
  }
  for (double& value : profiles.values) value = std::sqrt(value);
  return profiles;
}

double ProfileStage::distance(std::span<const double> profile, int label) const {
  std::array<double, 2> squares{};
  const int counts = means.columns / (1 + kProfileParts);
  for (int column = 0; column < means.columns; ++column) {
    const double difference = profile[column] - means(label, column);
    squares[column >= counts] += weights[column] * difference * difference;
  }
  return (std::sqrt(squares[0]) + std::sqrt(squares[1])) / 2;
}

void Familiarity::check(int actions, int classes) const {
  requireModel(!stages.empty() && slotOf.size() == actions, "it needs a profile, and a slot for each action");
  requireModel(shortest.size() == classes && (roughest.empty() || roughest.size() == classes),
               "it needs limits for each class");
  const int slots = stages[0].weights.size() / (1 + kProfileParts);
  for (const int slot : slotOf) requireModel(slot >= -1 && slot < slots, "an action's slot is out of range");
  for (const ProfileStage& stage : stages) {
    requireMatrix(stage.means, classes, (1 + kProfileParts) * slots);
    requireModel(stage.weights.size() == stage.means.columns && stage.limits.size() == classes &&
                     std::ranges::all_of(stage.weights, [](double weight) { return weight >= 0; }) &&
                     std::ranges::all_of(stage.limits, [](double limit) { return limit > 0; }) &&
                     Range::between(0, 1).contains(stage.trust),
                 "a profile is malformed");
  }
}

Matrix Familiarity::profiles(const Dataset& dataset) const {
  std::vector<TimeSpan> spans(dataset.recordingCount());
  for (int recording = 0; recording < spans.size(); ++recording) spans[recording] = extentOf(dataset, recording);
  return profilesOf(dataset, slotOf, stages[0].weights.size() / (1 + kProfileParts), spans);
}

Resemblance Familiarity::resemblance(const Dataset& dataset, int recording, std::span<const double> profile,
                                     int label) const {
  const TimeSpan extent = extentOf(dataset, recording);
  double leastForWhole = std::fmax(0, shortest[label] / (extent.end - extent.start));
  // Roughness has a narrow range, so a little too much of it counts as far.
  if (!roughest.empty())
    leastForWhole = std::fmax(leastForWhole, std::pow(roughnessOf(dataset, recording) / roughest[label], 4));
  double nearest = kInfinity, nearestUnlearnt = 1;
  Resemblance result;
  for (int at = 0; at < stages.size(); ++at) {
    double ratio = stages[at].distance(profile, label) / stages[at].limits[label];
    if (at == 0) ratio = std::fmax(ratio, leastForWhole);
    if (stages[at].trust == 1) {
      if (ratio <= 1) return {true, 1, at};
      nearest = std::fmin(nearest, ratio);
    } else if (ratio <= nearestUnlearnt) {
      nearestUnlearnt = ratio;
      result = {false, stages[at].trust, at};
    }
  }
  if (result.stage < 0) result.trust = kMostTrustInUnfamiliar * std::exp2((1 - nearest) / kDistanceOfHalfTrust);
  result.trust = std::max(result.trust, kLeastTrust);
  return result;
}

}  // namespace tempolearn
