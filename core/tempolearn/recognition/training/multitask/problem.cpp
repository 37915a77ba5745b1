#include "tempolearn/recognition/training/multitask/problem.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/cholesky.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/gram.h"
#include "tempolearn/numerics/kernels.h"
#include "tempolearn/numerics/matrices.h"

namespace tempolearn {
namespace {

/// What a row costs in each step of the dual solver, besides its values.
constexpr double kWorkOfARow = 200;

std::vector<double> columnMeans(const SparseMatrix& x) {
  std::vector<double> means(x.columns);
  for (int at = 0; at < x.values.size(); ++at) means[x.indices[at]] += x.values[at];
  for (double& mean : means) mean /= x.rows();
  return means;
}

// With XᵀX = LLᵀ and Z = L⁻¹XᵀY, ‖XW − Y‖² = ‖LᵀW − Z‖² + ‖Y‖² − ‖Z‖².
Job<> compress(const SparseMatrix& x, MultiTaskProblem& problem) {
  const int size = x.columns;
  const Matrix y = std::move(problem.targets);
  Matrix crossProduct = co_await sumOuterProducts(x).within(0, 0.7);
  for (int feature = 0; feature < problem.featureMeans.size(); ++feature) {
    // The means' share is taken out a little short, so that rounding cannot leave a constant column negative.
    addScaled(crossProduct.row(feature), -(1 - 1e-12) * x.rows() * problem.featureMeans[feature], problem.featureMeans);
  }
  const Matrix factor = co_await choleskyFactor(crossProduct, size, 0).within(0.7, 0.9);

  Matrix correlations = Matrix::zeros(size, y.columns);
  Pace pace;
  for (int index = 0; index < x.rows(); ++index) {
    const SparseRow row = sparseRow(x, index);
    scatterRows(row, y.row(index), correlations.values.data());
    if (pace.isDueAfter(row.size * y.columns)) co_yield Progress{"training", 0.9};
  }
  Matrix byTask = transposed(correlations);
  for (int task = 0; task < y.columns; ++task) {
    solveLower(factor, {{byTask.row(task)}});
    if (pace.isDueAfter(size * size)) co_yield Progress{"training", 1};
  }

  problem.targets = transposed(byTask);
  problem.unexplained = std::max(0.0, 0.5 * (dot(y.values, y.values) - dot(byTask.values, byTask.values)));
  problem.isCentred = false;
  problem.features = sparseFrom(factor);
}

}  // namespace

Job<MultiTaskProblem> prepareProblem(SparseMatrix x, Matrix y, bool hasIntercepts) {
  MultiTaskProblem problem{.targets = std::move(y), .isCentred = hasIntercepts};
  if (hasIntercepts) {
    problem.featureMeans = columnMeans(x);
    problem.targetMeans = centreColumns(problem.targets);
  }
  // The factor is dense, so a step with it can cost more than one with a sparse X and all its rows.
  const bool isCheaper = 0.5 * x.columns * x.columns < x.values.size() + kWorkOfARow * x.rows();
  if (isCheaper && x.columns > 0 && x.columns <= kLargestGram && x.rows() > std::min(2 * x.columns, kLargestGram)) {
    co_await compress(x, problem);
  } else {
    problem.features = transposed(x);
  }
  co_return problem;
}

}  // namespace tempolearn
