#include "tempolearn/recognition/training/multitask/fista.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/matrices.h"

namespace tempolearn {
namespace {

void extrapolate(const Matrix& latest, const Matrix& earlier, double share, Matrix& result) {
  result = latest;
  if (share == 0) return;
  for (int at = 0; at < result.values.size(); ++at)
    result.values[at] += share * (latest.values[at] - earlier.values[at]);
}

/// ⟨to − from, to − other⟩.
double productOfMoves(const Matrix& to, const Matrix& from, const Matrix& other) {
  double sum = 0;
  for (int at = 0; at < to.values.size(); ++at) {
    sum += (to.values[at] - from.values[at]) * (to.values[at] - other.values[at]);
  }
  return sum;
}

}  // namespace

Job<> Fista::improve(const MultiTaskProblem& problem, Iterate& iterate, int steps) {
  const double roundingError = 1e-24 * dot(iterate.targets.values, iterate.targets.values);
  Matrix anchor, anchorFitted;
  for (int step = 0; step < steps; ++step) {
    const double nextMomentum = 0.5 + std::sqrt(0.25 + momentum_ * momentum_);
    extrapolate(iterate.weights, earlierWeights_, (momentum_ - 1) / nextMomentum, anchor);
    extrapolate(iterate.fitted, earlierFitted_, (momentum_ - 1) / nextMomentum, anchorFitted);
    earlierWeights_ = iterate.weights;
    earlierFitted_ = iterate.fitted;
    iterate.fitted = anchorFitted;
    iterate.dual = residualOf(iterate);
    while (true) {
      co_await sweepFeatures(problem, iterate, lipschitz_, anchor);
      const double moved = productOfMoves(iterate.weights, anchor, anchor);
      const double stretched = productOfMoves(iterate.fitted, anchorFitted, anchorFitted);
      if (!(moved > 0 && stretched > lipschitz_ * moved + roundingError)) break;
      lipschitz_ = 1.1 * stretched / moved;
    }
    const bool overshot = productOfMoves(iterate.weights, anchor, earlierWeights_) < 0;
    momentum_ = overshot ? 1 : nextMomentum;
  }
  iterate.dual = residualOf(iterate);
}

Job<> Fista::rotate(const Matrix& rotation) {
  co_await multiplyBy(earlierWeights_, rotation);
  co_await multiplyBy(earlierFitted_, rotation);
}

}  // namespace tempolearn
