// From the predictions of a study's trials to its scores and tests.
#pragma once

#include <vector>

#include "tempolearn/evaluation/scores.h"
#include "tempolearn/study/trials.h"

namespace tempolearn {

struct TrialScores {
  Trial trial;
  double accuracy = 0;
  ConfidenceInterval interval;
  double balancedAccuracy = 0, macroF1 = 0;
  std::vector<double> foldAccuracy;
  TEMPOLEARN_FIELDS(trial, accuracy, interval, balancedAccuracy, macroF1, foldAccuracy)
};

struct TrialComparison {
  Trial first, second;
  double difference = 0;
  ConfidenceInterval interval;
  double p = 1, adjustedP = 1;
  TEMPOLEARN_FIELDS(first, second, difference, interval, p, adjustedP)
};

struct StudySummary {
  std::vector<TrialScores> trials;
  /// aMTL against itself on other features, against the other models on its features, and against sequence models.
  std::vector<TrialComparison> featureTests, modelTests, sequenceTests;
  /// Of aMTL on the reference features.
  std::vector<std::vector<int>> confusion;
  TEMPOLEARN_FIELDS(trials, featureTests, modelTests, sequenceTests, confusion)
};

struct TrialPredictions {
  Trial trial;
  /// For each recording, the answer of the fold that tested it.
  std::vector<int> predicted;
};

StudySummary summarizeTrials(const std::vector<TrialPredictions>& trials, const Dataset& dataset, const Folds& folds,
                             const StudyOptions& options);

}  // namespace tempolearn
