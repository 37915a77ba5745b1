#include "tempolearn/recognition/model/chain.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/lists.h"
#include "tempolearn/numerics/kernels.h"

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

}  // namespace tempolearn::baselines
