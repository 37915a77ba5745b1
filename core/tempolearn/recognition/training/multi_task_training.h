#pragma once

#include <vector>

#include "tempolearn/recognition/training/tuning.h"

namespace tempolearn {

/// The fitting of aMTL, MTL or GL to mined and scaled features: all at once, or a round at a time for the classroom.
/// Run one of its jobs at a time.
class MultiTaskTraining {
 public:
  /// Uses up the features of the table, and leaves its recordings.
  static Job<MultiTaskTraining> prepare(FeatureTable& table, RecognizerOptions options);

  /// A recogniser but for its weights, with all the features that the solver has.
  const SavedRecognizer& unfitted() const { return unfitted_; }
  const MultiTaskOptions& penalties() const { return penalties_; }

  Job<MultiTaskFit> solve() { return solver_.solve(penalties_); }

  /// Goes back to W = 0, with these penalties changed.
  void restart(const Penalties& changes);
  Job<MultiTaskFit> round();
  bool isFinished() const { return solver_.isFinished(); }

  /// Keeps only the features that have a weight.
  Recognizer recognizerOf(const MultiTaskFit& fit, const MultiTaskOptions& penalties) const;

 private:
  MultiTaskTraining(SavedRecognizer unfitted, std::vector<double> scales, std::vector<double> offsets,
                    MultiTaskOptions penalties, MultiTaskSolver solver);

  SavedRecognizer unfitted_;
  std::vector<double> scales_, offsets_;
  MultiTaskOptions penalties_;
  MultiTaskSolver solver_;
};

}  // namespace tempolearn
