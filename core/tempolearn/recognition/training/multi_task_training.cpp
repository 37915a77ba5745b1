#include "tempolearn/recognition/training/multi_task_training.h"

#include <cmath>
#include <utility>

#include "tempolearn/numerics/dense.h"
#include "tempolearn/recognition/training/classifier_fitting.h"

namespace tempolearn {

MultiTaskTraining::MultiTaskTraining(SavedRecognizer unfitted, std::vector<double> scales, std::vector<double> offsets,
                                     MultiTaskOptions penalties, MultiTaskSolver solver)
    : unfitted_(std::move(unfitted)),
      scales_(std::move(scales)),
      offsets_(std::move(offsets)),
      penalties_(penalties),
      solver_(std::move(solver)) {}

Job<MultiTaskTraining> MultiTaskTraining::prepare(TrainingSet set, RecognizerOptions options) {
  Tuning tuning = co_await tune(set, options);
  SavedRecognizer unfitted{options.model, set.examples.recordings.labels};
  std::vector<int> kept;
  std::vector<double> scales;
  for (int feature = 0; feature < tuning.weights.size(); ++feature) {
    if (tuning.weights[feature] == 0) continue;
    kept.push_back(feature);
    scales.push_back(std::sqrt(tuning.weights[feature]));
    unfitted.spreads.push_back(std::sqrt(tuning.statistics[feature].variance));
  }
  unfitted.space = selectFeatures(set.space, kept);
  unfitted.sharpness = tuning.verdict.sharpness;
  unfitted.training = set.summary;
  unfitted.training.multiTask = {.focus = tuning.focus};

  applyWeights(set.examples.features, tuning.weights);
  MultiTaskSolver solver(std::move(set.examples.features), oneHotLabels(set.examples.recordings), options.isTuned());
  solver.suggestGram(std::move(tuning.gram));
  co_return MultiTaskTraining(std::move(unfitted), std::move(scales), tuning.verdict.offsets, tuning.penalties,
                              std::move(solver));
}

void MultiTaskTraining::restart(const Penalties& changes) {
  penalties_ = penaltiesOf({unfitted_.model, changes.over(penalties_)});
  solver_.forgetSolution();
  solver_.begin(penalties_);
}

Job<MultiTaskFit> MultiTaskTraining::round() {
  co_await solver_.round();
  co_return co_await solver_.fit();
}

Recognizer MultiTaskTraining::recognizerOf(const MultiTaskFit& fit, const MultiTaskOptions& penalties) const {
  SavedRecognizer saved = unfitted_;
  Matrix weights = fit.weights;
  requireMatrix(weights, scales_.size(), saved.classes.size());
  for (int feature = 0; feature < weights.rows; ++feature) {
    for (double& weight : weights.row(feature)) weight *= scales_[feature];
  }
  std::vector<double> intercepts = fit.intercepts;
  addScaled(intercepts, 1, offsets_);
  saved.classifier = LinearClassifier(std::move(weights), std::move(intercepts)).save();
  saved.omega = fit.omega;
  saved.training.multiTask = {penalties.lambda, penalties.gamma, penalties.theta, saved.training.multiTask->focus,
                              fit.summary};
  return Recognizer(withoutUnusedFeatures(std::move(saved)));
}

}  // namespace tempolearn
