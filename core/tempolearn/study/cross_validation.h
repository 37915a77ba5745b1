#pragma once

#include <optional>
#include <vector>

#include "tempolearn/evaluation/folds.h"
#include "tempolearn/evaluation/scores.h"
#include "tempolearn/recognition/training/training_set.h"
#include "tempolearn/sensing/signal_set.h"

namespace tempolearn {

struct CrossValidationOptions {
  RecognizerOptions recognizer;
  std::optional<int> folds;
  bool grouped = true;

  static CrossValidationOptions paper() { return {RecognizerOptions::paper()}; }
  OptionTable table();
};

struct FoldOutcome {
  /// Test recordings × all the classes. One that the fold's training recordings lack has probability 0.
  Matrix probabilities;
  std::vector<int> predicted, familiar;
  TrainingSummary training;
  TEMPOLEARN_FIELDS(probabilities, predicted, familiar, training)
};

struct CrossValidationOutcome {
  ClassificationScores scores;
  std::vector<double> foldAccuracies;
  bool grouped = false;
  /// As in `Folds`.
  int copies = 0, partedCopies = 0;
  /// For each recording: its fold, the answer, whether it was familiar, and the probability of the answer.
  std::vector<int> foldOf, predicted, familiar;
  std::vector<double> confidence;
  /// The mean squared distance of the probabilities from the truth.
  double brierScore = 0;
  /// The mean difference between confidence and accuracy, over ten bins of confidence.
  double calibrationError = 0;
  TEMPOLEARN_FIELDS(scores, foldAccuracies, grouped, copies, partedCopies, foldOf, predicted, familiar, confidence,
                    brierScore, calibrationError)
};

/// Each fold is a unit of work: it trains a recogniser, tuning included, that knows nothing of the fold's recordings.
class CrossValidation {
 public:
  /// The data must outlive this.
  CrossValidation(const Dataset& dataset, const CrossValidationOptions& options);
  /// Each fold also chooses and learns its own thresholds.
  CrossValidation(const SignalSet& signals, const CrossValidationOptions& options);

  int foldCount() const { return folds_.count; }
  /// Run one such job at a time.
  Job<FoldOutcome> testFold(int fold);
  CrossValidationOutcome merge(const std::vector<FoldOutcome>& outcomes) const;

 private:
  /// For signals it has no intervals.
  const Dataset& dataset_;
  const SignalSet* signals_ = nullptr;
  RecognizerOptions options_;
  std::optional<TrainingSets> sets_;
  Folds folds_;
};

/// Every fold, one after another. The dataset must outlive the job.
Job<CrossValidationOutcome> crossValidate(const Dataset& dataset, const CrossValidationOptions& options = {});
Job<CrossValidationOutcome> crossValidate(const SignalSet& signals, const CrossValidationOptions& options = {});

}  // namespace tempolearn
