// Learns a model in independent units, one for each restart and perhaps one for the overlap rules.
//
// By default a restart evolves an ordered list on all the points. Unless that is decisive, it holds out a part of the
// stream, a different one for each restart, and evolves both a list and additive rules on the rest.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "tempolearn/rules/training/list_search.h"
#include "tempolearn/rules/training/overlay.h"
#include "tempolearn/rules/training/pool.h"
#include "tempolearn/rules/training/search.h"
#include "tempolearn/rules/training/selection.h"

namespace tempolearn::rules {

struct CoreGeneration {
  int restart = 0;
  Chooser chooser = Chooser::ordered;
  int generation = 0;
  double bestFitness = 0, meanFitness = 0;
  std::vector<double> fitness;
  double bestSize = 0, meanSize = 0;
  TEMPOLEARN_FIELDS(restart, chooser, generation, bestFitness, meanFitness, fitness, bestSize, meanSize)
};

class RuleLearner {
 public:
  /// Keeps references to both.
  RuleLearner(const Dataset& dataset, const RuleOptions& options);

  int unitCount() const { return options_.restarts + (overlapGap_ > 0 ? 1 : 0); }
  /// One unit runs at a time.
  Job<RuleFindings> runUnit(int unit);
  /// The generation that the last step ended, if it ended one and that has not been taken yet.
  std::optional<CoreGeneration> takeGeneration();
  /// What the running unit has found so far.
  Job<RuleFindings> findings();
  Job<CoreRuleModel> finish(const std::vector<RuleFindings>& findings) const;

 private:
  /// What a unit builds up. Searches refer to the members above them.
  struct Unit {
    int index = 0;
    std::optional<Overlay> overlay;
    std::optional<Pool> overlayPool;
    std::unique_ptr<ListSearch> list, trialList;
    std::unique_ptr<Search> paper, additive;
    /// The search whose generation has just ended.
    const Search* bred = nullptr;
    Chooser chooser = Chooser::ordered;
    int generation = 0;
  };

  Job<> evolve(Search& search, Chooser chooser);
  Job<> evolveList();
  Job<> evolveAdditive();
  Job<> evolveOverlap();
  Job<> prepare(std::optional<Pool>& pool, const Examples& examples, int mostPoints);
  /// The pool's points that this unit does not hold out.
  Bits fittedIn(const Pool& pool) const;
  Random randomFor(int purpose) const { return Random(options_.seed, 4 * unit_->index + purpose); }
  Pool& additivePool() { return largePool_ ? *largePool_ : *pool_; }

  const Dataset& dataset_;
  const RuleOptions& options_;
  Training training_;
  double overlapGap_;
  /// Lists learn from the first. A long stream has a larger sample for additive rules.
  std::optional<Pool> pool_, largePool_;
  std::unique_ptr<Unit> unit_;
};

}  // namespace tempolearn::rules
