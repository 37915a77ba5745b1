#include "tempolearn/recognition/training/verdict.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tempolearn/numerics/dense.h"
#include "tempolearn/recognition/model/calibration.h"

namespace tempolearn {
namespace {

/// The mean fall in the losses, less two standard errors and what rounding could cause.
double certainFall(std::vector<double> falls, std::span<const double> losses) {
  const double count = losses.size();
  if (count < 2) return 0;
  addScaled(falls, -1, losses);
  const double mean = std::accumulate(falls.begin(), falls.end(), 0.0) / count;
  return mean - 2 * std::sqrt(std::max(0.0, dot(falls, falls) / count - mean * mean) / (count - 1)) - 1e-6;
}

/// `relief` is how much of each class's share is taken off its scores.
Verdict judgeAt(double relief, Matrix scores, std::span<const int> labels) {
  std::vector<double> sizes(scores.columns);
  for (const int label : labels) {
    if (label >= 0) ++sizes[label];
  }
  Verdict verdict{std::vector<double>(scores.columns)};
  addScaled(verdict.offsets, -relief / std::max<double>(1, labels.size()), sizes);
  for (int row = 0; row < scores.rows; ++row) addScaled(scores.row(row), 1, verdict.offsets);
  verdict.sharpness = calibratedSharpness(scores, labels);
  for (int row = 0; row < scores.rows; ++row) {
    const int label = labels[row];
    if (label < 0) continue;
    const std::span<double> own = scores.row(row);
    verdict.balancedError += (bestOf(own) != label) / sizes[label] / scores.columns;
    verdict.squaredErrors.push_back(dot(own, own) - 2 * own[label] + 1);
    toProbabilities(own, verdict.sharpness);
    verdict.doubts.push_back(1 - own[label]);
  }
  return verdict;
}

}  // namespace

double Verdict::leadOver(const Verdict& other) const {
  const double lead = certainFall(other.doubts, doubts);
  // Calibration leaves all faultless settings the same doubt, so only their margins tell them apart.
  return balancedError > 0 ? lead : std::max(lead, certainFall(other.squaredErrors, squaredErrors));
}

Verdict judge(const Matrix& scores, std::span<const int> labels) {
  return judgeAt(0, scores, labels);
}

Verdict judgeWithOffsets(const Matrix& scores, std::span<const int> labels) {
  Verdict best = judge(scores, labels);
  for (const double relief : {0.5, 1.0}) {
    Verdict verdict = judgeAt(relief, scores, labels);
    if (verdict.leadOver(best) > 0) best = std::move(verdict);
  }
  return best;
}

}  // namespace tempolearn
