// Turns the rules that fire at a point into probabilities.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "tempolearn/rules/model/forecast.h"
#include "tempolearn/rules/model/matcher.h"
#include "tempolearn/rules/model/model.h"

namespace tempolearn::rules {

/// Whether the outputs of the rules in `fired`, each used once, can make up an outcome with these parts.
bool canSupply(std::span<const int> parts, std::span<const int> outputs, Word fired);

/// The first of the largest seen contexts that `context` includes, or kNone. A context has a bit for each rule.
int backOff(BitSpan seen, Word context);

Word contextOf(std::span<const int> rules);

/// A rule as it is matched. One that speaks of any action is matched once for each outcome that it can move.
struct RuleInstance {
  int rule = 0;
  /// The outcome that its single weight moves, and the action that kAnyAction then stands for.
  int outcome = 0, action = kNone;
  Program program;
};

class ContextChooser {
 public:
  /// Keeps a reference to the rules. Outcomes with ids below `occurred` are those that training showed.
  ContextChooser(const RuleSet& set, const RuleVocabulary& vocabulary, Outcomes outcomes, int occurred);

  const RuleSet& set() const { return set_; }
  /// Matches the rules against a block of points. The other methods take a point's place in it.
  void load(const Stream& stream, std::span<const Point> block);
  /// The rules that fire; of ordered rules, only the first.
  const std::vector<const RuleInstance*>& fired(int point) const { return fired_[point]; }
  std::vector<int> binding(const RuleInstance& instance, int point);
  /// Leaves out the Markov model's share.
  void predict(int point, Outcomes& outcomes, Forecast& forecast);
  /// To first order, how much a weighted rule that fired added to the logarithm of an outcome's probability.
  double influence(const RuleInstance& instance, int outcome, const Forecast& forecast) const;

 private:
  void followRule(const RuleInstance& instance, int point, Outcomes& outcomes, Forecast& forecast);
  void addWeights(int point, Forecast& forecast);
  void shareOutPool(Forecast& forecast);
  template <class Visit>
  void forEachEffect(const RuleInstance& instance, const Visit& visit) const;

  const RuleSet& set_;
  const Stream* stream_ = nullptr;
  Matcher matcher_;
  std::vector<RuleInstance> instances_;
  /// The instance that alone decides where there is no history, or kNone.
  int opening_ = kNone;
  Bits contexts_;
  /// For each pooled outcome, those of its intervals that rules predict on their own.
  std::vector<std::vector<int>> pooledParts_;
  std::array<std::vector<const RuleInstance*>, kWordBits> fired_;
  std::vector<int> filledIn_;
  std::vector<double> shares_;
};

}  // namespace tempolearn::rules
