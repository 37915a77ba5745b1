#pragma once

#include "tempolearn/recognition/training/multitask/iterate.h"

namespace tempolearn {

/// The paper's solver for W: FISTA (Beck and Teboulle, 2009) with backtracking, and with the gradient restart of
/// O'Donoghue and Candès (2015). The ridges are in the proximal step, so a nearly singular Ω does not shorten it.
class Fista {
 public:
  /// Leaves the residual in the iterate's dual.
  Job<> improve(const MultiTaskProblem& problem, Iterate& iterate, int steps);

  /// Carries the momentum into the next basis.
  Job<> rotate(const Matrix& rotation);

 private:
  Matrix earlierWeights_, earlierFitted_;
  /// An estimate of the largest eigenvalue of XᵀX, raised whenever a step shows it to be too small.
  double lipschitz_ = 0;
  double momentum_ = 1;
};

}  // namespace tempolearn
