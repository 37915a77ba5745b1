// A learnt model, exactly as it is saved.
#pragma once

#include <vector>

#include "tempolearn/rules/model/alert_model.h"
#include "tempolearn/rules/model/live_chance.h"
#include "tempolearn/rules/model/markov.h"
#include "tempolearn/rules/model/outcomes.h"
#include "tempolearn/rules/model/pending_end.h"
#include "tempolearn/rules/model/rule.h"
#include "tempolearn/rules/model/vocabulary.h"
#include "tempolearn/rules/model/wait.h"

namespace tempolearn::rules {

/// A row of the paper's chooser: the rules that fired together, and which combinations of their outputs followed.
struct CoreContext {
  std::vector<int> rules;
  OutcomeCounts seen;
  TEMPOLEARN_FIELDS(rules, seen)
};

inline constexpr int kListedRules = 20;

/// Rules, and how they combine.
struct RuleSet {
  Chooser chooser = Chooser::ordered;
  std::vector<CoreRule> rules;
  /// Only the paper's chooser has these, commonest first.
  std::vector<CoreContext> contexts;
  /// The Markov model's part in an additive prediction: 0 but in models of format 1.
  double markovShare = 0;
  /// Outcomes that are too rare for weights of their own, and share one. In rising order.
  std::vector<int> pooled;
  /// Whether one of the rules is CoreRule::opening(). It then decides alone where it fires, by its counts.
  bool hasOpening = false;
  /// For a long set of weighted rules: the hit rate in training of its first kListedRules alone, and of all.
  std::vector<double> hitRates;
  TEMPOLEARN_FIELDS(chooser, rules, contexts, markovShare, pooled, hasOpening, hitRates)
};

struct CoreRuleModel {
  RuleVocabulary vocabulary;
  /// Each holds the output attributes of one interval after another. Those that occurred come first, by frequency.
  std::vector<std::vector<double>> outcomes;
  /// What followed at all points, and at those with an empty history if it is not left to the rules.
  OutcomeCounts overall, opening;
  MarkovTable markov;
  RuleSet usual;
  /// Takes over where two of the latest intervals started less than `overlapGap` apart.
  RuleSet overlap;
  double overlapGap = 0;
  bool beatsGuessing = false;
  /// The time from `now` to a point.
  WaitModel waits;
  /// The time from any start or end until a target starts. Empty where every start and end is a point anyway.
  WaitModel liveWaits;
  AlertModel alerts;
  ChanceModel chances;
  std::vector<PendingEnd> pendingEnds;
  TEMPOLEARN_FIELDS(vocabulary, outcomes, overall, opening, markov, usual, overlap, overlapGap, beatsGuessing, waits,
                    liveWaits, alerts, chances, pendingEnds)
};

/// Throws unless the model is safe to predict with. Markov's constructor checks that table.
void checkModel(const CoreRuleModel& model);

}  // namespace tempolearn::rules
