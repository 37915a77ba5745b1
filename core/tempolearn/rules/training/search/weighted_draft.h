// What rules for outcomes and for waits share: each rule that fires adds its weights to a score. The weights are fitted
// by coordinate descent, one rule at a time, and the rules are thinned by backward elimination.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/rules/training/search/draft.h"

namespace tempolearn::rules {

class WeightedDraft : public Draft {
 public:
  double gainOf(const Condition& condition) final;
  void add(const Condition& condition) final;
  DraftRule remove(int rule) final;
  void putBack(DraftRule rule) final;
  void refit() final;
  double cost() final;
  ScoredRules scored() final { return {rules_, cost()}; }

  /// Adds 'After X' for each action X for which that pays. If they `areCheap`, such rules cost little from now on.
  Job<> addRulesForLatestAction(bool areCheap);
  void restore(const std::vector<DraftRule>& rules);
  /// Keeps the fewest rules that do about as well as any more, going by the points that were held out as well.
  Job<> trim(int maxRules);
  /// From now on rules pay only for the luck that may have found them, and not for making the model longer.
  void allowLongModel() { mayBeLong_ = true; }
  /// From now on it learns from the points that were held out too.
  void stopHoldingOut();
  /// Removes the rules that help least, a few at a time, until `left` remain. Appends them to `removed`.
  Job<> eliminate(int left, std::vector<Condition>& removed);

 protected:
  /// It predicts at the `points`. The first rule has no tests.
  WeightedDraft(Features& features, const Bits& points, BitSpan heldOut, int classes, Abilities able);

  /// What a rule that fires at these fitted points would save in describing them.
  virtual double savingAt(BitSpan fires, double description) = 0;
  /// Moves the rule's weights towards their best values. A new rule has none yet.
  virtual void fit(DraftRule& rule) = 0;
  /// Adds `times` the weights to the scores where the rule fires.
  virtual void shift(BitSpan fires, std::span<const float> weights, float times) = 0;
  /// By how much the loss at the fitted points would rise without the rule.
  virtual double helpOf(const DraftRule& rule) = 0;
  virtual double lossAt(BitSpan points) const = 0;
  /// At how many of all the points the likeliest outcome is wrong, if it predicts outcomes.
  virtual int misses() const { return 0; }
  /// The last step of trimming.
  virtual Job<> vet(BitSpan heldOut);
  virtual double weightsCost(const DraftRule& /*rule*/) const { return 0; }

  /// Where the rule fires among the fitted points. Valid until the next call of this or gainOf.
  BitSpan fittedOf(const DraftRule& rule);
  /// The length of stating a condition.
  double descriptionOf(const Condition& condition);
  /// For a subclass's constructor, once its scores stand and again if it changes its scale of loss.
  void start();

  Bits points_;

 private:
  double priceOf(const Condition& condition);

  Bits heldOut_, scratch_;
  int cheapFeature_ = kNone;
  double guessingHeldOutLoss_ = 0;
  /// What each rule costs beyond its description.
  double ruleCharge_ = 0;
  bool mayBeLong_ = false;
};

}  // namespace tempolearn::rules
