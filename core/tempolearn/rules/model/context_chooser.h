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

class ContextChooser {
 public:
  /// Keeps a reference to the rules.
  ContextChooser(const RuleSet& set, int horizon);

  const RuleSet& set() const { return set_; }
  /// Matches the rules against a block of points. The other methods take a point's place in it.
  void load(const Stream& stream, std::span<const Point> block);
  /// The rules that fire; of ordered rules, only the first.
  const std::vector<int>& fired(int point) const { return fired_[point]; }
  std::vector<int> binding(int rule, int point) { return matcher_.binding(set_.rules[rule], programs_[rule], point); }
  /// Leaves out the Markov model's share.
  void predict(int point, Outcomes& outcomes, Forecast& forecast);

 private:
  void followRule(int rule, int point, Outcomes& outcomes, Forecast& forecast);

  const RuleSet& set_;
  const Stream* stream_ = nullptr;
  Matcher matcher_;
  std::vector<Program> programs_;
  Bits contexts_;
  std::array<std::vector<int>, kWordBits> fired_;
  std::vector<int> filledIn_;
};

}  // namespace tempolearn::rules
