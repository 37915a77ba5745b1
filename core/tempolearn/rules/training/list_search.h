// Evolves ordered lists of rules. Parents and offspring compete for places, lists that score alike count as one, and a
// champion that stops improving is polished by local search.
#pragma once

#include "tempolearn/rules/training/list_variation.h"
#include "tempolearn/rules/training/search.h"

namespace tempolearn::rules {

class ListSearch final : public Search {
 public:
  /// Learns from the `training` points of the pool. Keeps references to the pool and the options.
  ListSearch(Pool& pool, Bits training, const RuleOptions& options, Random random);

  Job<bool> breed() override;
  RuleSet best() const override;
  Census census() const override;

  /// The share of the cost of guessing that the best list saves.
  double fitness() const override { return fitnessOf(population_[0]); }
  /// Whether the best list mends nearly all the mistakes of guessing.
  bool isDecisive() const { return 5 * population_[0].misses <= guessing_.misses; }

  bool beatsGuessing() const;

 private:
  double fitnessOf(const RuleList& list) const { return 1 - list.cost / guessing_.cost; }
  void keepFittest(std::vector<RuleList> offspring);
  bool improve(RuleList& list, RuleList& neighbour);
  bool polishRule(RuleList& list, int place);
  Job<> polish(RuleList& list);
  bool isPromising() const;

  Pool& pool_;
  const RuleOptions& options_;
  Random random_;
  ListScorer scorer_;
  ListVariation variation_;
  RuleList guessing_;
  /// Fittest first.
  std::vector<RuleList> population_;
  double polishedCost_ = kInfinity;
  int generation_ = 0;
};

}  // namespace tempolearn::rules
