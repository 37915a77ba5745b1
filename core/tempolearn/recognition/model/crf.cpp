#include "tempolearn/recognition/model/crf.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/data/allen.h"

namespace tempolearn::baselines {
namespace {

class CrfClassifier : public Classifier {
 public:
  CrfClassifier(std::vector<double> keys, CrfWeights weights) : keys_(std::move(keys)), weights_(std::move(weights)) {}

  Matrix scores(const ClassifierInput& examples) const override {
    const Dataset& data = examples.recordings;
    Matrix scores = Matrix::zeros(data.recordingCount(), weights_.columns);
    for (int at = 0; at < data.intervalCount(); ++at) {
      addFeatureRows(weights_, crfFeaturesAt(data, at, keys_, scores.columns), scores.row(data.recording[at]));
    }
    for (int row = 0; row < scores.rows; ++row) {
      const int steps = data.offsets[row + 1] - data.offsets[row];
      for (int label = 0; label < scores.columns; ++label) scores(row, label) += stayingWeight(weights_, steps, label);
    }
    return scores;
  }

  SavedClassifier save() const override { return {{Matrix{1, static_cast<int>(keys_.size()), keys_}, weights_}}; }

 private:
  std::vector<double> keys_;
  CrfWeights weights_;
};

}  // namespace

std::array<double, 3> crfKeysAt(const Dataset& data, int at) {
  const double actions = data.actions.size();
  std::array<double, 3> keys = {static_cast<double>(data.action[at]), -1, -1};
  for (int back = 1; back < keys.size() && at - back >= data.offsets[data.recording[at]]; ++back) {
    const Relation relation = forwardRelation(data.start[at - back], data.end[at - back], data.start[at], data.end[at]);
    const double pair = actions * data.action[at - back] + data.action[at];
    keys[back] = actions + kForwardRelationCount * pair + static_cast<int>(relation);
  }
  return keys;
}

CrfFeatures crfFeaturesAt(const Dataset& data, int at, const std::vector<double>& keys, int classes) {
  CrfFeatures features;
  std::ranges::transform(crfKeysAt(data, at), features.begin(), [&](double key) {
    const auto found = std::ranges::lower_bound(keys, key);
    return found != keys.end() && *found == key ? classes + 1 + static_cast<int>(found - keys.begin()) : -1;
  });
  return features;
}

void addFeatureRows(const CrfWeights& weights, const CrfFeatures& features, std::span<double> sums) {
  for (const int row : features) {
    for (int label = 0; row >= 0 && label < sums.size(); ++label) sums[label] += weights(row, label);
  }
}

double stayingWeight(const CrfWeights& weights, int steps, int label) {
  return steps > 0 ? weights(weights.columns, label) + (steps - 1) * weights(label, label) : 0;
}

ClassifierPointer makeCrf(std::vector<double> keys, CrfWeights weights) {
  return std::make_shared<CrfClassifier>(std::move(keys), std::move(weights));
}

ClassifierPointer loadCrf(SavedClassifier saved, const ClassifierShape& shape) {
  requireModel(saved.matrices.size() == 2, "it needs the keys of its features, and weights");
  Matrix& keys = saved.matrices[0];
  requireMatrix(keys, 1, keys.columns);
  requireMatrix(saved.matrices[1], shape.classes + 1 + keys.columns, shape.classes);
  requireModel(risesStrictly(keys.values), "its features are repeated or out of order");
  return std::make_shared<CrfClassifier>(std::move(keys.values), std::move(saved.matrices[1]));
}

}  // namespace tempolearn::baselines
