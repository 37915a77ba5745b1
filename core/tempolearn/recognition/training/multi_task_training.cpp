#include "tempolearn/recognition/training/multi_task_training.h"

#include <cmath>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/gram.h"
#include "tempolearn/recognition/training/saved_features.h"

namespace tempolearn {

MultiTaskTraining::MultiTaskTraining(SavedRecognizer unfitted, std::vector<double> scales, std::vector<double> offsets,
                                     MultiTaskOptions penalties, MultiTaskSolver solver)
    : unfitted_(std::move(unfitted)),
      scales_(std::move(scales)),
      offsets_(std::move(offsets)),
      penalties_(penalties),
      solver_(std::move(solver)) {}

Job<MultiTaskTraining> MultiTaskTraining::prepare(FeatureTable& table, RecognizerOptions options) {
  Tuning tuning = co_await tune(table, options);
  keepFeatures(table.space, table.statistics, tuning.selection.features);
  if (options.isTuned()) table.byFeature = selectRows(table.byFeature, tuning.selection.features);
  SavedRecognizer unfitted = co_await unfittedRecognizer(table, options).within(1, 1);
  unfitted.inverseTemperature = tuning.inverseTemperature;
  unfitted.training.multiTask = {.focus = tuning.focus};

  std::vector<double> scales = tuning.selection.weights;
  for (double& scale : scales) scale = std::sqrt(scale);
  SparseMatrix x = transposed(table.byFeature);
  for (int at = 0; at < x.values.size(); ++at) x.values[at] *= scales[x.indices[at]];
  MultiTaskSolver solver(std::move(x), oneHotLabels(table.recordings), options.isTuned());
  if (options.isTuned() && table.byFeature.columns <= Validator::kMostForGram) {
    SymmetricMatrix<float> gram(table.byFeature.columns);
    const std::vector<int> all = indicesBelow(scales.size());
    co_await addOuterProducts(table.byFeature, all, tuning.selection.weights, gram).within(1, 1);
    solver.suggestGram(gram.whole());
  }
  table.byFeature = {};
  co_return MultiTaskTraining(std::move(unfitted), std::move(scales), std::move(tuning.offsets), tuning.penalties,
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
  saved.omega = fit.omega;
  saved.training.multiTask = {penalties.lambda, penalties.gamma, penalties.theta, saved.training.multiTask->focus,
                              fit.summary};
  const bool isTuned = saved.training.multiTask->focus.has_value();
  return Recognizer(withWeights(std::move(saved), weights, std::move(intercepts), isTuned));
}

}  // namespace tempolearn
