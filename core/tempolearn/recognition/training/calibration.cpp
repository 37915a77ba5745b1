#include "tempolearn/recognition/training/calibration.h"

#include <cmath>
#include <numeric>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/softmax.h"

namespace tempolearn {
namespace {

constexpr int kMostCalibrationSteps = 60;

/// The first two derivatives of the summed log loss.
struct LossShape {
  double slope = 0, curvature = 0;
};

/// `smoothing` is the share of each label that is spread over the other classes.
LossShape lossAt(double inverseTemperature, const Matrix& scores, std::span<const int> labels, double smoothing) {
  LossShape loss;
  std::vector<double> probabilities;
  for (int row = 0; row < scores.rows; ++row) {
    const std::span<const double> own = scores.row(row);
    probabilities.assign(own.begin(), own.end());
    softmax(probabilities, inverseTemperature);
    const double others = (std::accumulate(own.begin(), own.end(), 0.0) - own[labels[row]]) / (scores.columns - 1);
    const double wanted = (1 - smoothing) * own[labels[row]] + smoothing * others;
    const double expected = dot(probabilities, own);
    loss.slope += expected - wanted;
    for (int label = 0; label < scores.columns; ++label) {
      loss.curvature += probabilities[label] * (own[label] - expected) * (own[label] - expected);
    }
  }
  return loss;
}

}  // namespace

double calibratedInverseTemperature(const Matrix& scores, std::span<const int> labels) {
  const double count = labels.size();
  if (count == 0) return 1;
  // As in Platt (1999): n right answers do not prove an error rate below 1 / (n + 2).
  const double smoothing = 1 / (count + 2);
  // The loss is convex, so Newton's method needs only to be kept within the bounds found so far.
  double low = 0, high = kInfinity, inverseTemperature = 0;
  for (int step = 0; step < kMostCalibrationSteps; ++step) {
    const LossShape loss = lossAt(inverseTemperature, scores, labels, smoothing);
    (loss.slope < 0 ? low : high) = inverseTemperature;
    const double next = inverseTemperature - loss.slope / loss.curvature;
    if (high == 0 || !std::isfinite(next) || std::abs(next - inverseTemperature) <= 1e-4 * inverseTemperature) break;
    inverseTemperature = next > low && next < high ? next : (low + high) / 2;
  }
  return inverseTemperature;
}

}  // namespace tempolearn
