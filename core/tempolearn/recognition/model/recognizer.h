#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tempolearn/patterns/features.h"
#include "tempolearn/patterns/mining_options.h"
#include "tempolearn/recognition/model/classifier.h"
#include "tempolearn/recognition/model/familiarity.h"
#include "tempolearn/recognition/model/multi_task_summary.h"
#include "tempolearn/recognition/model/statistics.h"

namespace tempolearn {

struct TrainingSummary {
  int recordings = 0;
  /// How many patterns were frequent, and at which thresholds. Sequence models mine none.
  int minedPatterns = 0;
  std::optional<Thresholds> thresholds;
  std::optional<MultiTaskSummary> multiTask;
  TEMPOLEARN_FIELDS(recordings, minedPatterns, thresholds, multiTask)
};

/// The features of the training recordings, which reasons are measured from.
struct TypicalFeatures {
  std::vector<double> means;
  /// Features × classes: how many recordings exceed the mean.
  Matrix exceeding;
  TEMPOLEARN_FIELDS(means, exceeding)
};

/// The features are those of `space`, followed by those of `statistics`.
struct SavedRecognizer {
  ModelName model = ModelName::amtl;
  /// Sorted bytewise.
  std::vector<std::string> classes;
  /// How many training recordings each class had.
  std::vector<int> classSizes;
  FeatureSpace space;
  std::vector<Statistic> statistics;
  SavedClassifier classifier;
  /// Each feature's standard deviation in training, which makes the weights comparable.
  std::vector<double> spreads;
  double inverseTemperature = 1;
  /// Models from format version 1 have neither.
  std::optional<TypicalFeatures> typical;
  std::optional<Familiarity> familiarity;
  std::optional<Matrix> omega;
  TrainingSummary training;
  /// Whether the times of training were dates.
  bool dates = false;
  TEMPOLEARN_FIELDS(model, classes, classSizes, space, statistics, classifier, spreads, inverseTemperature, typical,
                    familiarity, omega, training, dates)

  int featureCount() const { return space.featureCount() + featureCountOf(statistics); }
};

/// A row or an entry for each recording.
struct Recognition {
  std::vector<int> labels;
  Matrix scores, probabilities;
  /// 1 or 0. The probabilities of an unfamiliar recording have been moved towards the classes' shares.
  std::vector<int> familiar;
  /// Intervals of actions that the training data did not have.
  std::vector<int> unknownIntervals;
  TEMPOLEARN_FIELDS(labels, scores, probabilities, familiar, unknownIntervals)
};

class Recognizer {
 public:
  /// Checks every field, index and size.
  explicit Recognizer(SavedRecognizer saved);

  const SavedRecognizer& saved() const { return saved_; }
  /// Throws for a model that does not weigh patterns.
  const LinearClassifier& linear() const;

  /// Recordings × features.
  Job<SparseMatrix> featuresOf(const Dataset& dataset) const;
  Job<Recognition> recognize(const Dataset& dataset) const;

 private:
  void answer(const Dataset& batch, const ClassifierInput& input, Recognition& result) const;

  SavedRecognizer saved_;
  FeatureExtractor extractor_;
  ClassifierPointer classifier_;
  /// Of the training recordings, for each class.
  std::vector<double> shares_;
};

constexpr bool isLinearModel(ModelName model) {
  return !isSequenceModel(model) && model != ModelName::knn;
}

}  // namespace tempolearn
