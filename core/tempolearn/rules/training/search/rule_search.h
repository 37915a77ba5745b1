// The default search. Its population is of single rules, and a rule's fitness is what the draft would gain by it. Each
// generation breeds new candidates from the fitter ones and from the draft's own rules, and the best join the draft.
// Some of the draft's rules are also taken out in turn, and have to beat their own mutants to get back in.
#pragma once

#include <vector>

#include "tempolearn/common/pace.h"
#include "tempolearn/rules/training/search/draft.h"
#include "tempolearn/rules/training/search/search.h"
#include "tempolearn/rules/training/search/split_finder.h"
#include "tempolearn/rules/training/search/tuning.h"

namespace tempolearn::rules {

class RuleSearch final : public Search {
 public:
  /// Keeps references to the draft and the options. `maxRules` counts the rule without tests.
  RuleSearch(Draft& draft, const RuleOptions& options, int maxRules, Random random);

  Job<bool> breed() override;
  double fitness() const override { return fitnessAt(best_.cost); }
  bool isSpent() const override { return draft_.work() > mostWork_; }
  Census census() const override;
  /// The draft's rules when they were at their best.
  const ScoredRules& best() const { return best_; }

 private:
  struct Candidate {
    Condition condition;
    Variation variation = Variation::random;
    std::vector<Condition> parents;
    double gain = 0;
    bool isAdopted = false;
  };

  double fitnessAt(double cost) const { return guessingCost_ > 0 ? std::max(0.0, 1 - cost / guessingCost_) : 0; }
  int drawFrom(int count);
  /// For a test to join these.
  int drawFeature(const Condition& beside, bool isOfAnyAction);
  const Condition& drawParent();
  bool focusOn(const Condition& condition, bool forEachAction);
  Condition withRandomTest(const Condition& condition);
  Condition withRandomCopy(Condition condition);
  Condition withBestTest(const Condition& condition, int firstFeature = kNone);
  Candidate mutant(const Condition& parent);
  Candidate child(bool isNewcomer);
  Job<> rate(std::vector<Candidate>& candidates);
  bool isDue();
  double simplify(Condition& condition, double gain);
  void ruin();
  Job<> revise();
  Job<> adopt();

  Draft& draft_;
  Features& features_;
  const RuleOptions& options_;
  int maxRules_;
  Random random_;
  SplitFinder splits_;
  Pace pace_;
  double work_ = 0;
  /// The draft's work at which the search ends.
  double mostWork_ = draft_.work() + kMostSearchWork;
  /// Generations since the last progress.
  int stale_ = 0;
  /// Fittest first.
  std::vector<Candidate> population_;
  ScoredRules best_;
  /// The cost with no rules, before the population was rated, and at the last progress.
  double guessingCost_, ratedCost_, markedCost_;
  /// The share of the points that is enough to find the gains that are being found.
  double share_ = 0.01;
  Bits fires_;
};

}  // namespace tempolearn::rules
