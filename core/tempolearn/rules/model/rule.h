// The rule language. A condition is a tree, stored in prefix order, whose leaves test one or two variables.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/common/reflection.h"

namespace tempolearn::rules {

inline constexpr int kLongestHorizon = 12;
inline constexpr int kMostTests = 32;
inline constexpr int kMostFreeVariables = 3;
/// Stands for an action, attribute or rank that is left open, and for an interval that the history lacks.
inline constexpr int kNone = -1;
/// As a rule's output and its variables' action: the rule speaks of each action in turn, and moves that action's odds.
inline constexpr int kAnyAction = -2;

/// Ranges over the latest intervals of one kind: of an action, and with a value of an attribute, where those are given.
struct RuleVariable {
  int action = kNone;
  int attribute = kNone;
  double value = 0;
  /// 0 is the latest and 1 the one before it. A free variable has no rank and no kind: it is any of the latest
  /// intervals that the rule's other free variables are not.
  int rank = kNone;
  TEMPOLEARN_FIELDS(action, attribute, value, rank)

  bool isFree() const { return rank == kNone; }
  bool operator==(const RuleVariable&) const = default;
};

// After the three connectives come the quantities that a leaf can measure, by how many variables they take: none, one
// (from `attribute`), two (from `same`). Stream::measure defines them.
TEMPOLEARN_ENUM(RuleNodeType, and_, or_, not_,                                       //
                timeOfDay, timeFromNoon, dayOfWeek, elapsed, eventCount, openCount,  //
                attribute, count, lag, odd, present, entering, existing, leaving, left, ongoing, sinceStart, sinceEnd,
                duration,  //
                same, order, difference, spread, sum, distance, relation, intersects, startOrder, endOrder,
                durationOrder, startGap, gap)

TEMPOLEARN_ENUM(RuleComparison, equals, atMost, above)

struct RuleNode {
  RuleNodeType type = RuleNodeType::and_;
  /// Indices of variables, and of the attribute that is read from each.
  int first = 0, second = 0;
  int attribute = 0, otherAttribute = 0;
  RuleComparison comparison = RuleComparison::equals;
  double value = 1;
  TEMPOLEARN_FIELDS(type, first, second, attribute, otherAttribute, comparison, value)

  bool operator==(const RuleNode&) const = default;
  int childCount() const { return type < RuleNodeType::not_ ? 2 : type == RuleNodeType::not_ ? 1 : 0; }
  int variableCount() const { return type >= RuleNodeType::same ? 2 : type >= RuleNodeType::attribute ? 1 : 0; }
  /// False for NaN, which is what anything missing measures.
  bool accepts(double measured) const {
    if (comparison == RuleComparison::equals) return measured == value;
    return comparison == RuleComparison::atMost ? measured <= value : measured > value;
  }
};

/// Fills in an attribute of the output from an attribute of a ranked variable.
struct RuleCopy {
  int attribute = 0;
  int variable = 0;
  int from = 0;
  TEMPOLEARN_FIELDS(attribute, variable, from)
};

/// What followed in one situation in training, commonest first.
struct OutcomeCounts {
  int total = 0;
  std::vector<int> outcomes, counts;
  /// The median time from `now` until each outcome.
  std::vector<double> delays;
  TEMPOLEARN_FIELDS(total, outcomes, counts, delays)
};

/// What a weighted rule does to one outcome.
struct RuleEffect {
  /// kNone for the pooled outcomes.
  int outcome = 0;
  /// What it adds to the logarithm of the outcome's odds.
  double weight = 0;
  /// How often the outcome came where the rule fired in training, and how often the other rules alone would expect it.
  int count = 0;
  double expected = 0;
  TEMPOLEARN_FIELDS(outcome, weight, count, expected)
};

struct CoreRule {
  std::vector<RuleVariable> variables;
  /// An empty condition always holds.
  std::vector<RuleNode> condition;
  std::vector<RuleCopy> copies;
  /// An index into the model's outcomes.
  int output = 0;
  /// At how many of `seen.total` points the output came true.
  int right = 0;
  OutcomeCounts seen;
  /// What a weighted rule adds to the logarithm of its output's odds, or a wait rule to that of the wait.
  double weight = 0;
  /// For a weighted rule that may move several outcomes: all of them, its output first.
  std::vector<RuleEffect> effects;
  TEMPOLEARN_FIELDS(variables, condition, copies, output, right, seen, weight, effects)

  /// The rule that fires where there is no history, and nowhere else.
  static CoreRule opening();
  bool isOpening() const;
  /// A copy in which this action takes the place of kAnyAction.
  CoreRule about(int action) const;
  /// The index of a ranked variable, which is added unless the rule has it already.
  int declare(const RuleVariable& variable);
};

}  // namespace tempolearn::rules
