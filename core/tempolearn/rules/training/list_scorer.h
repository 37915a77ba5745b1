// Scores an ordered list of rules by minimum description length: the cost of stating the list, plus the cost of the
// outcomes given the list. A rule is either a law, which fails only by noise at a rate that all laws share, or a matter
// of chance, whose outcomes are coded by a Chinese restaurant process and so pay for their probabilities too.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/rules/training/pool.h"

namespace tempolearn::rules {

/// Paid once by a list that leaves anything to chance: a game is likelier to have laws.
inline constexpr double kChanceCost = 5;

struct ListRule {
  Conjunction tests;
  /// An index into the pool's copies.
  int copy = kNone;
};

/// The first rule that fires decides; the last has no tests.
struct RuleList {
  std::vector<ListRule> rules = {{}};
  double cost = 0;
  int misses = 0;
};

/// How a list does at each point.
struct ListDiagnosis {
  /// The rule that takes the point, and the probability that it gives the truth.
  std::vector<int> owner;
  std::vector<float> share;
  std::vector<int> missed;
};

class ListScorer {
 public:
  /// Only the `training` points count.
  ListScorer(Pool& pool, Bits training);

  /// Sets the list's cost and misses, and drops rules that take no point.
  void score(RuleList& list, ListDiagnosis* diagnosis = nullptr);
  /// The points that no rule before `place` takes. Valid until the next call of either method.
  const Bits& reaching(const RuleList& list, int place);
  std::span<const int> outcomesUnder(int copy) const {
    return copy == kNone ? pool_.examples.outcomes : pool_.copies[copy].outcomes;
  }

 private:
  /// Moves the open points at which the rule fires into `taken_`.
  void take(const ListRule& rule);
  double costOf(PoolTest test, const Conjunction& previous);
  double descriptionCost(const RuleList& list);

  Pool& pool_;
  Bits training_, open_, taken_;
  double descriptionWeight_;
  std::vector<double> logFactorials_;
  /// For each outcome: its cost by its frequency, and as the output of a law or as noise.
  std::vector<double> noveltyCosts_, namingCosts_;
  std::vector<int> counts_, present_;
  /// The last list to mention each quantity and each kind.
  std::vector<int> quantityUses_, kindUses_;
  std::vector<PoolTest> testsUsed_;
  int use_ = 0;
};

}  // namespace tempolearn::rules
