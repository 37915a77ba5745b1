#include "tempolearn/study/study_summary.h"

#include <utility>

namespace tempolearn {
namespace {

bool isPlainAmtl(const Trial& trial) {
  return trial.model == ModelName::amtl && trial.variation == TrialVariation::none;
}

/// The list of tests that compares these two, if any does.
std::vector<TrialComparison>* testsFor(const Trial& first, const Trial& second, int largestSize,
                                       StudySummary& summary) {
  if (!isPlainAmtl(first) || second.variation != TrialVariation::none) return nullptr;
  if (second.input == kSequences) return first.input == largestSize ? &summary.sequenceTests : nullptr;
  if (second.model != ModelName::amtl) return first.input == second.input ? &summary.modelTests : nullptr;
  // Against the bag, against 1-patterns as in the paper, and against the next smaller size.
  const bool isOfInterest = second.input <= 1 || second.input == first.input - 1;
  return second.input < first.input && isOfInterest ? &summary.featureTests : nullptr;
}

void adjustTogether(std::vector<TrialComparison>& tests) {
  std::vector<double> values(tests.size());
  for (int at = 0; at < tests.size(); ++at) values[at] = tests[at].p;
  values = holmAdjusted(values);
  for (int at = 0; at < tests.size(); ++at) tests[at].adjustedP = values[at];
}

}  // namespace

StudySummary summarizeTrials(const std::vector<TrialPredictions>& trials, const Dataset& dataset, const Folds& folds,
                             const StudyOptions& options) {
  StudySummary summary;
  for (const auto& [trial, predicted] : trials) {
    ClassificationScores scores = scoreClassification(dataset.label, predicted, dataset.labels.size());
    summary.trials.push_back({trial, scores.accuracy, scores.interval, scores.balancedAccuracy, scores.macroF1,
                              accuracyByFold(dataset.label, predicted, folds)});
    if (isPlainAmtl(trial) && trial.input == options.referenceSize()) summary.confusion = std::move(scores.confusion);
  }
  for (const TrialScores& first : summary.trials) {
    for (const TrialScores& second : summary.trials) {
      std::vector<TrialComparison>* tests = testsFor(first.trial, second.trial, options.mining.maxSize, summary);
      if (!tests) continue;
      const PairedTest test = pairedTTest(first.foldAccuracy, second.foldAccuracy);
      tests->push_back({first.trial, second.trial, test.difference, test.interval, test.p});
    }
  }
  for (auto* tests : {&summary.featureTests, &summary.modelTests, &summary.sequenceTests}) adjustTogether(*tests);
  return summary;
}

}  // namespace tempolearn
