#include "tempolearn/recognition/training/multitask/iterate.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/kernels.h"
#include "tempolearn/numerics/matrices.h"

namespace tempolearn {
namespace {

constexpr int kMostNewtonSteps = 50;

/// Replaces v by the minimiser of ½ Σ hₖwₖ² + θ‖w‖ − ⟨v, w⟩, and returns whether that is not zero.
///
/// It is wₖ = vₖ r / (hₖr + θ), where r = ‖w‖ solves Σ vₖ² / (hₖr + θ)² = 1. That is a trust-region secular equation:
/// Newton's method on its inverse square root rises to the root in a few steps (Moré and Sorensen, 1983).
bool shrinkRow(std::span<double> row, std::span<const double> curvatures, double theta) {
  if (row.size() == 1) {
    // The Lasso's soft threshold.
    row[0] = (row[0] - std::clamp(row[0], -theta, theta)) / curvatures[0];
    return row[0] != 0;
  }
  double squares = 0, weighted = 0;
  for (int task = 0; task < row.size(); ++task) {
    squares += row[task] * row[task];
    weighted += row[task] * row[task] * curvatures[task];
  }
  if (squares <= theta * theta) {
    std::ranges::fill(row, 0);
    return false;
  }
  double norm = (std::sqrt(squares) - theta) * squares / weighted;
  for (int step = 0; theta > 0 && step < kMostNewtonSteps; ++step) {
    double sum = 0, slope = 0;
    for (int task = 0; task < row.size(); ++task) {
      const double inverse = 1 / (curvatures[task] * norm + theta);
      const double term = row[task] * inverse * row[task] * inverse;
      sum += term;
      slope += term * curvatures[task] * inverse;
    }
    const double change = (std::sqrt(sum) - 1) * sum / slope;
    norm += change;
    // Convergence is quadratic, so what is left is about the square of this.
    if (change <= 1e-6 * norm) break;
  }
  for (int task = 0; task < row.size(); ++task) row[task] *= norm / (curvatures[task] * norm + theta);
  return true;
}

}  // namespace

Job<double> sweepFeatures(const MultiTaskProblem& problem, Iterate& iterate, double stiffness, const Matrix& anchor) {
  const int tasks = iterate.ridges.size();
  std::vector<double> curvatures = iterate.ridges;
  for (double& curvature : curvatures) curvature = 2 * curvature + stiffness;
  std::ranges::fill(iterate.fitted.values, 0);
  double penalty = 0;
  Pace pace;
  for (int feature = 0; feature < iterate.weights.rows; ++feature) {
    const SparseRow column = sparseRow(problem.features, feature);
    const std::span<double> row = iterate.weights.row(feature);
    for (int task = 0; task < tasks; ++task) row[task] = stiffness > 0 ? stiffness * anchor(feature, task) : 0;
    gatherRows(column, iterate.dual.values.data(), tasks, row);
    bool hasWeight = false;
    for (int first = 0, size = iterate.groupSize; first < tasks; first += size) {
      hasWeight |= shrinkRow(row.subspan(first, size), std::span(curvatures).subspan(first, size), iterate.theta);
    }
    if (hasWeight) {
      scatterRows(column, row, iterate.fitted.values.data());
      for (int task = 0; task < tasks; ++task) penalty += 0.5 * curvatures[task] * row[task] * row[task];
    }
    if (pace.isDueAfter((column.size + 20.0) * tasks)) co_yield Progress{"training"};
  }
  if (problem.isCentred) centreColumns(iterate.fitted);
  co_yield Progress{"training"};
  co_return penalty;
}

Matrix residualOf(const Iterate& iterate) {
  Matrix residual = iterate.targets;
  addScaled(residual.values, -1, iterate.fitted.values);
  return residual;
}

}  // namespace tempolearn
