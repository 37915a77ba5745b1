// The one interface behind which every model sits. Feature models read `features`; sequence models read `recordings`.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tempolearn/data/dataset.h"
#include "tempolearn/numerics/matrix.h"
#include "tempolearn/numerics/sparse_matrix.h"

namespace tempolearn {

TEMPOLEARN_ENUM(ModelName, amtl, svm, knn, lasso, mtl, gl, hmm, crf, itbn)

constexpr bool isSequenceModel(ModelName model) {
  return model == ModelName::hmm || model == ModelName::crf || model == ModelName::itbn;
}

constexpr bool isMultiTaskModel(ModelName model) {
  return model == ModelName::amtl || model == ModelName::mtl || model == ModelName::gl;
}

/// Recordings, and a row of features for each (with no columns, for a sequence model). A recording may be empty.
/// Actions are numbered as in training: intervals of any other action have been left out. For training, every recording
/// has a label, and each of the two or more `recordings.labels` has a recording.
struct ClassifierInput {
  Dataset recordings;
  SparseMatrix features;
};

/// A fitted model as plain data. Each model documents what it keeps in `matrices`, and in which order.
struct SavedClassifier {
  std::vector<Matrix> matrices;
  /// Training rows, for a model that remembers them.
  std::optional<SparseMatrix> examples;
  TEMPOLEARN_FIELDS(matrices, examples)
};

/// What a saved model has to fit.
struct ClassifierShape {
  int classes = 0;
  int features = 0;
  int actions = 0;
};

class Classifier {
 public:
  virtual ~Classifier() = default;

  /// Recordings × classes, all finite. The largest wins, and the first of equals.
  virtual Matrix scores(const ClassifierInput& examples) const = 0;
  virtual SavedClassifier save() const = 0;
};

using ClassifierPointer = std::shared_ptr<const Classifier>;

/// Scores are features × weights + intercepts, so each one can be traced to its patterns.
class LinearClassifier : public Classifier {
 public:
  /// `weights` is features × classes. No intercepts means zeros.
  explicit LinearClassifier(Matrix weights, std::vector<double> intercepts = {});
  static std::shared_ptr<const LinearClassifier> load(SavedClassifier saved, const ClassifierShape& shape);

  Matrix scores(const ClassifierInput& examples) const override;
  /// The weights, then the intercepts as one row.
  SavedClassifier save() const override;

  const Matrix& weights() const { return weights_; }
  const std::vector<double>& intercepts() const { return intercepts_; }

 private:
  Matrix weights_;
  std::vector<double> intercepts_;
};

/// The first of the largest.
int bestOf(std::span<const double> scores);

/// Checks that a matrix from a file has this shape and only finite values.
void requireMatrix(const Matrix& matrix, int rows, int columns);

/// Checks that a matrix from a file has this shape and holds probabilities that no product can round to zero.
void requireProbabilities(const Matrix& matrix, int rows, int columns);

/// Checks that a number from a file is whole, from 0 to count - 1.
int requireIndex(double value, int count);

}  // namespace tempolearn
