#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace tempolearn {

/// Replaces the scores by probabilities in proportion to exp(inverseTemperature × score), and returns the logarithm of
/// the sum of those exponentials.
inline double softmax(std::span<double> scores, double inverseTemperature = 1) {
  const double largest = *std::ranges::max_element(scores);
  double sum = 0;
  for (double& score : scores) sum += score = std::exp(inverseTemperature * (score - largest));
  for (double& score : scores) score /= sum;
  return inverseTemperature * largest + std::log(sum);
}

}  // namespace tempolearn
