// An ordered list: the first rule that fires decides. A rule is either a law, which fails only by noise at a rate that
// all laws share, or a matter of chance, whose outcomes are coded by a Chinese restaurant process and so pay for their
// probabilities too.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/rules/model/model.h"
#include "tempolearn/rules/training/search/draft.h"

namespace tempolearn::rules {

class ListDraft final : public Draft {
 public:
  /// Keeps references to both.
  ListDraft(Features& features, const Interner& outcomes);

  double gainOf(const Condition& condition) override;
  void add(const Condition& condition) override;
  DraftRule remove(int rule) override;
  double cost() override { return cost_; }
  /// Without the rules and tests that do not pay.
  ScoredRules scored() override;

  /// The share of its price at which a rule may join.
  void setLeniency(double leniency);
  /// The rules with a whole table of two attributes added, if one within these limits beats `best`; or else `best`.
  Job<ScoredRules> withBestTable(std::vector<DraftRule> rules, ScoredRules best, int mostMisses, int maxRules);
  /// The rules still lack their counts.
  RuleSet ruleSet(const std::vector<DraftRule>& rules);
  /// At how many points the list's likeliest outcome is wrong.
  int missesOf(const std::vector<DraftRule>& rules);

 private:
  using List = std::vector<Condition>;

  /// The list with the rule in its best place, and that list's cost.
  double insert(const Condition& condition, List& list);
  /// Also drops the rules that take no point, and the tests of the last.
  double costOf(List& list, double descriptionShare = 1, bool setsResiduals = false);
  double descriptionCost(const List& list);
  /// Drops the rules and tests that do not pay, and gives the cost of what is left.
  double prune(List& list, double descriptionShare = 1);
  /// The list with each of a table's cells that mends an error, whatever it costs: the cells pay only together.
  List withCells(List list, const std::vector<Condition>& cells);
  void become(List list);
  /// The outcome at each point, generalised where the copy gets it right.
  const std::vector<int>& outcomesUnder(int copy);
  void setResiduals(const Condition& rule, int size, int commonest);

  Outcomes outcomes_;
  double leniency_;
  List list_, trial_;
  double cost_ = 0, lenientCost_ = 0, outcomesCost_ = 0, bestCost_ = kInfinity;
  int misses_ = 0;
  std::vector<std::vector<int>> copied_;
  std::vector<double> logFactorials_;
  /// For each outcome: its cost by its frequency, and as the output of a law or as noise.
  std::vector<double> noveltyCosts_, namingCosts_;
  Bits open_, taken_;
  std::vector<int> counts_, present_;
  std::vector<BinTest> testsUsed_;
};

}  // namespace tempolearn::rules
