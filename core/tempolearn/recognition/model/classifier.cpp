#include "tempolearn/recognition/model/classifier.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/common/error.h"

namespace tempolearn {

LinearClassifier::LinearClassifier(Matrix weights, std::vector<double> intercepts)
    : weights_(std::move(weights)), intercepts_(std::move(intercepts)) {
  intercepts_.resize(weights_.columns);
}

std::shared_ptr<const LinearClassifier> LinearClassifier::load(SavedClassifier saved, const ClassifierShape& shape) {
  requireModel(saved.matrices.size() == 2, "it needs weights and intercepts");
  requireMatrix(saved.matrices[0], shape.features, shape.classes);
  requireMatrix(saved.matrices[1], 1, shape.classes);
  return std::make_shared<LinearClassifier>(std::move(saved.matrices[0]), std::move(saved.matrices[1].values));
}

Matrix LinearClassifier::scores(const ClassifierInput& examples) const {
  const SparseMatrix& features = examples.features;
  Matrix scores = Matrix::zeros(features.rows(), weights_.columns);
  for (int row = 0; row < scores.rows; ++row) {
    std::ranges::copy(intercepts_, scores.row(row).begin());
    for (int at = features.offsets[row]; at < features.offsets[row + 1]; ++at) {
      for (int label = 0; label < scores.columns; ++label) {
        scores(row, label) += features.values[at] * weights_(features.indices[at], label);
      }
    }
  }
  return scores;
}

SavedClassifier LinearClassifier::save() const {
  return {{weights_, Matrix{1, weights_.columns, intercepts_}}};
}

int bestOf(std::span<const double> scores) {
  return std::ranges::max_element(scores) - scores.begin();
}

void requireMatrix(const Matrix& matrix, int rows, int columns) {
  requireModel(matrix.hasShape(rows, columns), "a matrix has the wrong shape");
  requireModel(std::ranges::all_of(matrix.values, [](double value) { return std::isfinite(value); }),
               "a matrix holds a number that is not finite");
}

void requireProbabilities(const Matrix& matrix, int rows, int columns) {
  requireMatrix(matrix, rows, columns);
  requireModel(std::ranges::all_of(matrix.values, [](double value) { return value > 1e-90 && value <= 1; }),
               "a probability is out of range");
}

int requireIndex(double value, int count) {
  requireModel(value >= 0 && value < count && value == std::floor(value), "an index is out of range");
  return static_cast<int>(value);
}

}  // namespace tempolearn
