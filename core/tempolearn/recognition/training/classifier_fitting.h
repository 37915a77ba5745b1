#pragma once

#include "tempolearn/recognition/baselines/baseline_options.h"
#include "tempolearn/recognition/model/classifier.h"
#include "tempolearn/recognition/training/multitask/multi_task.h"

namespace tempolearn {

struct ClassifierSettings {
  ModelName model = ModelName::amtl;
  /// Lasso minimises ½‖XW − Y‖² + gamma ‖W‖² + theta ‖W‖₁.
  MultiTaskOptions multiTask;
  BaselineOptions baseline;
  int seed = 1;
};

/// Recordings × classes: 1 under each recording's label.
Matrix oneHotLabels(const Dataset& recordings);

/// The Lasso, MTL and GL are aMTL with other penalties.
MultiTaskOptions penaltiesOf(const ClassifierSettings& settings);

/// Fits any model as the paper has it, with no intercepts for aMTL and its kin. A linear one comes back as a
/// LinearClassifier.
Job<ClassifierPointer> fitClassifier(const ClassifierInput& examples, ClassifierSettings settings);

}  // namespace tempolearn
