// A learnt model, exactly as it is saved.
#pragma once

#include <vector>

#include "tempolearn/rules/model/markov.h"
#include "tempolearn/rules/model/outcomes.h"
#include "tempolearn/rules/model/rule.h"
#include "tempolearn/rules/model/vocabulary.h"

namespace tempolearn::rules {

/// A row of the paper's chooser: the rules that fired together, and which combinations of their outputs followed.
struct CoreContext {
  std::vector<int> rules;
  OutcomeCounts seen;
  TEMPOLEARN_FIELDS(rules, seen)
};

/// Rules, and how they combine.
struct RuleSet {
  Chooser chooser = Chooser::ordered;
  std::vector<CoreRule> rules;
  /// Only the paper's chooser has these, commonest first.
  std::vector<CoreContext> contexts;
  /// The Markov model's part in an additive prediction.
  double markovShare = 0;
  TEMPOLEARN_FIELDS(chooser, rules, contexts, markovShare)
};

struct CoreRuleModel {
  RuleVocabulary vocabulary;
  /// Each holds the output attributes of one interval after another. Those that occurred come first, by frequency.
  std::vector<std::vector<double>> outcomes;
  /// What followed at all points, and at those with an empty history.
  OutcomeCounts overall, opening;
  MarkovTable markov;
  RuleSet usual;
  /// Takes over where two of the latest intervals started less than `overlapGap` apart.
  RuleSet overlap;
  double overlapGap = 0;
  bool beatsGuessing = false;
  TEMPOLEARN_FIELDS(vocabulary, outcomes, overall, opening, markov, usual, overlap, overlapGap, beatsGuessing)
};

/// Throws unless the model is safe to predict with. Markov's constructor checks that table.
void checkModel(const CoreRuleModel& model);

}  // namespace tempolearn::rules
