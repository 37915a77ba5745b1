// Adaptive multi-task learning (Liu, Nie, Han, Zhang and Rosenblum, IJCAI 2015):
//
//   minimise ½‖XW − Y‖² + λ tr(W Ω⁻¹ Wᵀ) + γ‖W‖² + θ‖W‖₂,₁   with Ω ⪰ 0 and tr Ω = 1
//
// With the best Ω the second term is λ times the squared nuclear norm of W, so there is one optimum. Each round
// improves W for the present Ω, bounds the distance from that optimum by duality, and updates Ω in closed form.
#pragma once

#include <memory>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/common/options.h"
#include "tempolearn/numerics/matrix.h"
#include "tempolearn/numerics/sparse_matrix.h"
#include "tempolearn/recognition/model/multi_task_summary.h"

namespace tempolearn {

TEMPOLEARN_ENUM(SolverName, dual, fista)

struct SolverOptions {
  SolverName solver = SolverName::dual;
  double optimalityGap = 2e-5;
  int maxIterations = 20000;
  int roundLength = 50;

  OptionTable table();
};

struct MultiTaskOptions {
  double lambda = 0.05;
  double gamma = 0.001;
  double theta = 0.01;
  SolverOptions solving;
  /// Puts ‖W‖₁ in place of ‖W‖₂,₁, for the Lasso. That norm changes when tasks are rotated, so lambda must be 0.
  bool isEntrywise = false;

  OptionTable table();
};

struct MultiTaskFit {
  /// Features × tasks.
  Matrix weights;
  /// Zeros, unless they were asked for.
  std::vector<double> intercepts;
  Matrix omega;
  SolverSummary summary;
  TEMPOLEARN_FIELDS(weights, intercepts, omega, summary)
};

/// Refuses more tasks than the solver takes.
void requireTasksFit(int tasks);

/// Solves for one X and Y, any number of times. The Gram matrix is made once, and each solution starts from the last.
/// Run one of its jobs at a time.
class MultiTaskSolver {
 public:
  /// With `hasIntercepts`, each task also gets a constant that is not penalised.
  MultiTaskSolver(SparseMatrix x, Matrix y, bool hasIntercepts = false);

  /// Before the first round: a matrix close to XXᵀ, to save making that. It affects only the speed.
  void suggestGram(Matrix gram);

  Job<MultiTaskFit> solve(MultiTaskOptions options);

  /// The same in parts: `begin`, then `round` until `isFinished`. `fit` may be asked for after any round.
  void begin(const MultiTaskOptions& options);
  Job<> round();
  bool isFinished() const;
  Job<MultiTaskFit> fit() const;

  /// The next solution starts from W = 0.
  void forgetSolution();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Checks matrices from a caller, and solves once.
Job<MultiTaskFit> fitMultiTask(const Matrix& x, Matrix y, MultiTaskOptions options, bool hasIntercepts);

}  // namespace tempolearn
