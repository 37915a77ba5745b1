#include "tempolearn/study/cross_validation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/data/copies.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/recognition/model/recordings.h"
#include "tempolearn/recognition/training/signal_training.h"
#include "tempolearn/recognition/training/trainer.h"

namespace tempolearn {
namespace {

double calibrationErrorOf(const CrossValidationOutcome& outcome, std::span<const int> truth) {
  constexpr int kBins = 10;
  std::array<double, kBins> excess{};
  for (int recording = 0; recording < truth.size(); ++recording) {
    const double confidence = outcome.confidence[recording];
    excess[std::min<int>(kBins - 1, confidence * kBins)] +=
        confidence - (outcome.predicted[recording] == truth[recording]);
  }
  double error = 0;
  for (const double bin : excess) error += std::abs(bin) / truth.size();
  return error;
}

Folds foldsOf(const Dataset& dataset, const CrossValidationOptions& options, std::span<const int> originals) {
  validate(options);
  requireLabels(dataset);
  return makeFolds(dataset.label, options.grouped ? dataset.group : std::vector<int>(), options.folds,
                   options.recognizer.seed, originals);
}

Job<CrossValidationOutcome> testAllFolds(CrossValidation validation) {
  const double share = 1.0 / validation.foldCount();
  std::vector<FoldOutcome> outcomes;
  outcomes.reserve(validation.foldCount());
  for (int fold = 0; fold < validation.foldCount(); ++fold) {
    outcomes.push_back(co_await validation.testFold(fold).within(fold * share, (fold + 1) * share));
  }
  co_return validation.merge(outcomes);
}

}  // namespace

OptionTable CrossValidationOptions::table() {
  return OptionTable{foldsOption(folds), groupedOption(grouped)} + recognizer.table();
}

CrossValidation::CrossValidation(const Dataset& dataset, const CrossValidationOptions& options)
    : dataset_(dataset),
      options_(options.recognizer),
      sets_(std::in_place, dataset, options_),
      folds_(foldsOf(dataset, options, originalsOf(dataset))) {}

CrossValidation::CrossValidation(const SignalSet& signals, const CrossValidationOptions& options)
    : dataset_(signals.recordings),
      signals_(&signals),
      options_(options.recognizer),
      folds_(foldsOf(dataset_, options, originalsOf(signals))) {}

Job<FoldOutcome> CrossValidation::testFold(int fold) {
  const std::vector<int> training = folds_.training(fold), tested = folds_.test(fold);
  std::vector<int> classOf = indicesBelow(dataset_.labels.size());
  std::vector<bool> isTrained(classOf.size());
  for (const int recording : training) isTrained[dataset_.label[recording]] = true;
  std::erase_if(classOf, [&](int label) { return !isTrained[label]; });

  const int count = tested.size();
  FoldOutcome outcome{Matrix::zeros(count, dataset_.labels.size()), {}, {}, {static_cast<int>(training.size())}};
  // Trained on one class, any model can only answer with that.
  Recognition answers{.labels = std::vector<int>(count),
                      .probabilities = {count, 1, std::vector<double>(count, 1)},
                      .familiar = std::vector<int>(count)};
  if (classOf.size() > 1 && signals_) {
    const SignalSet fitted = selectRecordings(*signals_, training), test = selectRecordings(*signals_, tested);
    const SignalRecognizer model = co_await trainRecognizer(fitted, options_).within(0, 0.95);
    outcome.training = model.recognizer.saved().training;
    answers = co_await model.recognize(test).within(0.95, 1);
  } else if (classOf.size() > 1) {
    const Dataset test = selectRecordings(dataset_, tested);
    FeatureTable table = co_await sets_->tableOf(training).within(0, 0.2);
    const Recognizer recognizer = co_await fitRecognizer(std::move(table), options_).within(0.2, 0.95);
    outcome.training = recognizer.saved().training;
    answers = co_await recognizer.recognize(test).within(0.95, 1);
  }
  outcome.familiar = answers.familiar;
  for (int row = 0; row < count; ++row) {
    outcome.predicted.push_back(classOf[answers.labels[row]]);
    for (int label = 0; label < classOf.size(); ++label) {
      outcome.probabilities(row, classOf[label]) = answers.probabilities(row, label);
    }
  }
  co_return outcome;
}

CrossValidationOutcome CrossValidation::merge(const std::vector<FoldOutcome>& outcomes) const {
  const std::vector<int>& truth = dataset_.label;
  CrossValidationOutcome result{
      .grouped = folds_.grouped, .copies = folds_.copies, .partedCopies = folds_.partedCopies, .foldOf = folds_.foldOf};
  std::vector<int> nextRow(folds_.count);
  for (int recording = 0; recording < truth.size(); ++recording) {
    const FoldOutcome& outcome = outcomes[folds_.foldOf[recording]];
    const int row = nextRow[folds_.foldOf[recording]]++;
    const std::span<const double> probabilities = outcome.probabilities.row(row);
    result.predicted.push_back(outcome.predicted[row]);
    result.familiar.push_back(outcome.familiar[row]);
    result.confidence.push_back(probabilities[outcome.predicted[row]]);
    result.brierScore += (dot(probabilities, probabilities) - 2 * probabilities[truth[recording]] + 1) / truth.size();
  }
  result.scores = scoreClassification(truth, result.predicted, dataset_.labels.size());
  result.foldAccuracies = accuracyByFold(truth, result.predicted, folds_);
  result.calibrationError = calibrationErrorOf(result, truth);
  return result;
}

Job<CrossValidationOutcome> crossValidate(const Dataset& dataset, const CrossValidationOptions& options) {
  return testAllFolds(CrossValidation(dataset, options));
}

Job<CrossValidationOutcome> crossValidate(const SignalSet& signals, const CrossValidationOptions& options) {
  return testAllFolds(CrossValidation(signals, options));
}

}  // namespace tempolearn
