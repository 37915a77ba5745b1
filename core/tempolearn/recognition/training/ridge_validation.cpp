#include "tempolearn/recognition/training/ridge_validation.h"

#include <utility>

#include "tempolearn/numerics/cholesky.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/gram.h"
#include "tempolearn/numerics/matrices.h"

namespace tempolearn {
namespace {

Matrix reordered(const Matrix& gram, std::span<const int> order) {
  Matrix result = Matrix::zeros(gram.rows, gram.rows);
  for (int row = 0; row < gram.rows; ++row) {
    for (int column = 0; column < gram.rows; ++column) result(row, column) = gram(order[row], order[column]);
  }
  return result;
}

}  // namespace

RidgeValidation::RidgeValidation(const Dataset& recordings, InnerFolds folds, bool hasIntercepts)
    : labels_(recordings.label),
      classes_(recordings.labels.size()),
      folds_(std::move(folds)),
      hasIntercepts_(hasIntercepts) {}

std::vector<RidgeTrial> RidgeValidation::startTrials(std::span<const double> ridges) const {
  std::vector<RidgeTrial> trials;
  for (const double ridge : ridges) trials.push_back({ridge, Matrix::zeros(labels_.size(), classes_)});
  return trials;
}

Job<> RidgeValidation::test(const Matrix& gram, int fold, std::span<RidgeTrial> trials) const {
  std::vector<int> order = folds_.training(fold);
  const int size = order.size();
  for (const int recording : folds_.test(fold)) order.push_back(recording);
  Matrix products = reordered(gram, order);
  Matrix labels = Matrix::zeros(size, classes_);
  for (int row = 0; row < size; ++row) labels(row, labels_[order[row]]) = 1;
  std::vector<double> intercepts(classes_);
  if (hasIntercepts_) {
    centreGram(products, size);
    intercepts = centreColumns(labels);
  }
  const Matrix targets = transposed(labels);

  for (RidgeTrial& trial : trials) {
    const Matrix factor = co_await choleskyFactor(products, size, trial.ridge).within(0, 0);
    Matrix dual = targets;
    for (int label = 0; label < classes_; ++label) {
      solveCholesky(factor, {{dual.row(label)}});
      for (int row = size; row < order.size(); ++row) {
        trial.scores(order[row], label) = intercepts[label] + dot(dual.row(label), products.row(row));
      }
      if (label % 8 == 0) co_yield Progress{"tuning"};
    }
    trial.squaredWeights +=
        (dot(dual.values, targets.values) - trial.ridge * dot(dual.values, dual.values)) / folds_.count;
  }
}

Job<> RidgeValidation::testAll(const Matrix& gram, std::span<RidgeTrial> trials) const {
  for (int fold = 0; fold < folds_.count; ++fold) co_await test(gram, fold, trials);
}

}  // namespace tempolearn
