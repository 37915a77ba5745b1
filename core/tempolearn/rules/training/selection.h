// Turns the findings of independent searches into one set of rules.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/rules/training/training.h"

namespace tempolearn::rules {

/// What one search found. Its rules still lack their counts.
struct RuleFindings {
  /// An ordered list, or the paper's rules, learnt from all the points.
  RuleSet compact;
  double fitness = -kInfinity;
  /// Whether the list left too little for any rival to gain.
  bool isDecisive = false;
  bool beatsGuessing = false;
  RuleSet additive;
  /// At each held-out point, the probability of the truth: by guessing, and by a list, the additive rules and a Markov
  /// model, all learnt without those points.
  std::vector<double> guessing, byList, byAdditive, byMarkov;
  /// Above 0 where the additive rules were learnt from overlaid copies, and counted there.
  double overlapGap = 0;
  TEMPOLEARN_FIELDS(compact, fitness, isDecisive, beatsGuessing, additive, guessing, byList, byAdditive, byMarkov,
                    overlapGap)
};

/// The probability that rules, once counted on `fitted`, give the truth at each held-out point.
Job<std::vector<double>> tryRules(RuleSet set, const Training& training, const Examples& fitted,
                                  const Examples& heldOut);
Job<std::vector<double>> tryMarkov(const Training& training, const Examples& fitted, const Examples& heldOut);

/// Chooses between the choosers, and counts the winner on the whole stream.
Job<CoreRuleModel> selectModel(const Training& training, std::span<const RuleFindings> findings,
                               const RuleOptions& options);

}  // namespace tempolearn::rules
