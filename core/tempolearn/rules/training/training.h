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

  /// The model as far as it goes without rules.
  CoreRuleModel base;
  Stream stream;
  /// Those that occurred, commonest first, and then each of their intervals alone.
  Interner outcomes;
  Examples examples;
};

}  // namespace tempolearn::rules
