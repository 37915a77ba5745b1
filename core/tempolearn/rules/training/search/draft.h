// A model under construction. The search asks it what a candidate rule would gain, and adds and removes rules.
//
// Every draft has the same objective, its description length in nats: the cost of stating the rules, plus the cost of
// what happened given the rules. Drafts differ in how their rules combine, and in what they predict.
#pragma once

#include <vector>

#include "tempolearn/rules/training/search/features.h"
#include "tempolearn/rules/training/search/residuals.h"

namespace tempolearn::rules {

struct DraftRule {
  Condition condition;
  /// Where it fires, as Features::match gives it, and what it adds there. Ordered rules need neither.
  Bits fires;
  std::vector<float> weights;
};

struct ScoredRules {
  std::vector<DraftRule> rules;
  double cost = kInfinity;
};

class Draft {
 public:
  virtual ~Draft() = default;

  /// By how much the description would shrink with a rule of this condition.
  virtual double gainOf(const Condition& condition) = 0;
  virtual void add(const Condition& condition) = 0;
  virtual DraftRule remove(int rule) = 0;
  /// Undoes a removal.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): weighted drafts keep it.
  virtual void putBack(DraftRule rule) { add(rule.condition); }
  /// Lets all rules adapt to one another after a change.
  virtual void refit() {}
  virtual double cost() = 0;
  /// The best model that the rules make as they are.
  virtual ScoredRules scored() = 0;

  Features& features() const { return features_; }
  /// One of them has no tests, and is never removed.
  const std::vector<DraftRule>& rules() const { return rules_; }
  const Residuals& residuals() const { return residuals_; }
  /// The cost with no rule but the one without tests.
  double guessingCost() const { return guessingCost_; }
  /// How many quads of probabilities it has summed or changed: a measure of time that is the same on any machine.
  double work() const { return work_; }
  /// The points that it learns from.
  const Bits& fitted() const { return fitted_; }

  /// What its rules may use, and whether it takes a rule that only pays together with later ones.
  struct Abilities {
    bool anyAction = false, copies = false, losingRules = false;
  };
  const Abilities abilities;

 protected:
  Draft(Features& features, Bits fitted, int classes, Abilities able)
      : abilities(able),
        features_(features),
        fitted_(std::move(fitted)),
        residuals_(features.examples().size(), classes) {}

  Features& features_;
  Bits fitted_;
  Residuals residuals_;
  std::vector<DraftRule> rules_;
  double guessingCost_ = 0, work_ = 0;
};

}  // namespace tempolearn::rules
