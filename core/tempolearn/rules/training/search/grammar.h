// What the default search may say about a stream, and what saying it costs. A cost is a description length in nats: a
// rule is kept only if it saves more than that in describing the outcomes.
#pragma once

#include <array>
#include <vector>

#include "tempolearn/rules/model/examples.h"

namespace tempolearn::rules {

/// Something to measure: a leaf that still lacks its comparison.
struct Phrase {
  RuleNode leaf;
  std::array<RuleVariable, 2> variables;
  /// The whole cost, and the part of it that names the variables' kinds.
  double cost = 0, kindCost = 0;
};

/// A way to fill in outputs from one variable.
struct CopyPhrase {
  RuleVariable variable;
  std::vector<RuleCopy> copies;
  double cost = 0;
};

/// Each list has its cheapest first.
struct Grammar {
  std::vector<Phrase> phrases, anyActionPhrases;
  std::vector<CopyPhrase> copies;
};

Grammar grammarFor(const Examples& examples);

}  // namespace tempolearn::rules
