#include "tempolearn/recognition/model/knn.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/options.h"

namespace tempolearn::baselines {
namespace {

/// Far less than a vote.
constexpr double kTieBreak = 1e-9;

class KnnClassifier : public Classifier {
 public:
  KnnClassifier(SparseMatrix rows, Matrix labels, int classes, int neighbors)
      : rows_(std::move(rows)),
        labels_(std::move(labels)),
        classes_(classes),
        neighbors_(std::min(neighbors, rows_.rows())),
        byColumn_(transposed(rows_)) {
    for (int row = 0; row < rows_.rows(); ++row) squaredNorms_.push_back(squaredRowNorm(rows_, row));
  }

  Matrix scores(const ClassifierInput& examples) const override {
    Matrix scores = Matrix::zeros(examples.features.rows(), classes_);
    for (int row = 0; row < scores.rows; ++row) {
      const std::vector<int> nearest = nearestOf(distancesFrom(examples.features, row));
      for (int rank = 0; rank < neighbors_; ++rank) {
        double& score = scores(row, static_cast<int>(labels_.values[nearest[rank]]));
        if (score == 0) score = kTieBreak / (rank + 1);
        score += 1.0 / neighbors_;
      }
    }
    return scores;
  }

  SavedClassifier save() const override { return {{Matrix{1, 1, {static_cast<double>(neighbors_)}}, labels_}, rows_}; }

 private:
  /// Squared, and less the query's own squared norm, which changes no ranking.
  std::vector<double> distancesFrom(const SparseMatrix& queries, int row) const {
    std::vector<double> distances = squaredNorms_;
    for (int at = queries.offsets[row]; at < queries.offsets[row + 1]; ++at) {
      addScaledRow(byColumn_, queries.indices[at], -2 * queries.values[at], distances);
    }
    return distances;
  }

  /// Nearest first, and of equals the earlier.
  std::vector<int> nearestOf(const std::vector<double>& distances) const {
    std::vector<int> nearest;
    double farthest = kInfinity;
    for (int row = 0; row < distances.size(); ++row) {
      if (distances[row] >= farthest && nearest.size() == neighbors_) continue;
      nearest.insert(std::ranges::upper_bound(nearest, distances[row], {}, [&](int at) { return distances[at]; }), row);
      if (nearest.size() > neighbors_) nearest.pop_back();
      farthest = distances[nearest.back()];
    }
    return nearest;
  }

  SparseMatrix rows_;
  Matrix labels_;
  int classes_, neighbors_;
  SparseMatrix byColumn_;
  std::vector<double> squaredNorms_;
};

}  // namespace

ClassifierPointer makeKnn(const ClassifierInput& examples, int neighbors) {
  const Dataset& recordings = examples.recordings;
  Matrix labels{1, recordings.recordingCount(), {recordings.label.begin(), recordings.label.end()}};
  return std::make_shared<KnnClassifier>(examples.features, std::move(labels), recordings.labels.size(), neighbors);
}

ClassifierPointer loadKnn(SavedClassifier saved, const ClassifierShape& shape) {
  requireModel(saved.matrices.size() == 2 && saved.examples, "it needs k, and the training rows with their classes");
  requireSparse(*saved.examples, shape.features);
  const int rows = saved.examples->rows();
  requireMatrix(saved.matrices[0], 1, 1);
  requireMatrix(saved.matrices[1], 1, rows);
  const int neighbors = requireIndex(saved.matrices[0](0, 0) - 1, rows) + 1;
  for (const double label : saved.matrices[1].values) requireIndex(label, shape.classes);
  return std::make_shared<KnnClassifier>(std::move(*saved.examples), std::move(saved.matrices[1]), shape.classes,
                                         neighbors);
}

}  // namespace tempolearn::baselines
