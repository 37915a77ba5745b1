#include "tempolearn/recognition/training/multitask/optimality.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/kernels.h"

namespace tempolearn {
namespace {

double totalOf(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/// h*(Z), from the falling singular values z. The maximiser has the singular values sᵢ = (zᵢ − 2λΣs)₊ / 2γ.
double penaltyConjugate(const std::vector<double>& values, double lambda, double gamma) {
  double sum = 0, nuclearNorm = 0;
  int rank = 0;
  while (rank < values.size() && values[rank] > 2 * lambda * nuclearNorm) {
    sum += values[rank++];
    nuclearNorm = sum / (2 * gamma + 2 * lambda * rank);
  }
  double conjugate = lambda * nuclearNorm * nuclearNorm;
  for (int at = 0; at < rank; ++at) {
    const double excess = values[at] - 2 * lambda * nuclearNorm;
    conjugate += excess * excess / (4 * gamma);
  }
  return conjugate;
}

/// Replaces one group of a row of XᵀA by that of XᵀA − U, and returns whether it may be other than zero.
bool removeSparsityPull(std::span<double> pull, std::span<const double> weights, const Iterate& iterate, int first) {
  const int end = first + iterate.groupSize;
  double squares = 0;
  bool hasWeight = false;
  for (int task = first; task < end; ++task) {
    pull[task] -= 2 * iterate.ridges[task] * weights[task];
    squares += pull[task] * pull[task];
    hasWeight |= weights[task] != 0;
  }
  const double excess = squares > iterate.theta * iterate.theta ? 1 - iterate.theta / std::sqrt(squares) : 0;
  for (int task = first; task < end; ++task)
    pull[task] = excess * pull[task] + 2 * iterate.ridges[task] * weights[task];
  return hasWeight || excess > 0;
}

}  // namespace

Job<Assessment> assess(const MultiTaskProblem& problem, const Iterate& iterate, const MultiTaskOptions& options) {
  const int tasks = iterate.ridges.size();
  Matrix weightProducts = Matrix::zeros(tasks, tasks), pullProducts = weightProducts;
  std::vector<double> pull(tasks);
  Assessment result;
  Pace pace;
  for (int feature = 0; feature < iterate.weights.rows; ++feature) {
    const SparseRow column = sparseRow(problem.features, feature);
    const std::span<const double> weights = iterate.weights.row(feature);
    std::ranges::fill(pull, 0);
    gatherRows(column, iterate.dual.values.data(), tasks, pull);
    bool matters = false;
    for (int first = 0; first < tasks; first += iterate.groupSize) {
      if (!removeSparsityPull(pull, weights, iterate, first)) continue;
      matters = true;
      const std::span<const double> group = weights.subspan(first, iterate.groupSize);
      const double squares = dot(group, group);
      result.terms.ridge += options.gamma * squares;
      result.terms.sparsity += options.theta * std::sqrt(squares);
    }
    if (matters) {
      addOuterProduct(pullProducts, pull);
      addOuterProduct(weightProducts, weights);
    }
    if (pace.isDueAfter(static_cast<double>(column.size + tasks) * tasks)) co_yield Progress{"training"};
  }

  result.spectrum = singularValues(weightProducts);
  const double nuclearNorm = totalOf(result.spectrum.values);
  result.terms.relatedness = options.lambda * nuclearNorm * nuclearNorm;
  const Matrix residual = residualOf(iterate);
  result.terms.loss = 0.5 * dot(residual.values, residual.values) + problem.unexplained;
  const std::vector<double>& dual = iterate.dual.values;
  result.lowerBound = problem.unexplained + dot(dual, iterate.targets.values) - 0.5 * dot(dual, dual) -
                      penaltyConjugate(singularValues(pullProducts).values, options.lambda, options.gamma);
  co_return result;
}

std::vector<double> omegaEigenvalues(const SingularValues& spectrum, double smoothing) {
  std::vector<double> shares = spectrum.values;
  const double nuclearNorm = totalOf(shares);
  for (double& share : shares) {
    const double relative = share / nuclearNorm;
    share = nuclearNorm > 0 ? std::sqrt(relative * relative + smoothing * smoothing) : 1;
  }
  const double trace = totalOf(shares);
  for (double& share : shares) share /= trace;
  return shares;
}

// h(W) + h*(Z) − ⟨W, Z⟩, where Z is the gradient of the smoothed penalty. It has the singular vectors of W.
double gapOfSmoothing(const SingularValues& spectrum, double smoothing, const MultiTaskOptions& options) {
  const std::vector<double>& values = spectrum.values;
  std::vector<double> pulls = omegaEigenvalues(spectrum, smoothing);
  for (int at = 0; at < pulls.size(); ++at) pulls[at] = 2 * (options.gamma + options.lambda / pulls[at]) * values[at];
  const double nuclearNorm = totalOf(values);
  return options.lambda * nuclearNorm * nuclearNorm + options.gamma * dot(values, values) +
         penaltyConjugate(pulls, options.lambda, options.gamma) - dot(values, pulls);
}

}  // namespace tempolearn
