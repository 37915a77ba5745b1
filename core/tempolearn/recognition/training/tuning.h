#pragma once

#include <optional>
#include <vector>

#include "tempolearn/recognition/training/training_set.h"
#include "tempolearn/recognition/training/validator.h"

namespace tempolearn {

/// How aMTL is to be fitted to a training set.
struct Tuning {
  /// The features are rising.
  Selection selection;
  std::optional<double> focus;
  MultiTaskOptions penalties;
  double inverseTemperature = 1;
  /// For each class, what to add to its scores.
  std::vector<double> offsets;
};

/// Copies, whether made for training or found in the data, name their originals.
Labelling labellingOf(const FeatureTable& table);

/// Chooses blocks of features, penalties and the patterns to keep by validation within the training set, and calibrates
/// the probabilities there. Where the options turn tuning off, it only calibrates.
Job<Tuning> tune(const FeatureTable& table, const RecognizerOptions& options);

}  // namespace tempolearn
