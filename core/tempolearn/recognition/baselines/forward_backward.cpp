#include "tempolearn/recognition/baselines/forward_backward.h"

#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/numerics/kernels.h"
#include "tempolearn/numerics/matrices.h"

namespace tempolearn::baselines {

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
