#include "tempolearn/recognition/training/trainer.h"

#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/recognition/training/calibration.h"
#include "tempolearn/recognition/training/familiarity_training.h"
#include "tempolearn/recognition/training/saved_features.h"

namespace tempolearn {
namespace {

constexpr int kBaselineFolds = 3;
/// Calibration stops fitting folds once it has this many held-out scores.
constexpr int kEnoughScores = 100, kMostScores = 1000;

Job<double> calibrateBaseline(const ClassifierInput& examples, std::vector<Split> splits, ClassifierSettings settings) {
  Matrix scores = Matrix::zeros(0, examples.recordings.labels.size());
  std::vector<int> labels;
  const double share = 1.0 / splits.size();
  for (int fold = 0; fold < splits.size(); ++fold) {
    const std::vector<int>& tested = splits[fold].tested;
    const ClassifierInput part = selectRows(examples, splits[fold].fitted);
    const ClassifierPointer classifier =
        co_await fitClassifier(part, settings).within(fold * share, (fold + 1) * share);
    for (int at = 0; at < tested.size(); at += tested.size() / kMostScores + 1) {
      scores.append(classifier->scores(selectRows(examples, {&tested[at], 1})).values);
      labels.push_back(examples.recordings.label[tested[at]]);
      co_yield Progress{"training", (fold + 1) * share};
    }
  }
  co_return calibratedInverseTemperature(scores, labels);
}

Job<Recognizer> fitBaselineRecognizer(FeatureTable& table, RecognizerOptions options) {
  SavedRecognizer saved = co_await unfittedRecognizer(table, options).within(0, 0);
  const ClassifierInput examples{table.recordings, transposed(std::exchange(table.byFeature, {}))};
  const ClassifierSettings settings{options.model, options.penalties.over({.solving = options.solving}),
                                    options.baseline, options.seed};
  std::vector<Split> splits = makeSplits(labellingOf(table), kBaselineFolds, kEnoughScores, options.seed);
  saved.inverseTemperature = co_await calibrateBaseline(examples, std::move(splits), settings).within(0, 0.5);
  const ClassifierPointer classifier = co_await fitClassifier(examples, settings).within(0.5, 1);
  if (isLinearModel(options.model)) {
    const auto& linear = static_cast<const LinearClassifier&>(*classifier);
    co_return Recognizer(withWeights(std::move(saved), linear.weights(), linear.intercepts(), false));
  }
  saved.classifier = classifier->save();
  co_return Recognizer(std::move(saved));
}

Job<Recognizer> fitMultiTaskRecognizer(FeatureTable& table, RecognizerOptions options) {
  MultiTaskTraining training = co_await MultiTaskTraining::prepare(table, std::move(options)).within(0, 0.7);
  co_return training.recognizerOf(co_await training.solve().within(0.7, 1), training.penalties());
}

Job<FeatureTable> tableOfAll(const Dataset& dataset, const RecognizerOptions& options) {
  TrainingSets sets(dataset, options);
  co_return co_await sets.tableOf(indicesBelow(dataset.recordingCount()));
}

}  // namespace

Job<Recognizer> fitRecognizer(FeatureTable table, RecognizerOptions options) {
  const auto fit = isMultiTaskModel(options.model) ? fitMultiTaskRecognizer : fitBaselineRecognizer;
  Recognizer recognizer = co_await fit(table, options).within(0, 0.95);
  co_return co_await withTrustInBeginnings(std::move(recognizer), table.recordings).within(0.95, 1);
}

Job<Recognizer> trainRecognizer(const Dataset& dataset, RecognizerOptions options) {
  FeatureTable table = co_await tableOfAll(dataset, options).within(0, 0.3);
  co_return co_await fitRecognizer(std::move(table), options).within(0.3, 1);
}

Job<MultiTaskTraining> startTraining(const Dataset& dataset, RecognizerOptions options) {
  if (!isMultiTaskModel(options.model)) {
    fail(ErrorCode::invalidOption, "Option model is ", nameOf(options.model),
         "; only amtl, mtl and gl can be trained a round at a time.");
  }
  FeatureTable table = co_await tableOfAll(dataset, options).within(0, 0.5);
  MultiTaskTraining training = co_await MultiTaskTraining::prepare(table, options).within(0.5, 1);
  training.restart({});
  co_return training;
}

}  // namespace tempolearn
