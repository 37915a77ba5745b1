#include "tempolearn/recognition/training/validation_score.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tempolearn/common/options.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/softmax.h"
#include "tempolearn/recognition/model/classifier.h"
#include "tempolearn/recognition/training/calibration.h"

namespace tempolearn {
namespace {

/// In standard errors.
constexpr double kClearGain = 2, kPossibleLoss = 1;
/// What a smaller model may lose, by either measure.
constexpr double kSlightBrierScore = 0.002, kSlightSquaredError = 0.01;

/// The mean rise from `before` to `after`, plus some standard errors and what rounding could cause.
double greatestRise(std::span<const double> before, std::vector<double> after, double standardErrors) {
  const double count = before.size();
  if (count < 2) return kInfinity;
  addScaled(after, -1, before);
  const double mean = std::accumulate(after.begin(), after.end(), 0.0) / count;
  return mean + standardErrors * std::sqrt(std::max(0.0, dot(after, after) / count - mean * mean) / (count - 1)) + 1e-6;
}

double squaredError(std::span<const double> values, int label) {
  return dot(values, values) - 2 * values[label] + 1;
}

std::vector<double> classCounts(std::span<const int> labels, int classes) {
  std::vector<double> sizes(classes);
  for (const int label : labels) ++sizes[label];
  return sizes;
}

}  // namespace

bool ValidationScore::isClearlyBetterThan(const ValidationScore& other) const {
  // Calibration gives all faultless candidates the same probabilities, so only their margins tell them apart.
  return greatestRise(other.brierScores, brierScores, kClearGain) < 0 ||
         (balancedError == 0 && greatestRise(other.squaredErrors, squaredErrors, kClearGain) < 0);
}

bool ValidationScore::isAsGoodAs(const ValidationScore& other) const {
  return greatestRise(other.brierScores, brierScores, kPossibleLoss) <= kSlightBrierScore &&
         greatestRise(other.squaredErrors, squaredErrors, kPossibleLoss) <= kSlightSquaredError;
}

ValidationScore scoreValidation(Matrix scores, std::span<const int> labels) {
  const std::vector<double> sizes = classCounts(labels, scores.columns);
  ValidationScore result{scores, calibratedInverseTemperature(scores, labels)};
  for (int row = 0; row < scores.rows; ++row) {
    const int label = labels[row];
    const std::span<double> own = scores.row(row);
    result.balancedError += (bestOf(own) != label) / sizes[label] / scores.columns;
    result.squaredErrors.push_back(squaredError(own, label));
    softmax(own, result.inverseTemperature);
    result.brierScores.push_back(squaredError(own, label));
  }
  return result;
}

std::vector<double> liftRareClasses(ValidationScore& score, std::span<const int> labels) {
  const Matrix plain = score.scores;
  const std::vector<double> sizes = classCounts(labels, plain.columns);
  std::vector<double> chosen(plain.columns);
  for (const double share : {0.5, 1.0}) {
    std::vector<double> offsets(plain.columns);
    addScaled(offsets, -share / std::max<double>(1, labels.size()), sizes);
    Matrix lifted = plain;
    for (int row = 0; row < lifted.rows; ++row) addScaled(lifted.row(row), 1, offsets);
    ValidationScore trial = scoreValidation(std::move(lifted), labels);
    if (!trial.isClearlyBetterThan(score)) continue;
    trial.squaredWeights = score.squaredWeights;
    score = std::move(trial);
    chosen = std::move(offsets);
  }
  return chosen;
}

}  // namespace tempolearn
