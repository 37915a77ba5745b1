#include "tempolearn/recognition/training/ridge.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/cholesky.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/kernels.h"
#include "tempolearn/numerics/matrices.h"

namespace tempolearn {
namespace {

/// Scores settle long before the solution does: this is the residual's share of the labels, squared.
constexpr double kRidgeTolerance = 1e-3;
constexpr int kMostRidgeSteps = 50;

/// `fitted` must rise.
Matrix fittedBlockOf(const SymmetricMatrix<float>& gram, std::span<const int> fitted) {
  Matrix block = Matrix::zeros(fitted.size(), fitted.size());
  for (int row = 0; row < block.rows; ++row) {
    const float* from = gram.row(fitted[row]);
    const std::span<double> into = block.row(row);
    for (int column = 0; column <= row; ++column) into[column] = from[fitted[column]];
  }
  return block;
}

/// Turns the solution without intercepts into that with, and returns them. It needs (XXᵀ + ridge × I)⁻¹1, which is the
/// sum of the solution's columns, because those of Y add up to 1.
std::vector<double> takeOutIntercepts(Matrix& dual) {
  std::vector<double> intercepts(dual.columns);
  for (int row = 0; row < dual.rows; ++row) addScaled(intercepts, 1, dual.row(row));
  const double total = std::accumulate(intercepts.begin(), intercepts.end(), 0.0);
  for (double& intercept : intercepts) intercept /= total;
  for (int row = 0; row < dual.rows; ++row) {
    const std::span<double> own = dual.row(row);
    addScaled(own, -std::accumulate(own.begin(), own.end(), 0.0), intercepts);
  }
  return intercepts;
}

/// The fit, with only the intercepts in its scores.
RidgeFit fitOfDual(const RidgeProblem& problem, Matrix dual) {
  const std::vector<double> intercepts =
      problem.hasIntercepts ? takeOutIntercepts(dual) : std::vector<double>(dual.columns);
  RidgeFit fit{std::move(dual), Matrix::zeros(0, intercepts.size())};
  while (fit.scores.rows < problem.split.tested.size()) fit.scores.append(intercepts);
  for (const int row : problem.split.fitted) fit.squaredWeights += fit.dual(row, problem.labelling.labels[row]);
  fit.squaredWeights -= problem.ridge * dot(fit.dual.values, fit.dual.values);
  return fit;
}

/// XXᵀ times a matrix of recordings × classes.
Job<Matrix> multiplyByGram(const SparseMatrix& byFeature, std::span<const double> weights, const Matrix& matrix) {
  Matrix product = Matrix::zeros(matrix.rows, matrix.columns);
  std::vector<double> sums(matrix.columns);
  Pace pace;
  for (int feature = 0; feature < weights.size(); ++feature) {
    if (weights[feature] == 0) continue;
    const SparseRow row = sparseRow(byFeature, feature);
    std::ranges::fill(sums, 0);
    gatherRows(row, matrix.values.data(), matrix.columns, sums);
    for (double& sum : sums) sum *= weights[feature];
    scatterRows(row, sums, product.values.data());
    if (pace.isDueAfter((2.0 * row.size + 10) * matrix.columns)) co_yield Progress{"tuning"};
  }
  co_return product;
}

std::vector<double> columnDots(const Matrix& first, const Matrix& second) {
  std::vector<double> dots(first.columns);
  for (int row = 0; row < first.rows; ++row) {
    for (int column = 0; column < first.columns; ++column) dots[column] += first(row, column) * second(row, column);
  }
  return dots;
}

}  // namespace

Job<RidgeFit> fitRidge(RidgeProblem problem, const SymmetricMatrix<float>& gram) {
  const auto& [fitted, tested] = problem.split;
  const int classes = problem.labelling.classes;
  const Matrix block = fittedBlockOf(gram, fitted);
  const Matrix factor = co_await choleskyFactor(block, block.rows, problem.ridge).within(0, 0);
  Matrix byClass = Matrix::zeros(classes, block.rows), dual = Matrix::zeros(gram.size(), classes);
  for (int at = 0; at < block.rows; ++at) byClass(problem.labelling.labels[fitted[at]], at) = 1;
  Pace pace;
  for (int label = 0; label < classes; ++label) {
    solveCholesky(factor, {{byClass.row(label)}});
    for (int at = 0; at < block.rows; ++at) dual(fitted[at], label) = byClass(label, at);
    if (pace.isDueAfter(2.0 * block.values.size())) co_yield Progress{"tuning"};
  }
  RidgeFit fit = fitOfDual(problem, std::move(dual));
  byClass = transposed(fit.dual);
  std::vector<double> products(gram.size());
  for (int at = 0; at < tested.size(); ++at) {
    for (const int other : fitted) products[other] = gram(tested[at], other);
    for (int label = 0; label < classes; ++label) fit.scores(at, label) += dot(byClass.row(label), products);
  }
  co_return fit;
}

Job<RidgeFit> fitRidge(RidgeProblem problem, const SparseMatrix& byFeature, std::span<const double> weights) {
  const auto& [fitted, tested] = problem.split;
  const int classes = problem.labelling.classes;
  Matrix dual = Matrix::zeros(byFeature.columns, classes), residual = dual;
  for (const int row : fitted) residual(row, problem.labelling.labels[row]) = 1;
  Matrix direction = residual;
  std::vector<double> squares = columnDots(residual, residual);
  for (int step = 0; step < kMostRidgeSteps; ++step) {
    Matrix change = co_await multiplyByGram(byFeature, weights, direction);
    addScaled(change.values, problem.ridge, direction.values);
    const std::vector<double> curvatures = columnDots(direction, change);
    for (const int row : fitted) {
      for (int label = 0; label < classes; ++label) {
        const double length = curvatures[label] > 0 ? squares[label] / curvatures[label] : 0;
        dual(row, label) += length * direction(row, label);
        residual(row, label) -= length * change(row, label);
      }
    }
    const std::vector<double> before = std::exchange(squares, columnDots(residual, residual));
    if (std::accumulate(squares.begin(), squares.end(), 0.0) <= kRidgeTolerance * fitted.size()) break;
    for (const int row : fitted) {
      for (int label = 0; label < classes; ++label) {
        const double carried = before[label] > 0 ? squares[label] / before[label] : 0;
        direction(row, label) = residual(row, label) + carried * direction(row, label);
      }
    }
  }
  RidgeFit fit = fitOfDual(problem, std::move(dual));
  const Matrix all = co_await multiplyByGram(byFeature, weights, fit.dual);
  for (int at = 0; at < tested.size(); ++at) addScaled(fit.scores.row(at), 1, all.row(tested[at]));
  co_return fit;
}

}  // namespace tempolearn
