#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "tempolearn/evaluation/folds.h"
#include "tempolearn/patterns/fold_miner.h"
#include "tempolearn/recognition/model/recognizer.h"
#include "tempolearn/recognition/training/feature_plan.h"

namespace tempolearn {

struct TrainingSet {
  /// The recordings list only the labels and actions that they have.
  ClassifierInput examples;
  FeatureSpace space;
  TrainingSummary summary;
};

/// Mines and measures the training recordings, sharing the work between the folds of a cross-validation.
class TrainingSets {
 public:
  /// Checks the labels and options. The dataset must outlive this.
  TrainingSets(const Dataset& dataset, RecognizerOptions options);

  const RecognizerOptions& options() const { return options_; }

  /// Nothing in the result depends on the other recordings. `training` is rising. Run one such job at a time.
  Job<TrainingSet> of(std::vector<int> training);

 private:
  const Dataset& dataset_;
  RecognizerOptions options_;
  FeaturePlan plan_;
  std::optional<FoldMiner> miner_;
};

/// These recordings and their rows.
ClassifierInput selectRows(const ClassifierInput& examples, std::span<const int> recordings);

/// Folds for validation within the training data.
struct InnerFolds : Folds {
  /// Each recording's label, or -1 if its fold holds its whole class, so that it says nothing about a model.
  std::vector<int> testable;

  /// The recordings to fit, among which is every class, and those to test.
  std::pair<std::vector<int>, std::vector<int>> split(int fold) const;
};

/// At most `count` folds. Groups stay together, unless that leaves most recordings without their class to learn from.
InnerFolds makeInnerFolds(const Dataset& recordings, int count, int seed);

}  // namespace tempolearn
