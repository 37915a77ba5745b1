#include "tempolearn/recognition/training/trainer.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/recognition/model/calibration.h"
#include "tempolearn/recognition/model/recordings.h"
#include "tempolearn/recognition/training/classifier_fitting.h"
#include "tempolearn/recognition/training/scaling.h"

namespace tempolearn {
namespace {

constexpr int kBaselineFolds = 3;
/// Calibration stops fitting folds once it has this many held-out scores.
constexpr int kEnoughScores = 100, kMostScores = 1000;

Job<double> baselineSharpness(const ClassifierInput& examples, ClassifierSettings settings) {
  const InnerFolds folds = makeInnerFolds(examples.recordings, kBaselineFolds, settings.seed);
  Matrix scores = Matrix::zeros(0, examples.recordings.labels.size());
  std::vector<int> labels;
  for (int fold = 0; fold < folds.count && labels.size() < kEnoughScores; ++fold) {
    const auto [training, test] = folds.split(fold);
    const double done = static_cast<double>(fold) / folds.count;
    const ClassifierInput part = selectRows(examples, training);
    const ClassifierPointer classifier = co_await fitClassifier(part, settings).within(done, done + 1.0 / folds.count);
    for (int at = 0; at < test.size(); at += test.size() / kMostScores + 1) {
      scores.append(classifier->scores(selectRows(examples, {&test[at], 1})).values);
      labels.push_back(examples.recordings.label[test[at]]);
      co_yield Progress{"training", done + 1.0 / folds.count};
    }
  }
  co_return calibratedSharpness(scores, labels);
}

Job<Recognizer> fitBaselineRecognizer(TrainingSet set, RecognizerOptions options) {
  const ClassifierInput& examples = set.examples;
  const ClassifierSettings settings{options.model, options.penalties.over({.solving = options.solving}),
                                    options.baseline, options.seed};
  SavedRecognizer saved{options.model, examples.recordings.labels, std::move(set.space)};
  saved.training = set.summary;
  saved.sharpness = co_await baselineSharpness(examples, settings).within(0, 0.5);
  saved.classifier = (co_await fitClassifier(examples, settings).within(0.5, 1))->save();
  const SparseMatrix byFeature = transposed(examples.features);
  const FeatureStatistics statistics = co_await measureFeatures(byFeature, examples.recordings.label).within(1, 1);
  for (const FeatureStatistic& feature : statistics) saved.spreads.push_back(std::sqrt(feature.variance));
  co_return Recognizer(isLinearModel(options.model) ? withoutUnusedFeatures(std::move(saved)) : std::move(saved));
}

Job<TrainingSet> wholeTrainingSet(const Dataset& dataset, const RecognizerOptions& options) {
  TrainingSets sets(dataset, options);
  std::vector<int> all(dataset.recordingCount());
  std::iota(all.begin(), all.end(), 0);
  co_return co_await sets.of(std::move(all));
}

}  // namespace

Job<Recognizer> fitRecognizer(TrainingSet set, RecognizerOptions options) {
  if (!isMultiTaskModel(options.model)) co_return co_await fitBaselineRecognizer(std::move(set), options);
  MultiTaskTraining training = co_await MultiTaskTraining::prepare(std::move(set), options).within(0, 0.6);
  co_return training.recognizerOf(co_await training.solve().within(0.6, 1), training.penalties());
}

Job<Recognizer> trainRecognizer(const Dataset& dataset, RecognizerOptions options) {
  TrainingSet set = co_await wholeTrainingSet(dataset, options).within(0, 0.3);
  co_return co_await fitRecognizer(std::move(set), options).within(0.3, 1);
}

Job<MultiTaskTraining> startTraining(const Dataset& dataset, RecognizerOptions options) {
  if (!isMultiTaskModel(options.model)) {
    fail(ErrorCode::invalidOption, "Option model is ", nameOf(options.model),
         "; only amtl, mtl and gl can be trained a round at a time.");
  }
  TrainingSet set = co_await wholeTrainingSet(dataset, options).within(0, 0.5);
  MultiTaskTraining training = co_await MultiTaskTraining::prepare(std::move(set), options).within(0.5, 1);
  training.restart({});
  co_return training;
}

}  // namespace tempolearn
