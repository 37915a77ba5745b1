#include <gtest/gtest.h>

#include <Eigen/Eigenvalues>
#include <cmath>

#include "tempolearn/common/random.h"
#include "tempolearn/numerics/gram.h"
#include "tempolearn/numerics/matrices.h"
#include "tempolearn/recognition/training/multitask/multi_task.h"
#include "tempolearn/recognition/training/ridge.h"

namespace tempolearn {
namespace {

Matrix normalMatrix(int rows, int columns, Random& random) {
  Matrix matrix = Matrix::zeros(rows, columns);
  for (double& value : matrix.values) value = random.normal();
  return matrix;
}

/// For three tasks, straight from the definition with the best Ω put in.
double objectiveOf(const Matrix& x, const Matrix& y, const Matrix& weights, const MultiTaskOptions& options) {
  double sum = 0;
  for (int row = 0; row < y.rows; ++row) {
    for (int task = 0; task < 3; ++task) {
      double error = -y(row, task);
      for (int feature = 0; feature < x.columns; ++feature) error += x(row, feature) * weights(feature, task);
      sum += error * error / 2;
    }
  }
  Eigen::Matrix3d product = Eigen::Matrix3d::Zero();
  for (int feature = 0; feature < weights.rows; ++feature) {
    const Eigen::Vector3d row(weights.row(feature).data());
    product += row * row.transpose();
    sum += options.gamma * row.squaredNorm() + options.theta * row.norm();
  }
  const Eigen::Vector3d squares = Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>().computeDirect(product).eigenvalues();
  return sum + options.lambda * std::pow(squares.cwiseMax(0).cwiseSqrt().sum(), 2);
}

// The objective is convex, so a point that no small step improves is the optimum.
TEST(MultiTask, BothSolversReachAPointThatNoStepImproves) {
  Random random(1);
  for (const int features : {4, 20}) {
    const Matrix x = normalMatrix(12, features, random), y = normalMatrix(12, 3, random);
    for (const SolverName solver : {SolverName::dual, SolverName::fista}) {
      const MultiTaskOptions options{0.3, 0.05, 1.5, {solver, 1e-7}};
      const MultiTaskFit fit = fitMultiTask(x, y, options, false).result();
      const double optimum = objectiveOf(x, y, fit.weights, options);
      EXPECT_TRUE(fit.summary.converged);
      EXPECT_NEAR(fit.summary.objective, optimum, 1e-6 * optimum);
      for (int at = 0; at < fit.weights.values.size(); ++at) {
        for (const double step : {-0.002, 0.002}) {
          Matrix moved = fit.weights;
          moved.values[at] += step;
          ASSERT_GT(objectiveOf(x, y, moved, options), optimum * (1 - 2e-7));
        }
      }
    }
  }
}

TEST(Ridge, ScoresHeldOutRecordingsAsAMultiTaskFitToTheOthersDoes) {
  Random random(2);
  const Matrix x = normalMatrix(30, 8, random);
  Labelling labelling{3};
  Split split;
  Matrix fitted = Matrix::zeros(0, 8), labels = Matrix::zeros(24, 3);
  for (int row = 0; row < x.rows; ++row) {
    labelling.labels.push_back(random.below(3));
    (row % 5 == 0 ? split.tested : split.fitted).push_back(row);
    if (row % 5 == 0) continue;
    labels(fitted.rows, labelling.labels[row]) = 1;
    fitted.append(x.row(row));
  }
  const MultiTaskFit expected = fitMultiTask(fitted, labels, {0, 1, 0, {.optimalityGap = 1e-7}}, true).result();
  const SparseMatrix byFeature = sparseFrom(transposed(x));
  const std::vector<double> ones(8, 1);
  SymmetricMatrix<float> gram(x.rows);
  addOuterProducts(byFeature, std::vector{0, 1, 2, 3, 4, 5, 6, 7}, ones, gram).result();
  const RidgeFit direct = fitRidge({labelling, split, 2}, gram).result();
  const RidgeFit iterative = fitRidge({labelling, split, 2}, byFeature, ones).result();
  for (int at = 0; at < split.tested.size(); ++at) {
    for (int label = 0; label < 3; ++label) {
      double score = expected.intercepts[label];
      for (int feature = 0; feature < 8; ++feature)
        score += x(split.tested[at], feature) * expected.weights(feature, label);
      EXPECT_NEAR(direct.scores(at, label), score, 1e-3);
      EXPECT_NEAR(iterative.scores(at, label), score, 0.05);
    }
  }
}

}  // namespace
}  // namespace tempolearn
