#include "tempolearn/common/random.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace tempolearn {

double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

int Random::weighted(std::span<const double> weights) {
  double left = uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  std::size_t index = 0;
  for (; index + 1 < weights.size() && left >= weights[index]; ++index) left -= weights[index];
  return static_cast<int>(index);
}

}  // namespace tempolearn
