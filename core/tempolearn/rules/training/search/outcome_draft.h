// Weighted rules for what comes next: a multinomial logistic regression whose inputs are the rules. A rule has a weight
// for each outcome that it clearly moves; one that speaks of any action has a single weight, tied across the actions.
#pragma once

#include <vector>

#include "tempolearn/rules/model/model.h"
#include "tempolearn/rules/training/search/weighted_draft.h"

namespace tempolearn::rules {

/// The outcomes that weights move. Those of one interval come first, and the pooled ones share the last class.
struct OutcomeClasses {
  OutcomeClasses(const Interner& outcomes, const OutcomeCounts& overall, int width);

  int size() const { return static_cast<int>(outcomeOf.size()); }

  /// For each class; kNone for the pool.
  std::vector<int> outcomeOf;
  std::vector<double> frequencies;
  /// The action of each class that is one interval.
  std::vector<int> actions;
  std::vector<int> pooled;
  /// For each outcome that occurred.
  std::vector<int> classOf;
};

class OutcomeDraft final : public WeightedDraft {
 public:
  /// Keeps references to the features, which must have the classes' actions, and to the classes.
  OutcomeDraft(Features& features, const OutcomeClasses& classes, BitSpan heldOut);

  /// The rules with their counts, in the order in which they were added; the one without tests comes last.
  RuleSet ruleSet();
  /// Takes what ruleSet() gave, and puts the most helpful rules first. This uses the draft up.
  Job<RuleSet> ranked(RuleSet set);
  int misses() const override;
  double hitRate() const { return 1 - 1.0 * misses() / std::max(1, features_.examples().size()); }

 private:
  /// Of one class at some points. `variance` is the sum of p (1 − p).
  struct Sums {
    double points = 0, observed = 0, expected = 0, variance = 0;
    /// How many standard deviations of an excess are put down to chance.
    double doubt = 0;

    /// The slope of the penalty: how much of the excess is put down to chance.
    double pull() const;
    /// What a new weight would save.
    double saving() const;
    /// What would be lost without this weight.
    double worth(double weight) const;
  };

  double savingAt(BitSpan fires, double description) override;
  void fit(DraftRule& rule) override;
  void shift(BitSpan fires, std::span<const float> weights, float times) override;
  double helpOf(const DraftRule& rule) override;
  double lossAt(BitSpan points) const override;
  double weightsCost(const DraftRule& rule) const override;

  bool isOfAnyAction(BitSpan fires) const { return fires.size() > points_.size(); }
  /// For each class, or in one for all actions. Valid until the next call.
  const std::vector<Sums>& sumsAt(BitSpan fires, double description = 0);
  void setFactors(std::span<const float> weights, float times);
  CoreRule describe(const DraftRule& rule);

  const OutcomeClasses& classes_;
  std::vector<Sums> sums_;
  std::vector<Quad> factors_, expected_, squares_;
  std::vector<int> observed_;
  std::vector<float> steps_;
};

}  // namespace tempolearn::rules
