#pragma once

#include <optional>

#include "tempolearn/patterns/mining_options.h"
#include "tempolearn/recognition/training/classifier_fitting.h"

namespace tempolearn {

struct StudyOptions {
  Preset preset = Preset::default_;
  int seed = 1;
  std::optional<int> folds;
  bool grouped = true;
  bool sweeps = true;
  bool actionErrors = true;
  MiningOptions mining;
  MultiTaskOptions multiTask;
  BaselineOptions baseline;

  /// A study makes hundreds of fits, so each gets fewer patterns and stops sooner than a single one would.
  StudyOptions() {
    mining.maxPatterns = 20000;
    multiTask.solving.optimalityGap = 1e-3;
  }

  static StudyOptions paper() {
    StudyOptions options;
    options.preset = Preset::paper;
    options.mining.minSupport = Thresholds().minSupport;
    return options;
  }

  OptionTable table();

  /// The largest pattern in the features of the sweeps, the action errors and the relatedness.
  int referenceSize() const { return mining.maxSize < 2 ? 1 : 2; }
};

}  // namespace tempolearn
