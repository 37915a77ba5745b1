// The paper's sub-models: strongly typed trees over a few free variables, made by ramped half-and-half and changed only
// by crossover (Koza 1992; Montana 1995).
#pragma once

#include <array>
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
  /// The rule with one part replaced by the mate's part of the same type: a subtree, a variable, a constant or the
  /// output. A rule that would grow past the limit keeps its own part.
  PaperRule crossOver(const PaperRule& rule, const PaperRule& mate);

  void loadWindows(std::span<const Point> training, std::span<const Point> test);
  WindowBits match(PaperRule& rule);
  CoreRule ruleOf(const PaperRule& rule) const;

 private:
  int tableOf(const RuleNode& leaf);
  RuleNode randomLeaf();
  void growTree(int depth, bool isFull, Program& program);
  Program crossSubtrees(const Program& program, const Program& mate);
  Program crossTerminals(Program program, const Program& mate);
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
