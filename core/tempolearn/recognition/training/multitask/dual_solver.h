#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "tempolearn/numerics/cholesky.h"
#include "tempolearn/numerics/lbfgs.h"
#include "tempolearn/recognition/training/multitask/iterate.h"

namespace tempolearn {

/// The default solver for W: L-BFGS on the dual, which is smooth because γ > 0 and has only rows × tasks unknowns.
///
/// Without θ the dual's Hessian for column k is I + XXᵀ/2cₖ, so its inverse is the preconditioner. Ridges that are
/// close share a Cholesky factor, which is far cheaper than the eigenvectors of XXᵀ. With many rows, a low-rank
/// FFᵀ stands in for XXᵀ, and Woodbury's identity needs only factors of FᵀF.
class DualSolver {
 public:
  /// Runs until the gap for the present Ω is below `wantedGap`, and returns the number of passes that it made.
  Job<int> improve(const MultiTaskProblem& problem, Iterate& iterate, double wantedGap, int mostSteps);

  /// Call this when the basis or a penalty has changed.
  void forgetCurvature() { search_.reset(); }

  void suggestGram(Matrix gram) { gram_ = std::move(gram); }

 private:
  struct Factor {
    double ridge = 0;
    Matrix lower;
  };

  Job<> prepareFactors(const MultiTaskProblem& problem, const std::vector<double>& ridges);
  void solve(const Factor& factor, std::span<const std::span<double>> vectors) const;
  Job<Matrix> precondition(const Matrix& gradient, const std::vector<double>& ridges) const;

  bool isPrepared_ = false;
  /// XXᵀ, or else FᵀF.
  Matrix gram_;
  LowRank lowRank_;
  double gramTrace_ = 0;
  std::vector<Factor> factors_;
  /// For each column, an index into the factors, or -1.
  std::vector<int> factorOf_;
  std::optional<Lbfgs> search_;
};

}  // namespace tempolearn
