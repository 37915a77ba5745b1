#include "tempolearn/recognition/model/explanation.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/options.h"
#include "tempolearn/common/order.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/recognition/model/calibration.h"

namespace tempolearn {
namespace {

struct Evidence {
  const Recognizer& recognizer;
  const Dataset& dataset;
  int recording;
  const SparseMatrix& features;
  /// For each entry of `features`.
  std::vector<double> weights;
  /// For each pattern.
  std::vector<double> contributions;

  Job<PatternEvidence> describe(int pattern, int maxInstances) const {
    const FeatureSpace& space = recognizer.saved().space;
    PatternEvidence result{pattern, contributions[pattern]};
    std::vector<int> entries;
    std::vector<double> weakness;
    for (int at = 0; at < weights.size(); ++at) {
      if (space.patternOf(features.indices[at]) != pattern) continue;
      entries.push_back(at);
      weakness.push_back(-features.values[at] * weights[at] * result.contribution);
    }
    const std::vector<int> order = ascendingOrder(weakness);
    for (const int place : order) {
      const int at = entries[place];
      result.features.push_back({space.viewOf(features.indices[at]), features.values[at], weights[at]});
    }
    result.occurrences =
        co_await searchOccurrences(space, features.indices[entries[order[0]]], dataset, recording, maxInstances);
    co_return result;
  }
};

}  // namespace

Matrix patternEffects(const Recognizer& recognizer) {
  const SavedRecognizer& saved = recognizer.saved();
  const Matrix& weights = recognizer.linear().weights();
  Matrix effects = Matrix::zeros(saved.space.patterns.count(), weights.columns);
  for (int feature = 0; feature < weights.rows; ++feature) {
    addScaled(effects.row(saved.space.patternOf(feature)), saved.spreads[feature], weights.row(feature));
  }
  return effects;
}

Job<LabelEvidence> explainLabel(const Recognizer& recognizer, const Dataset& dataset, int recording,
                                std::optional<int> label, int top, int maxInstances) {
  const LinearClassifier& linear = recognizer.linear();
  const FeatureSpace& space = recognizer.saved().space;
  const Dataset alone = selectRecordings(dataset, {&recording, 1});
  LabelEvidence result;
  result.recognition = co_await recognizer.recognize(alone).within(0, 0.2);
  const SparseMatrix features = co_await recognizer.extractor().extract(alone).within(0.2, 0.4);
  result.label = label.value_or(result.recognition.labels[0]);
  std::vector<double> otherScores = result.recognition.scores.values;
  otherScores[result.label] = -kInfinity;
  result.rival = bestOf(otherScores);
  result.baseline = linear.intercepts()[result.label] - linear.intercepts()[result.rival];

  Evidence evidence{recognizer, dataset, recording, features, {}, std::vector<double>(space.patterns.count())};
  for (int at = 0; at < features.values.size(); ++at) {
    const int feature = features.indices[at];
    const double weight = linear.weights()(feature, result.label) - linear.weights()(feature, result.rival);
    evidence.weights.push_back(weight);
    evidence.contributions[space.patternOf(feature)] += features.values[at] * weight;
    result.remainder += features.values[at] * weight;
  }

  std::vector<int> order = ascendingOrder(evidence.contributions);
  for (const double sign : {-1, 1}) {
    std::vector<PatternEvidence>& list = sign < 0 ? result.opposing : result.supporting;
    for (const int pattern : order) {
      if (list.size() == top || !(sign * evidence.contributions[pattern] > 0)) break;
      list.push_back(co_await evidence.describe(pattern, maxInstances).within(0.4, 0.4));
      result.remainder -= evidence.contributions[pattern];
    }
    std::ranges::reverse(order);
  }
  co_return result;
}

}  // namespace tempolearn
