// What the default search may say about a stream, and what saying it costs. A cost is a description length in nats: a
// rule is kept only if it saves more than that in describing the outcomes.
#pragma once

#include <array>
#include <vector>

#include "tempolearn/rules/model/examples.h"

namespace tempolearn::rules {

/// The intervals that variables can range over: all, those of an action, or those with a value as well.
struct Kind {
  RuleVariable variable;
  /// Paid once by a model.
  double cost = 0;
  /// How many of the latest are worth naming.
  int depth = 1;
  /// The attributes that some of them have.
  std::vector<int> attributes;
};

/// A ranked variable of one of the grammar's kinds.
struct Reference {
  int kind = 0, rank = 0;
};

/// Something to measure: a leaf that still lacks its comparison.
struct Phrase {
  RuleNode leaf;
  std::array<Reference, 2> references;
  /// Without the cost of its kinds, and with it.
  double ownCost = 0, cost = 0;
};

/// A way to fill in outputs from one variable.
struct CopyPhrase {
  Reference reference;
  std::vector<RuleCopy> copies;
  double cost = 0;
};

struct Grammar {
  std::vector<Kind> kinds;
  /// Both cheapest first.
  std::vector<Phrase> phrases;
  std::vector<CopyPhrase> copies;

  RuleVariable variableOf(Reference reference) const {
    RuleVariable variable = kinds[reference.kind].variable;
    variable.rank = reference.rank;
    return variable;
  }
};

Grammar grammarFor(const Examples& examples);

}  // namespace tempolearn::rules
