#pragma once

#include <optional>
#include <vector>

#include "tempolearn/patterns/fold_miner.h"
#include "tempolearn/recognition/model/recognizer.h"
#include "tempolearn/recognition/training/feature_plan.h"

namespace tempolearn {

/// With a row for each recording, as classifiers take it.
struct TrainingSet {
  /// The recordings list only the labels and actions that they have.
  ClassifierInput examples;
  FeatureSpace space;
  TrainingSummary summary;
};

/// The same with a row for each feature, as choosing among features takes it. After the recordings of the summary come
/// whole sets of copies of them, if the options ask for any.
struct FeatureTable {
  Dataset recordings;
  FeatureSpace space;
  std::vector<Statistic> statistics;
  /// The features of the space, and then those of the statistics, × recordings.
  SparseMatrix byFeature;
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
  /// The same, with statistics if the options are tuned.
  Job<FeatureTable> tableOf(std::vector<int> training);

 private:
  /// Fills in all of the table but its features. `rows` become those of the table's recordings in the result.
  Job<FoldFeatures> mine(std::vector<int>& rows, FeatureTable& table);

  const Dataset& dataset_;
  RecognizerOptions options_;
  FeaturePlan plan_;
  std::optional<FoldMiner> miner_;
};

/// These rows, in this order.
SparseMatrix selectRows(const SparseMatrix& matrix, std::span<const int> rows);
ClassifierInput selectRows(const ClassifierInput& examples, std::span<const int> recordings);

/// These columns, which are rising.
SparseMatrix selectColumns(const SparseMatrix& matrix, std::span<const int> columns);

}  // namespace tempolearn
