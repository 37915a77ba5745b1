#include "tempolearn/study/cross_validation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "tempolearn/numerics/dense.h"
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

}  // namespace

OptionTable CrossValidationOptions::table() {
  return OptionTable{foldsOption(folds), groupedOption(grouped)} + recognizer.table();
}

CrossValidation::CrossValidation(const Dataset& dataset, const CrossValidationOptions& options)
    : dataset_(dataset),
      sets_(dataset, options.recognizer),
      folds_(makeFolds(dataset.label, options.grouped ? dataset.group : std::vector<int>(), options.folds,
                       options.recognizer.seed)) {}

Job<FoldOutcome> CrossValidation::testFold(int fold) {
  const Dataset test = selectRecordings(dataset_, folds_.test(fold));
  TrainingSet set = co_await sets_.of(folds_.training(fold)).within(0, 0.2);
  const std::vector<std::string>& known = set.examples.recordings.labels;
  std::vector<int> classOf;
  classOf.reserve(known.size());
  for (const std::string& name : known) {
    classOf.push_back(std::ranges::lower_bound(dataset_.labels, name) - dataset_.labels.begin());
  }

  const int count = test.recordingCount();
  FoldOutcome outcome{Matrix::zeros(count, dataset_.labels.size()), {}, set.summary};
  // Trained on one class, any model can only answer with that.
  Recognition answers{.labels = std::vector<int>(count), .probabilities = {count, 1, std::vector<double>(count, 1)}};
  if (classOf.size() > 1) {
    const Recognizer recognizer = co_await fitRecognizer(std::move(set), sets_.options()).within(0.2, 0.95);
    outcome.training = recognizer.saved().training;
    answers = co_await recognizer.recognize(test).within(0.95, 1);
  }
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
  CrossValidationOutcome result{.grouped = folds_.grouped, .foldOf = folds_.foldOf};
  std::vector<int> nextRow(folds_.count);
  for (int recording = 0; recording < truth.size(); ++recording) {
    const FoldOutcome& outcome = outcomes[folds_.foldOf[recording]];
    const int row = nextRow[folds_.foldOf[recording]]++;
    const std::span<const double> probabilities = outcome.probabilities.row(row);
    result.predicted.push_back(outcome.predicted[row]);
    result.confidence.push_back(probabilities[outcome.predicted[row]]);
    result.brierScore += (dot(probabilities, probabilities) - 2 * probabilities[truth[recording]] + 1) / truth.size();
  }
  result.scores = scoreClassification(truth, result.predicted, dataset_.labels.size());
  result.foldAccuracies = accuracyByFold(truth, result.predicted, folds_);
  result.calibrationError = calibrationErrorOf(result, truth);
  return result;
}

Job<CrossValidationOutcome> crossValidate(const Dataset& dataset, CrossValidationOptions options) {
  CrossValidation validation(dataset, options);
  const double share = 1.0 / validation.foldCount();
  std::vector<FoldOutcome> outcomes;
  for (int fold = 0; fold < validation.foldCount(); ++fold) {
    outcomes.push_back(co_await validation.testFold(fold).within(fold * share, (fold + 1) * share));
  }
  co_return validation.merge(outcomes);
}

}  // namespace tempolearn
