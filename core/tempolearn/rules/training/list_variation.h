// The ways in which an ordered list of rules has offspring.
#pragma once

#include "tempolearn/rules/model/options.h"
#include "tempolearn/rules/training/breeder.h"
#include "tempolearn/rules/training/list_scorer.h"

namespace tempolearn::rules {

class ListVariation {
 public:
  ListVariation(Pool& pool, ListScorer& scorer, Random& random, const RuleOptions& options);

  /// Applies one operator, drawn at random, to a scored list. Crossover takes from the mate.
  void vary(RuleList& list, const RuleList& mate);
  /// Adds a rule that is grown from a point which the list gets wrong.
  void seedRule(RuleList& list);
  /// Takes a rule out, and grows it again from what is left of it without one test, or from all of it for kNone.
  /// It tries a few quantities at random, or with `isSystematic` as many of the cheapest as it can afford.
  void regrow(RuleList& list, int place, int droppedTest, bool isSystematic);
  /// Splits the rule that is most often wrong into a table. Returns whether it found one.
  bool tabulateWorst(RuleList& list);
  /// Deals first with the points that fail a test, so that no other rule needs it.
  void factorOut(RuleList& list, PoolTest test) const;
  static void move(RuleList& list, int from, int to);

 private:
  void aimAt(const RuleList& list, int place, int copy, int outcome);
  void noteFamiliar(const RuleList& list);
  int copyRightAt(int point);
  void insert(RuleList& list, int place, const ListRule& rule) const;
  void addRulePerValue(RuleList& list, int place);
  void alterTest(RuleList& list, int place);
  void crossOver(RuleList& list, const RuleList& mate);

  Pool& pool_;
  ListScorer& scorer_;
  Random& random_;
  int maxRules_;
  Breeder breeder_;
  ListDiagnosis diagnosis_;
  std::vector<int> familiar_;
};

}  // namespace tempolearn::rules
