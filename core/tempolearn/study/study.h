// Section 5 of Liu, Nie, Han, Zhang and Rosenblum (IJCAI 2015), as independent units of work: each batch of trials in
// each fold, and then one fit to all the recordings for the relatedness of the labels.
#pragma once

#include <optional>
#include <vector>

#include "tempolearn/study/study_summary.h"
#include "tempolearn/study/trial_runner.h"

namespace tempolearn {

/// What one fold's training recordings gave for one input.
struct FoldInput {
  int input = kSequences;
  int featureCount = 0;
  std::optional<Thresholds> thresholds;
  TEMPOLEARN_FIELDS(input, featureCount, thresholds)
};

struct StudyUnit {
  FoldInput features;
  std::vector<int> predicted;
  Matrix relatedness;
  TEMPOLEARN_FIELDS(features, predicted, relatedness)
};

struct StudyResult {
  StudyOptions options;
  /// Of the recordings that have a label.
  int recordings = 0, intervals = 0, actions = 0;
  int folds = 0;
  bool grouped = false;
  int referenceSize = 0;
  double toleratedErrors = 0;
  /// Each input but the sequences, fold by fold.
  std::vector<FoldInput> inputs;
  StudySummary summary;
  Matrix relatedness;
  TEMPOLEARN_FIELDS(options, recordings, intervals, actions, folds, grouped, referenceSize, toleratedErrors, inputs,
                    summary, relatedness)
};

class StudyPlan {
 public:
  /// Recordings without a label are left out.
  StudyPlan(const Dataset& dataset, StudyOptions options);
  /// The training sets refer to the data that it holds.
  StudyPlan(const StudyPlan&) = delete;

  int unitCount() const { return folds_.count * static_cast<int>(batches_.size()) + 1; }
  /// Run one at a time.
  Job<StudyUnit> runUnit(int index);
  /// Takes the result of every unit, in order.
  StudyResult merge(const std::vector<StudyUnit>& units) const;

 private:
  TrainingSets& setsFor(const Trial& trial);
  Job<StudyUnit> runBatch(const Batch& batch, int fold);
  Job<StudyUnit> relateLabels();

  Dataset dataset_;
  StudyOptions options_;
  Folds folds_;
  std::vector<Batch> batches_;
  /// One for each input, since a pattern budget gives each size its own thresholds; then one for tolerant training.
  std::vector<TrainingSets> sets_;
};

/// Every unit of a plan, and their merging.
Job<StudyResult> study(const Dataset& dataset, StudyOptions options);

}  // namespace tempolearn
