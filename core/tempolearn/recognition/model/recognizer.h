#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tempolearn/patterns/features.h"
#include "tempolearn/patterns/mining_options.h"
#include "tempolearn/recognition/model/classifier.h"
#include "tempolearn/recognition/model/multi_task_summary.h"

namespace tempolearn {

struct TrainingSummary {
  int recordings = 0;
  /// How many patterns were frequent, and at which thresholds. Sequence models mine none.
  int minedPatterns = 0;
  std::optional<Thresholds> thresholds;
  std::optional<MultiTaskSummary> multiTask;
  TEMPOLEARN_FIELDS(recordings, minedPatterns, thresholds, multiTask)
};

struct SavedRecognizer {
  ModelName model = ModelName::amtl;
  /// Sorted bytewise.
  std::vector<std::string> classes;
  FeatureSpace space;
  SavedClassifier classifier;
  /// Each feature's standard deviation in training, which makes the weights comparable.
  std::vector<double> spreads;
  double sharpness = 1;
  std::optional<Matrix> omega;
  TrainingSummary training;
  TEMPOLEARN_FIELDS(model, classes, space, classifier, spreads, sharpness, omega, training)
};

/// For a linear model: drops the features whose weights are all 0.
SavedRecognizer withoutUnusedFeatures(SavedRecognizer saved);

/// A row or an entry for each recording.
struct Recognition {
  std::vector<int> labels;
  Matrix scores, probabilities;
  /// Intervals of actions that the training data did not have.
  std::vector<int> unknownIntervals;
  TEMPOLEARN_FIELDS(labels, scores, probabilities, unknownIntervals)
};

class Recognizer {
 public:
  /// Checks every field, index and size.
  explicit Recognizer(SavedRecognizer saved);

  const SavedRecognizer& saved() const { return saved_; }
  const FeatureExtractor& extractor() const { return extractor_; }
  /// Throws for a model that does not weigh patterns.
  const LinearClassifier& linear() const;

  Job<Recognition> recognize(const Dataset& dataset) const;

 private:
  SavedRecognizer saved_;
  FeatureExtractor extractor_;
  ClassifierPointer classifier_;
};

constexpr bool isLinearModel(ModelName model) {
  return !isSequenceModel(model) && model != ModelName::knn;
}

}  // namespace tempolearn
