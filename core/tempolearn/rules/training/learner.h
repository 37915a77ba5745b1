// Learns a model in independent units: one for each restart, one for the waits, and perhaps one for the overlap rules.
//
// Weighted rules are evolved with a fifth of the points held out, trimmed with the help of those, and then fitted to
// all the points. An ordered list is used instead if it makes at most a fifth as many errors as always guessing the
// commonest outcome.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "tempolearn/rules/training/assembly.h"
#include "tempolearn/rules/training/overlay.h"
#include "tempolearn/rules/training/search/outcome_draft.h"
#include "tempolearn/rules/training/search/search.h"

namespace tempolearn::rules {

struct CoreGeneration {
  int restart = 0;
  Chooser chooser = Chooser::ordered;
  int generation = 0;
  double bestFitness = 0, meanFitness = 0;
  std::vector<double> fitness;
  double bestSize = 0, meanSize = 0;
  std::vector<CoreCandidate> candidates;
  TEMPOLEARN_FIELDS(restart, chooser, generation, bestFitness, meanFitness, fitness, bestSize, meanSize, candidates)
};

class RuleLearner {
 public:
  /// Keeps references to both.
  RuleLearner(const Dataset& dataset, const RuleOptions& options);

  /// The names and outcomes that candidates refer to.
  const CoreRuleModel& baseModel() const { return training_.base; }
  int unitCount() const { return options_.restarts + (overlapGap_ > 0 ? 2 : 1); }
  /// One unit runs at a time.
  Job<RuleFindings> runUnit(int unit);
  /// The generation that the last step ended, if it ended one and that has not been taken yet.
  std::optional<CoreGeneration> takeGeneration();
  /// What the running unit has found so far.
  RuleFindings findings() const { return soFar_ ? soFar_() : RuleFindings(); }
  Job<CoreRuleModel> finish(const std::vector<RuleFindings>& findings);

 private:
  const RuleVocabulary& vocabulary() const { return training_.base.vocabulary; }
  /// `chooser` is what the search's generations are reported as; they are not, for `auto_`.
  Job<> evolve(Search& search, Chooser chooser, double patience);
  /// Evolves, trims, calls `onTrial` while points are still held out, and evolves a little more on all the points.
  Job<> evolveWeighted(WeightedDraft& draft, int maxRules, Chooser chooser, std::function<void()> onTrial);
  Job<RuleFindings> learnOutcomes();
  Job<RuleFindings> learnPaper();
  Job<RuleFindings> learnList();
  Job<RuleFindings> learnWeights(Features& features, int maxRules, Chooser reportedAs);
  Job<RuleFindings> learnWaits();
  Job<> learnWaits(Features& features, std::vector<double> waits, int maxRules, WaitModel& model, WaitModel& trial);
  Job<RuleFindings> learnOverlap();
  /// Outcomes and waits are learnt from the same.
  Features& features();
  Random nextRandom() { return Random(options_.seed, 16 * unit_ + searches_++); }

  const Dataset& dataset_;
  const RuleOptions& options_;
  Training training_;
  OutcomeClasses classes_;
  double overlapGap_;
  std::optional<Features> features_;

  /// Of the running unit.
  int unit_ = 0, searches_ = 0;
  std::function<RuleFindings()> soFar_;
  /// The search whose generation has just ended.
  const Search* bred_ = nullptr;
  CoreGeneration generation_;
};

/// Learns a model in one job.
Job<CoreRuleModel> learnRules(const Dataset& dataset, RuleOptions options = {});

}  // namespace tempolearn::rules
