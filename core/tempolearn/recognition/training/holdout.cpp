#include "tempolearn/recognition/training/holdout.h"

#include <algorithm>
#include <utility>

#include "tempolearn/recognition/training/scaling.h"
#include "tempolearn/recognition/training/training_set.h"

namespace tempolearn {
namespace {

/// A fifth is held out, and less where that still gives this many.
constexpr int kLeastParts = 5, kEnoughHeldOut = 3000;
/// Scores settle long before the objective does.
constexpr double kHoldoutGap = 0.01;

}  // namespace

Holdout::Holdout(const ClassifierInput& examples, int seed) : examples_(examples) {
  const int parts = std::max(kLeastParts, examples.features.rows() / kEnoughHeldOut);
  const auto [fitted, tested] = makeInnerFolds(examples.recordings, parts, seed).split(0);
  fitted_ = fitted;
  tested_ = selectRows(examples, tested);
}

std::vector<int> Holdout::knownLabels() const {
  std::vector<int> labels(examples_.features.rows(), -1);
  for (const int recording : fitted_) labels[recording] = examples_.recordings.label[recording];
  return labels;
}

void Holdout::prepare(std::span<const double> weights, bool hasIntercepts) {
  ClassifierInput fitted = selectRows(examples_, fitted_);
  applyWeights(fitted.features, weights);
  applyWeights(tested_.features, weights);
  solver_.emplace(std::move(fitted.features), oneHotLabels(fitted.recordings), hasIntercepts);
}

Job<Matrix> Holdout::score(MultiTaskOptions penalties) {
  penalties.solving.optimalityGap = std::max(penalties.solving.optimalityGap, kHoldoutGap);
  MultiTaskFit fit = co_await solver_->solve(penalties);
  co_return LinearClassifier(std::move(fit.weights), std::move(fit.intercepts)).scores(tested_);
}

}  // namespace tempolearn
