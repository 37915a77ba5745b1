#include "tempolearn/recognition/model/calibration.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/numerics/dense.h"

namespace tempolearn {
namespace {

constexpr int kMostCalibrationSteps = 60;

/// The first two derivatives of the summed log loss.
struct LossShape {
  double slope = 0, curvature = 0;
};

/// `doubt` is the share of each label that is spread over the other classes.
LossShape lossAt(double sharpness, const Matrix& scores, std::span<const int> labels, double doubt) {
  LossShape loss;
  std::vector<double> probabilities;
  for (int row = 0; row < scores.rows; ++row) {
    if (labels[row] < 0) continue;
    const std::span<const double> own = scores.row(row);
    probabilities.assign(own.begin(), own.end());
    toProbabilities(probabilities, sharpness);
    const double others = (std::accumulate(own.begin(), own.end(), 0.0) - own[labels[row]]) / (scores.columns - 1);
    const double wanted = (1 - doubt) * own[labels[row]] + doubt * others;
    const double expected = dot(probabilities, own);
    loss.slope += expected - wanted;
    for (int label = 0; label < scores.columns; ++label) {
      loss.curvature += probabilities[label] * (own[label] - expected) * (own[label] - expected);
    }
  }
  return loss;
}

}  // namespace

double calibratedSharpness(const Matrix& scores, std::span<const int> labels) {
  const double count = std::ranges::count_if(labels, [](int label) { return label >= 0; });
  if (count == 0) return 1;
  // As in Platt (1999): n right answers do not prove an error rate below 1 / (n + 2).
  const double doubt = 1 / (count + 2);
  // The loss is convex, so Newton's method needs only to be kept within the bounds found so far.
  double low = 0, high = kInfinity, sharpness = 0;
  for (int step = 0; step < kMostCalibrationSteps; ++step) {
    const LossShape loss = lossAt(sharpness, scores, labels, doubt);
    (loss.slope < 0 ? low : high) = sharpness;
    const double next = sharpness - loss.slope / loss.curvature;
    if (high == 0 || !std::isfinite(next) || std::abs(next - sharpness) <= 1e-4 * sharpness) break;
    sharpness = next > low && next < high ? next : (low + high) / 2;
  }
  return sharpness;
}

void toProbabilities(std::span<double> scores, double sharpness) {
  const double largest = scores[bestOf(scores)];
  double total = 0;
  for (double& score : scores) total += score = std::exp(sharpness * (score - largest));
  for (double& score : scores) score /= total;
}

int bestOf(std::span<const double> scores) {
  return std::ranges::max_element(scores) - scores.begin();
}

}  // namespace tempolearn
