// The grammar's phrases, measured at the points that a search learns from and sorted into bins. A search then handles
// only bins and bits. A phrase is measured when it is first asked for.
#pragma once

#include <cstdint>
#include <vector>

#include "tempolearn/rules/model/outcomes.h"
#include "tempolearn/rules/training/search/binner.h"
#include "tempolearn/rules/training/search/condition.h"
#include "tempolearn/rules/training/search/grammar.h"

namespace tempolearn::rules {

struct Feature {
  Binner binner;
  /// For each point, padded to whole words. A feature of any action has such a run for one action after another.
  /// Empty if the feature is the same everywhere.
  std::vector<std::uint16_t> bins;
  bool isMeasured = false;
  /// For each bin and form, once asked for.
  std::vector<Bits> holds;
};

class Features {
 public:
  /// `actions` are what kAnyAction stands for in turn; with none, no feature speaks of any action.
  explicit Features(Examples examples, std::vector<int> actions = {});

  const Examples& examples() const { return examples_; }
  const Grammar& grammar() const { return grammar_; }
  int words() const { return wordsFor(examples_.size()); }
  int actionCount() const { return static_cast<int>(actions_.size()); }
  /// Features of any action come last, after this many others. Each group has its cheapest first.
  int plainCount() const { return plainCount_; }
  int size() const { return static_cast<int>(features_.size()); }
  bool isOfAnyAction(const Condition& condition) const {
    return condition.size() > 0 && condition[condition.size() - 1].feature >= plainCount_;
  }

  const Feature& operator[](int feature);
  /// Sets `fires` to those of the `points` at which the condition holds. With `forEachAction`, which a condition of any
  /// action implies, it has such a run for one action after another.
  void match(const Condition& condition, BitSpan points, Bits& fires, bool forEachAction = false);
  const Bits& holds(BinTest test);
  /// The length of naming the test's value or threshold, and of the whole test, in nats.
  double constantCost(BinTest test);
  double costOf(BinTest test) { return grammar_.phrases[test.feature].cost + constantCost(test); }
  /// Whether the test reads as "not", "no" or "fewer than".
  bool isNegative(BinTest test) const;
  /// The intervals that a variable stands for at each point.
  const int* intervalsFor(RuleVariable variable);
  CoreRule ruleOf(const Condition& condition);

 private:
  void measure(const Phrase& phrase, Feature& feature);

  Examples examples_;
  std::vector<int> actions_;
  Grammar grammar_;
  int plainCount_ = 0;
  std::vector<Feature> features_;
  Interner variables_;
  std::vector<std::vector<int>> intervals_;
  std::vector<double> measured_;
};

}  // namespace tempolearn::rules
