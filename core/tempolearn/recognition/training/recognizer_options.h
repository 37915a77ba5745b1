#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tempolearn/patterns/mining_options.h"
#include "tempolearn/recognition/training/classifier_fitting.h"

namespace tempolearn {

struct Penalties {
  std::optional<double> lambda, gamma, theta;

  OptionTable table();

  /// `others`, with the penalties that are set here.
  MultiTaskOptions over(MultiTaskOptions others) const;
};

/// The options of `SignalOptions` that validation chooses unless they are set.
struct SignalChoices {
  std::optional<int> levels;
  std::optional<bool> trends, standardize;
  std::optional<double> smoothing;
  std::vector<std::string> magnitudes;

  OptionTable table();
};

struct RecognizerOptions {
  Preset preset = Preset::default_;
  ModelName model = ModelName::amtl;
  bool tune = true;
  /// These stand in for the mining options of the same names, which cannot be left open.
  std::optional<int> maxSize;
  std::optional<double> windowFactor;
  MiningOptions mining;
  Penalties penalties;
  /// Far tighter than would change a prediction.
  SolverOptions solving = {.optimalityGap = 1e-3};
  BaselineOptions baseline;
  double actionErrors = 0;
  bool partial = false;
  std::optional<int> keptPatterns;
  SignalChoices signals;
  /// Whether the intervals were cut from signals, which calls for other windows.
  bool isFromSignals = false;
  int seed = 1;

  static RecognizerOptions paper();
  OptionTable table();

  bool isTuned() const { return tune && isMultiTaskModel(model); }
};

}  // namespace tempolearn
