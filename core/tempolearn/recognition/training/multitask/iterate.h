// ‖W‖₂,₁ and the loss do not change when the tasks are rotated. So the solvers work in the eigenbasis of Ω, where
// λ tr(W Ω⁻¹ Wᵀ) + γ‖W‖² is a plain ridge of cₖ = γ + λ/ωₖ on column k, and each row of W can be solved by itself.
#pragma once

#include <vector>

#include "tempolearn/recognition/training/multitask/problem.h"

namespace tempolearn {

/// The state of the alternation. Every matrix has a column for each eigenvector of Ω.
struct Iterate {
  /// The eigenvectors.
  Matrix basis;
  std::vector<double> ridges;
  double theta = 0;
  /// How many weights of a row θ drops together: all of them, or one.
  int groupSize = 0;
  Matrix targets;
  Matrix weights;
  /// XW.
  Matrix fitted;
  /// The dual variables, which at the optimum are the residual Y − XW.
  Matrix dual;
};

/// One pass over X. Sets each row w of the weights to the minimiser of
///
///   Σ cₖwₖ² + θ‖w‖ − ⟨xᵀ dual, w⟩ + ½ stiffness ‖w − anchor‖²
///
/// and `fitted` to match. `anchor` is read only if the stiffness is above 0. Returns Σ (cₖ + ½ stiffness) wₖ².
Job<double> sweepFeatures(const MultiTaskProblem& problem, Iterate& iterate, double stiffness, const Matrix& anchor);

/// Y − XW.
Matrix residualOf(const Iterate& iterate);

}  // namespace tempolearn
