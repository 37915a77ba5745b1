#include "tempolearn/recognition/model/explanation.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/options.h"
#include "tempolearn/common/order.h"
#include "tempolearn/numerics/dense.h"

namespace tempolearn {
namespace {

double contributionOf(const FeatureEvidence& feature) {
  return (feature.value - feature.typical) * feature.weight;
}

/// For each pattern, and then each statistic, its features.
std::vector<std::vector<int>> featuresByReason(const SavedRecognizer& saved, std::span<FeatureEvidence> features) {
  std::vector<std::vector<int>> members(saved.space.patterns.count());
  int feature = 0;
  for (; feature < saved.space.featureCount(); ++feature) {
    features[feature].index = saved.space.viewOf(feature);
    members[saved.space.patternOf(feature)].push_back(feature);
  }
  for (const Statistic& statistic : saved.statistics) {
    members.emplace_back();
    for (int threshold = 0; threshold < statistic.thresholds.size(); ++threshold) {
      features[feature].index = threshold;
      members.back().push_back(feature++);
    }
  }
  return members;
}

Usualness usualnessOf(std::span<const double> exceeding, std::span<const int> sizes, int label, int rival,
                      bool isPresent) {
  Usualness usual{.ofRivals = sizes[rival]};
  for (int other = 0; other < sizes.size(); ++other) {
    const int above = static_cast<int>(std::clamp<double>(exceeding[other], 0, sizes[other]));
    const int count = isPresent ? above : sizes[other] - above;
    if (other == rival) usual.rivals = count;
    (other == label ? usual.count : usual.others) += count;
    (other == label ? usual.of : usual.ofOthers) += sizes[other];
  }
  return usual;
}

}  // namespace

Matrix patternEffects(const Recognizer& recognizer) {
  const SavedRecognizer& saved = recognizer.saved();
  const Matrix& weights = recognizer.linear().weights();
  Matrix effects = Matrix::zeros(saved.space.patterns.count(), weights.columns);
  for (int feature = 0; feature < saved.space.featureCount(); ++feature) {
    addScaled(effects.row(saved.space.patternOf(feature)), saved.spreads[feature], weights.row(feature));
  }
  return effects;
}

Job<LabelEvidence> explainLabel(const Recognizer& recognizer, const Dataset& dataset, int recording,
                                std::optional<int> label, int top, int maxInstances) {
  const LinearClassifier& linear = recognizer.linear();
  const SavedRecognizer& saved = recognizer.saved();
  const Dataset alone = selectRecordings(dataset, {&recording, 1});
  LabelEvidence result;
  result.recognition = co_await recognizer.recognize(alone).within(0, 0.2);
  const SparseMatrix row = co_await recognizer.featuresOf(alone).within(0.2, 0.4);
  result.label = label.value_or(result.recognition.labels[0]);
  std::vector<double> otherScores = result.recognition.scores.values;
  otherScores[result.label] = -kInfinity;
  result.rival = bestOf(otherScores);
  result.baseline = linear.intercepts()[result.label] - linear.intercepts()[result.rival];

  std::vector<FeatureEvidence> features(row.columns);
  for (int at = 0; at < row.values.size(); ++at) features[row.indices[at]].value = row.values[at];
  for (int feature = 0; feature < features.size(); ++feature) {
    features[feature].weight = linear.weights()(feature, result.label) - linear.weights()(feature, result.rival);
    features[feature].typical = saved.typical ? saved.typical->means[feature] : 0;
    result.baseline += features[feature].typical * features[feature].weight;
  }
  const std::vector<std::vector<int>> members = featuresByReason(saved, features);
  std::vector<double> contributions(members.size());
  for (int reason = 0; reason < members.size(); ++reason) {
    for (const int feature : members[reason]) contributions[reason] += contributionOf(features[feature]);
  }

  const int patterns = saved.space.patterns.count();
  std::vector<int> order = ascendingOrder(contributions);
  for (const double sign : {-1, 1}) {
    std::vector<ReasonEvidence>& list = sign < 0 ? result.opposing : result.supporting;
    int present = 0;
    for (const int index : order) {
      if (present == top || !(sign * contributions[index] > 0)) break;
      ReasonEvidence reason{.contribution = contributions[index]};
      std::vector<double> weakness;
      for (const int feature : members[index]) weakness.push_back(-sign * contributionOf(features[feature]));
      const std::vector<int> places = ascendingOrder(weakness);
      const int leading = members[index][places[0]];
      reason.isPresent = features[leading].value > features[leading].typical;
      const bool hasInstances = index < patterns && reason.isPresent;
      if (list.size() >= top && !hasInstances) continue;

      (index < patterns ? reason.pattern : reason.statistic) = index < patterns ? index : index - patterns;
      for (const int place : places) reason.features.push_back(features[members[index][place]]);
      if (saved.typical) {
        reason.usual =
            usualnessOf(saved.typical->exceeding.row(leading), saved.classSizes, sign > 0 ? result.label : result.rival,
                        sign > 0 ? result.rival : result.label, reason.isPresent);
      }
      if (hasInstances) {
        reason.occurrences =
            co_await searchOccurrences(saved.space, leading, dataset, recording, maxInstances).within(0.4, 0.4);
      }
      present += hasInstances;
      list.push_back(std::move(reason));
    }
    std::ranges::reverse(order);
  }
  co_return result;
}

}  // namespace tempolearn
