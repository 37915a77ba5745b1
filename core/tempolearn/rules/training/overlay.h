// A stream that shows one thing at a time cannot tell "the latest event" from "this walker's latest event". Copies of
// it laid over one another at random offsets can, and rules learnt from those carry over to streams that are busy.
#pragma once

#include "tempolearn/common/random.h"
#include "tempolearn/rules/training/training.h"

namespace tempolearn::rules {

/// A time between starts that is clearly shorter than any in the data. 0 if there is none, if the times only count
/// events, or if some actions are not targets: those belong to the scene, and not to a thing that passes through it.
double overlapGapOf(const Dataset& dataset, const RuleVocabulary& vocabulary);

class Overlay {
 public:
  /// Keeps a reference to the training's vocabulary.
  Overlay(const Dataset& dataset, const Training& training, double gap, Random random);

  /// The points where starts are closer than the gap; none if few are, as the gap then marks nothing out.
  const Examples& examples() const { return examples_; }

 private:
  Stream stream_;
  Examples examples_;
};

}  // namespace tempolearn::rules
