// What a study tries in every fold.
#pragma once

#include <vector>

#include "tempolearn/study/study_options.h"

namespace tempolearn {

/// An input is the largest size of pattern, or one of these.
inline constexpr int kBagOfActions = 0, kSequences = -1;

/// The recogniser's option `actionErrors`, in the tolerant trials.
inline constexpr double kToleratedErrors = 0.3;

/// What sets a trial apart from the plain comparison: another value of a penalty, or errors in the test recordings.
TEMPOLEARN_ENUM(TrialVariation, none, gamma, lambda, theta, dropped, mislabelled, shifted)

struct Trial {
  ModelName model = ModelName::amtl;
  int input = kBagOfActions;
  TrialVariation variation = TrialVariation::none;
  /// The penalty, or the rate of errors.
  double value = 0;
  bool tolerant = false;
  TEMPOLEARN_FIELDS(model, input, variation, value, tolerant)

  bool hasErrors() const { return variation >= TrialVariation::dropped; }
};

/// Trials on one input, in the order that lets each reuse most of the work of the one before.
using Batch = std::vector<Trial>;

std::vector<Batch> planBatches(const StudyOptions& options);

}  // namespace tempolearn
