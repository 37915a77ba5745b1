#pragma once

#include "tempolearn/rules/model/examples.h"
#include "tempolearn/rules/model/model.h"

namespace tempolearn::rules {

/// At most `most` of the points that have a history, spread over the whole stream.
Examples sampleOf(const Examples& examples, int most);

/// A training stream, and all that searches share. It refers to its own members, so it cannot be copied.
struct Training {
  /// Throws if there is nothing to predict.
  Training(const Dataset& dataset, const RuleOptions& options);
  Training(const Training&) = delete;

  /// About a fifth of the points: whole recordings where there are enough, or else stretches spread over the stream.
  Bits heldOutOf(const Examples& some) const;
  /// How many rules a search may have, when the one for the start of a recording has its place.
  int roomForRules(int maxRules) const { return std::max(1, maxRules - (base.opening.total > 1 ? 1 : 0)); }

  const Dataset& dataset;
  /// The model as far as it goes without rules.
  CoreRuleModel base;
  Stream stream;
  /// Those that occurred, commonest first, and then each of their intervals alone.
  Interner outcomes;
  Examples examples;
};

}  // namespace tempolearn::rules
