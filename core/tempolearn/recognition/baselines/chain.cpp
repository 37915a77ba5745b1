#include "tempolearn/recognition/baselines/chain.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/numerics/kernels.h"
#include "tempolearn/numerics/matrices.h"

namespace tempolearn::baselines {

ForwardFilter::ForwardFilter(const Chain& chain)
    : chain_(chain), everyState_(indicesBelow(chain.initial.size())), reach_(chain.initial) {}

double ForwardFilter::advance(std::span<const double> potentials, std::span<double> posterior) {
  const int states = reach_.size();
  double sum = 0;
  for (int state = 0; state < states; ++state) sum += posterior[state] = reach_[state] * potentials[state];
  const double scale = 1 / sum;
  std::ranges::fill(reach_, 0);
  for (double& share : posterior) share *= scale;
  gatherRows({everyState_.data(), posterior.data(), states}, chain_.transition.values.data(), states, reach_);
  // A logarithm costs more than the rest of a step, so it waits until the product nears the end of its range.
  unlogged_ *= sum;
  if (unlogged_ < 1e-100 || unlogged_ > 1e100) {
    logTotal_ = logTotal();
    unlogged_ = 1;
  }
  return scale;
}

double ForwardFilter::logTotal() const {
  return logTotal_ + std::log(unlogged_);
}

double smoothPaths(const Chain& chain, Matrix& potentials, Chain& expected) {
  const int states = potentials.columns;
  ForwardFilter filter(chain);
  Matrix forward = Matrix::zeros(potentials.rows, states);
  std::vector<double> scales(potentials.rows);
  for (int step = 0; step < potentials.rows; ++step) {
    scales[step] = filter.advance(potentials.row(step), forward.row(step));
  }

  const std::vector<int> everyState = indicesBelow(states);
  const Matrix reversed = transposed(chain.transition);
  // The expected uses of each transition, but for the factor that is its own weight.
  Matrix passages = Matrix::zeros(states, states);
  std::vector<double> backward(states, 1.0);
  std::vector<double> onward(states);
  for (int step = potentials.rows - 1; step >= 0; --step) {
    for (int state = 0; state < states; ++state) {
      onward[state] = potentials(step, state) * backward[state] * scales[step];
      potentials(step, state) = forward(step, state) * std::exchange(backward[state], 0);
    }
    if (step == 0) break;
    gatherRows({everyState.data(), onward.data(), states}, reversed.values.data(), states, backward);
    scatterRows({everyState.data(), &forward(step - 1, 0), states}, onward, passages.values.data());
  }
  for (int at = 0; at < passages.values.size(); ++at) {
    expected.transition.values[at] += passages.values[at] * chain.transition.values[at];
  }
  for (int state = 0; potentials.rows > 0 && state < states; ++state) expected.initial[state] += potentials(0, state);
  return filter.logTotal();
}

}  // namespace tempolearn::baselines
