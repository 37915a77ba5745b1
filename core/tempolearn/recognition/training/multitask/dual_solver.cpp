#include "tempolearn/recognition/training/multitask/dual_solver.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/numerics/cholesky.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/gram.h"
#include "tempolearn/numerics/matrices.h"

namespace tempolearn {
namespace {

/// A factor serves the ridges within this ratio of its own.
constexpr double kRidgeReach = 2;
/// Past twice this many rows, factoring the whole Gram matrix costs more than the steps that it saves.
constexpr int kLowRank = 192;
/// The low-rank factor of this many rows takes 60 MB.
constexpr int kMostLowRankRows = 40000;
/// With fewer values than this in a row of X, a step costs far less than preconditioning it would.
constexpr int kLeastValuesForLowRank = 24;
/// The numbers that all factors together may hold.
constexpr double kFactorBudget = 6.0 * kLargestGram * kLargestGram;

double ratioBetween(double first, double second) {
  return std::max(first / second, second / first);
}

/// The low-rank factor of XXᵀ, for an X with too many rows to make that whole. It leaves X uncentred, which costs the
/// search only a step or two.
Job<LowRank> lowRankOf(const SparseMatrix& features) {
  std::vector<double> diagonal(features.columns);
  for (int at = 0; at < features.values.size(); ++at) {
    diagonal[features.indices[at]] += features.values[at] * features.values[at];
  }
  const auto rowAt = [&features](int row) {
    std::vector<double> products(features.columns);
    for (int feature = 0; feature < features.rows(); ++feature) {
      const int first = features.offsets[feature];
      const int at = indexIn(std::span(features.indices).subspan(first, features.offsets[feature + 1] - first), row);
      if (at >= 0) addScaledRow(features, feature, features.values[first + at], products);
    }
    return products;
  };
  return pivotedCholesky(std::move(diagonal), rowAt, kLowRank);
}

}  // namespace

Job<> DualSolver::prepareFactors(const MultiTaskProblem& problem, const std::vector<double>& ridges) {
  const int size = problem.features.columns;
  if (!isPrepared_) {
    isPrepared_ = true;
    gramTrace_ = dot(problem.features.values, problem.features.values);
    if (size <= kLargestGram) {
      if (gram_.rows != size) gram_ = co_await sumOuterProducts(problem.features).within(0, 0);
      if (problem.isCentred) centreGram(gram_, size);
      std::vector<double> diagonal(size);
      for (int row = 0; row < size; ++row) diagonal[row] = gram_(row, row);
      const auto rowAt = [this](int row) { return std::vector(gram_.row(row).begin(), gram_.row(row).end()); };
      if (size > 2 * kLowRank) lowRank_ = co_await pivotedCholesky(std::move(diagonal), rowAt, kLowRank).within(0, 0);
    } else {
      gram_ = {};
      if (size <= kMostLowRankRows && problem.features.values.size() >= 1.0 * kLeastValuesForLowRank * size)
        lowRank_ = co_await lowRankOf(problem.features).within(0, 0);
    }
    if (lowRank_.factor.rows > 0) {
      const SparseMatrix factor = sparseFrom(lowRank_.factor);
      gram_ = co_await sumOuterProducts(factor).within(0, 0);
    }
  }
  const double room = kFactorBudget / std::max(1, gram_.rows * gram_.rows);
  std::erase_if(factors_, [&](const Factor& factor) {
    return factors_.size() + 1 > room &&
           std::ranges::none_of(ridges, [&](double ridge) { return ratioBetween(ridge, factor.ridge) <= kRidgeReach; });
  });

  factorOf_.assign(ridges.size(), -1);
  for (int task = 0; task < ridges.size(); ++task) {
    const double ridge = ridges[task];
    // Under so large a ridge the Hessian is nearly I.
    if (gram_.rows == 0 || 2 * ridge >= gramTrace_) continue;
    const auto distance = [ridge](const Factor& factor) { return ratioBetween(ridge, factor.ridge); };
    const auto nearest = std::ranges::min_element(factors_, {}, distance);
    if (nearest != factors_.end() && (distance(*nearest) <= kRidgeReach || factors_.size() + 1 > room)) {
      factorOf_[task] = nearest - factors_.begin();
      continue;
    }
    factorOf_[task] = factors_.size();
    Matrix lower = co_await choleskyFactor(gram_, gram_.rows, 2 * ridge + lowRank_.rest).within(0, 0);
    factors_.push_back({ridge, std::move(lower)});
  }
}

void DualSolver::solve(const Factor& factor, std::span<const std::span<double>> vectors) const {
  const Matrix& tall = lowRank_.factor;
  if (tall.rows == 0) return solveCholesky(factor.lower, vectors);
  // (FFᵀ + μI)⁻¹v = (v − F(FᵀF + μI)⁻¹Fᵀv) / μ
  const double ridge = 2 * factor.ridge + lowRank_.rest;
  std::vector<double> inner(tall.columns);
  for (const std::span<double> vector : vectors) {
    std::ranges::fill(inner, 0);
    for (int row = 0; row < tall.rows; ++row) addScaled(inner, vector[row], tall.row(row));
    solveCholesky(factor.lower, {{inner}});
    for (int row = 0; row < tall.rows; ++row) vector[row] = (vector[row] - dot(inner, tall.row(row))) / ridge;
  }
}

Job<Matrix> DualSolver::precondition(const Matrix& gradient, const std::vector<double>& ridges) const {
  constexpr int kColumnsAtOnce = 4;
  Matrix columns = transposed(gradient);
  for (int task = 0; task < columns.rows; ++task) {
    const double twice = 2 * ridges[task];
    const double scale = factorOf_[task] >= 0 ? twice : twice / (twice + gramTrace_ / gradient.rows);
    for (double& value : columns.row(task)) value *= scale;
  }
  // Ridges rise with the column, so those that share a factor are neighbours.
  for (int task = 0; task < columns.rows;) {
    const int factor = factorOf_[task];
    std::vector<std::span<double>> sharing;
    while (task < columns.rows && factorOf_[task] == factor && sharing.size() < kColumnsAtOnce) {
      sharing.push_back(columns.row(task++));
    }
    if (factor < 0) continue;
    solve(factors_[factor], sharing);
    co_yield Progress{"training"};
  }
  co_return transposed(columns);
}

Job<int> DualSolver::improve(const MultiTaskProblem& problem, Iterate& iterate, double wantedGap, int mostSteps) {
  if (!search_) {
    co_await prepareFactors(problem, iterate.ridges);
    search_.emplace(iterate.dual.values);
  }
  for (int steps = 1;; ++steps) {
    std::vector<double>& dual = iterate.dual.values;
    dual = search_->trial();
    const double conjugate = co_await sweepFeatures(problem, iterate, 0, iterate.weights);
    const double value = conjugate + 0.5 * dot(dual, dual) - dot(dual, iterate.targets.values);
    Matrix gradient = iterate.dual;
    addScaled(gradient.values, -1, residualOf(iterate).values);
    const Matrix scaled = co_await precondition(gradient, iterate.ridges);
    const bool isAccepted = search_->tell(value, gradient.values, scaled.values);
    // For this Ω the duality gap is exactly half the squared gradient.
    const bool isClose = 0.5 * dot(gradient.values, gradient.values) <= wantedGap;
    if (search_->isStalled()) search_.reset();
    if (!search_ || (isAccepted && steps > 1 && isClose) || (isAccepted && steps >= mostSteps)) co_return steps;
  }
}

}  // namespace tempolearn
