// The paper's sub-models: strongly typed trees over a few free variables, made by ramped half-and-half and changed only
// by crossover (Koza 1992; Montana 1995).
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tempolearn/common/random.h"
#include "tempolearn/rules/model/examples.h"
#include "tempolearn/rules/model/matcher.h"
#include "tempolearn/rules/training/paper/paper_fitness.h"

namespace tempolearn::rules {

struct PaperRule {
  Program condition;
  /// An outcome of one interval.
  int output = 0;
  int guard = kNone;
  /// Where it fires in the windows of generation `generation`.
  int generation = kNone;
  WindowBits fires;

  int testCount() const;
};

class PaperTrees {
 public:
  /// Draws constants and outputs from the examples. Keeps references to all but `maxTests`.
  PaperTrees(const Examples& examples, Outcomes& outcomes, int maxTests, Random& random);

  /// `depth` counts connectives. A full tree reaches it on every branch.
  PaperRule randomRule(int depth, bool isFull);
  /// Standard crossover: the two rules swap a subtree each, of the same type. A child that would pass the limit on
  /// size, or compare a variable with itself, is a copy of its parent instead.
  std::array<PaperRule, 2> crossOver(const PaperRule& first, const PaperRule& second);

  void loadWindows(std::span<const Point> training, std::span<const Point> test);
  WindowBits match(PaperRule& rule);
  CoreRule ruleOf(const PaperRule& rule) const;

 private:
  /// A subtree that is no condition: a test's variable or constant, or the rule's output.
  struct Terminal {
    enum class Type : std::uint8_t { variable, constant, output } type;
    double value = 0;
    /// The test's place in the condition, and the attribute that a constant is a value of.
    int node = kNone, attribute = kNone;
    bool isSecondVariable = false;
  };

  int tableOf(const RuleNode& leaf);
  RuleNode randomLeaf();
  void growTree(int depth, bool isFull, Program& program);
  std::array<PaperRule, 2> swapConditions(const PaperRule& first, const PaperRule& second);
  std::array<PaperRule, 2> swapTerminals(const PaperRule& first, const PaperRule& second);
  std::vector<Terminal> terminalsOf(const PaperRule& rule) const;
  PaperRule withTerminal(const PaperRule& rule, const Terminal& place, double value);
  /// A bit for each variable that the condition tests.
  unsigned variablesUsed(const Program& condition) const;

  const Examples& examples_;
  Outcomes& outcomes_;
  int maxTests_;
  Random& random_;
  std::vector<RuleVariable> variables_;
  /// Both matchers are told of the same tables in the same order, so they number them alike.
  Matcher training_, test_;
  std::array<int, 1 << kMostFreeVariables> guards_;
  Interner leafIds_;
  std::vector<int> tableOfLeaf_;
  std::vector<RuleNode> leafOfTable_;
};

}  // namespace tempolearn::rules
