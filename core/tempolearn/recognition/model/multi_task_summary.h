// What a saved model remembers of its multi-task fit.
#pragma once

#include <optional>

#include "tempolearn/numerics/matrix.h"

namespace tempolearn {

/// The four terms of the objective, in its order.
struct ObjectiveTerms {
  double loss = 0, relatedness = 0, ridge = 0, sparsity = 0;
  TEMPOLEARN_FIELDS(loss, relatedness, ridge, sparsity)
};

struct SolverSummary {
  double objective = 0;
  ObjectiveTerms terms;
  /// The objective is proved to be within this share of the optimum.
  double gap = 1;
  /// Whether the gap is within `optimalityGap`.
  bool converged = false;
  /// Passes over X, and updates of Ω.
  int iterations = 0, rounds = 0;
  TEMPOLEARN_FIELDS(objective, terms, gap, converged, iterations, rounds)
};

/// How aMTL, MTL or GL was fitted.
struct MultiTaskSummary {
  double lambda = 0, gamma = 0, theta = 0;
  /// 1 if the patterns were chosen by how much they differ between classes, 0 if by their weights. Absent without
  /// tuning.
  std::optional<double> focus;
  SolverSummary solver;
  TEMPOLEARN_FIELDS(lambda, gamma, theta, focus, solver)
};

/// Ωᵢⱼ / √(Ωᵢᵢ Ωⱼⱼ), from −1 to 1. A task without weights is related to no other.
Matrix relatednessOf(const Matrix& omega);

}  // namespace tempolearn
