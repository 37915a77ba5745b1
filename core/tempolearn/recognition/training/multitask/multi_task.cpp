#include "tempolearn/recognition/training/multitask/multi_task.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/recognition/training/multitask/dual_solver.h"
#include "tempolearn/recognition/training/multitask/fista.h"
#include "tempolearn/recognition/training/multitask/optimality.h"

namespace tempolearn {
namespace {

constexpr double kMostSmoothing = 0.1, kLeastSmoothing = 1e-9;
/// Ω's smoothing falls only until it causes this share of the gap. The less of it, the slower Ω's eigenvectors turn.
constexpr double kSmoothingShare = 0.3;
/// W is solved only until its own error is this share of the whole gap; the rest is Ω's.
constexpr double kShareOfGap = 0.1;
/// L-BFGS keeps some forty copies of the dual variables. Past this many, FISTA takes over, which keeps five.
constexpr double kMostDualVariables = 1e6;
constexpr int kMostTasks = 1000;

}  // namespace

OptionTable SolverOptions::table() {
  return {
      {"solver", choice(solver), "'fista' is the paper's solver; 'dual' reaches the same optimum far sooner."},
      {"optimalityGap", &optimalityGap, "Stop once the objective is proved to be within this share of its optimum.",
       Range::between(1e-7, 1)},
      {"maxIterations", &maxIterations, "Stop after about this many passes over the features, optimal or not.",
       Range::atLeast(1)},
      {"roundLength", &roundLength, "The most passes between two updates of Omega.", Range::atLeast(1)},
  };
}

OptionTable MultiTaskOptions::table() {
  return OptionTable{
             {"lambda", &lambda, "How strongly related tasks are drawn together.", Range::atLeast(0)},
             {"gamma", &gamma, "How strongly all weights are shrunk.", Range::above(0)},
             {"theta", &theta, "How strongly whole features are dropped.", Range::atLeast(0)},
         } +
         solving.table();
}

void requireTasksFit(int tasks) {
  if (tasks <= kMostTasks) return;
  fail(ErrorCode::tooLarge, "There are ", tasks, " classes or tasks, and aMTL takes at most ", kMostTasks,
       ". Check that the labels are categories.");
}

struct MultiTaskSolver::State {
  SparseMatrix x;
  Matrix y;
  bool hasIntercepts = false;

  std::optional<MultiTaskProblem> problem;
  MultiTaskOptions options;
  Iterate iterate;
  DualSolver dualSolver;
  Fista fista;
  /// Of the present weights, in the present basis.
  SingularValues spectrum;
  double lowerBound = 0;
  double smoothing = kMostSmoothing;
  SolverSummary summary;

  void startFromZero() {
    const int tasks = problem->targets.columns;
    iterate = {.basis = identityMatrix(tasks),
               .targets = problem->targets,
               .weights = Matrix::zeros(problem->features.rows(), tasks),
               .fitted = Matrix::zeros(problem->targets.rows, tasks)};
    iterate.dual = iterate.fitted;
    spectrum = {std::vector<double>(tasks), identityMatrix(tasks)};
  }

  Job<> updateOmega() {
    iterate.theta = options.theta;
    iterate.groupSize = options.isEntrywise ? 1 : iterate.targets.columns;
    iterate.ridges = omegaEigenvalues(spectrum, smoothing);
    for (double& ridge : iterate.ridges) ridge = options.gamma + options.lambda / ridge;
    if (options.lambda == 0) co_return;
    for (Matrix* matrix : {&iterate.basis, &iterate.targets, &iterate.weights, &iterate.fitted, &iterate.dual}) {
      co_await multiplyBy(*matrix, spectrum.vectors);
    }
    co_await fista.rotate(spectrum.vectors);
    dualSolver.forgetCurvature();
  }

  Job<> updateWeights() {
    const SolverOptions& solving = options.solving;
    const int steps = std::min(solving.roundLength, solving.maxIterations - summary.iterations);
    if (solving.solver == SolverName::fista || iterate.dual.values.size() > kMostDualVariables) {
      co_await fista.improve(*problem, iterate, steps);
      summary.iterations += steps;
      co_return;
    }
    const double wantedGap = summary.rounds == 0 ? kInfinity : kShareOfGap * summary.gap * summary.objective;
    summary.iterations += co_await dualSolver.improve(*problem, iterate, wantedGap, steps);
  }

  void record(Assessment assessment) {
    const ObjectiveTerms& terms = summary.terms = assessment.terms;
    summary.objective = terms.loss + terms.relatedness + terms.ridge + terms.sparsity;
    if (!std::isfinite(summary.objective)) {
      fail(ErrorCode::invalidData, "The numbers overflowed. Scale the data or the penalties nearer to 1.");
    }
    lowerBound = std::fmax(lowerBound, assessment.lowerBound);
    summary.gap = summary.objective > lowerBound ? 1 - lowerBound / summary.objective : 0;
    const double allowed = kSmoothingShare * summary.gap * summary.objective;
    while (smoothing > kLeastSmoothing && gapOfSmoothing(assessment.spectrum, smoothing, options) > allowed) {
      smoothing /= 1.5;
    }
    summary.converged = summary.gap <= options.solving.optimalityGap;
    ++summary.rounds;
    spectrum = std::move(assessment.spectrum);
  }
};

MultiTaskSolver::MultiTaskSolver(SparseMatrix x, Matrix y, bool hasIntercepts) : state_(std::make_shared<State>()) {
  requireTasksFit(y.columns);
  state_->x = std::move(x);
  state_->y = std::move(y);
  state_->hasIntercepts = hasIntercepts;
}

void MultiTaskSolver::suggestGram(Matrix gram) {
  state_->dualSolver.suggestGram(std::move(gram));
}

void MultiTaskSolver::begin(const MultiTaskOptions& options) {
  validate(options);
  state_->options = options;
  state_->summary = {};
  state_->lowerBound = 0;
  state_->smoothing = kMostSmoothing;
  state_->fista = {};
  state_->dualSolver.forgetCurvature();
}

void MultiTaskSolver::forgetSolution() {
  if (state_->problem) state_->startFromZero();
}

bool MultiTaskSolver::isFinished() const {
  return state_->summary.converged || state_->summary.iterations >= state_->options.solving.maxIterations;
}

Job<> MultiTaskSolver::round() {
  State& state = *state_;
  if (!state.problem) {
    state.problem = co_await prepareProblem(std::move(state.x), std::move(state.y), state.hasIntercepts);
    state.startFromZero();
  }
  co_await state.updateOmega();
  co_await state.updateWeights();
  state.record(co_await assess(*state.problem, state.iterate, state.options));
}

Job<MultiTaskFit> MultiTaskSolver::fit() const {
  const State& state = *state_;
  const int tasks = state.iterate.basis.rows;
  MultiTaskFit fit{state.iterate.weights, state.problem->targetMeans, Matrix::zeros(tasks, tasks), state.summary};
  const Matrix back = transposed(state.iterate.basis);
  co_await multiplyBy(fit.weights, back);
  fit.intercepts.resize(tasks);
  const std::vector<double>& means = state.problem->featureMeans;
  for (int feature = 0; feature < means.size(); ++feature) {
    addScaled(fit.intercepts, -means[feature], fit.weights.row(feature));
  }

  Matrix eigenvectors = transposed(state.spectrum.vectors);
  co_await multiplyBy(eigenvectors, back);
  const std::vector<double> eigenvalues = omegaEigenvalues(state.spectrum, 0);
  for (int rank = 0; rank < tasks; ++rank) {
    for (int task = 0; task < tasks; ++task) {
      addScaled(fit.omega.row(task), eigenvalues[rank] * eigenvectors(rank, task), eigenvectors.row(rank));
    }
  }
  co_return fit;
}

Job<MultiTaskFit> MultiTaskSolver::solve(MultiTaskOptions options) {
  begin(options);
  double done = 0;
  while (!isFinished()) {
    co_await round().within(done, done);
    // The gap falls about geometrically.
    done = std::fmin(1, std::fmax(done, std::log(state_->summary.gap) / std::log(options.solving.optimalityGap)));
  }
  co_return co_await fit().within(1, 1);
}

Job<MultiTaskFit> fitMultiTask(const Matrix& x, Matrix y, MultiTaskOptions options, bool hasIntercepts) {
  if (x.rows != y.rows) {
    fail(ErrorCode::invalidData, "x has ", x.rows, " rows and y has ", y.rows, ". Give both a row for each example.");
  }
  if (x.values.empty() || y.values.empty()) fail(ErrorCode::invalidData, "x and y each need a row and a column.");
  MultiTaskSolver solver(sparseFrom(x), std::move(y), hasIntercepts);
  co_return co_await solver.solve(options);
}

}  // namespace tempolearn
