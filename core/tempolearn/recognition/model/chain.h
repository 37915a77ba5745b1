// A Markov chain and its forward pass (Rabiner, 1989), for the HMM and the CRF alike.
// A path s₀, s₁, ... has the weight
//
//   initial[s₀] × potentials(0, s₀) × transition(s₀, s₁) × potentials(1, s₁) × ...
#pragma once

#include <span>
#include <vector>

#include "tempolearn/numerics/matrix.h"

namespace tempolearn::baselines {

struct Chain {
  std::vector<double> initial;
  Matrix transition;

  static Chain zeros(int states) { return {std::vector<double>(states), Matrix::zeros(states, states)}; }
};

/// The forward pass, a step at a time in constant memory. The chain must outlive it.
class ForwardFilter {
 public:
  explicit ForwardFilter(const Chain& chain);

  /// Takes one step's potentials, and gives that step's posterior over the states given the steps so far. The two may
  /// be the same row. Returns the factor that scaled the posterior to sum to 1.
  double advance(std::span<const double> potentials, std::span<double> posterior);

  /// The logarithm of the total weight of all paths so far, which is 0 before the first step.
  double logTotal() const;

 private:
  const Chain& chain_;
  /// Indices that let the sparse kernels, which keep their sums in registers, multiply by a dense row.
  std::vector<int> everyState_;
  /// The weight of arriving in each state at the next step.
  std::vector<double> reach_;
  double logTotal_ = 0, unlogged_ = 1;
};

}  // namespace tempolearn::baselines
