// Puts what the learner's units found together into a model.
#pragma once

#include <span>

#include "tempolearn/common/job.h"
#include "tempolearn/rules/training/training.h"

namespace tempolearn::rules {

/// A model's `waits` and `liveWaits`.
struct WaitFindings {
  WaitModel next, live;
  TEMPOLEARN_FIELDS(next, live)
};

/// What one unit found. The parts that it was not for are empty.
struct RuleFindings {
  /// Only weighted rules have their counts yet. The trial is the same before it saw the points that were held out.
  RuleSet rules{Chooser::auto_}, trial;
  double fitness = 0;
  /// At how many of the points that it learnt from the likeliest outcome is wrong.
  int misses = 0;
  /// Whether the rules make far fewer errors than guessing does, and whether they do better than luck would.
  bool isDecisive = false, beatsGuessing = false;
  WaitFindings waits, trialWaits;
  RuleSet overlap;
  double overlapGap = 0;
  TEMPOLEARN_FIELDS(rules, trial, fitness, misses, isDecisive, beatsGuessing, waits, trialWaits, overlap, overlapGap)
};

Job<CoreRuleModel> assembleModel(const Training& training, std::span<const RuleFindings> findings,
                                 const RuleOptions& options);

}  // namespace tempolearn::rules
