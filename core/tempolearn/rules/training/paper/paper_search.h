// The genetic programming of Bennett and Magee (2008, section 4). An individual is a set of rules. Five generations
// only move whole rules between individuals; after that crossover changes the rules too.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "tempolearn/rules/training/paper/paper_trees.h"
#include "tempolearn/rules/training/search/search.h"

namespace tempolearn::rules {

enum class PaperOperator : std::uint8_t { reproduce, remove, add, replace, crossOver };

/// The operator that fills a place in a generation after the first. Each fills a set share of the places.
PaperOperator operatorFor(int generation, int place, int population);

class PaperSearch final : public Search {
 public:
  /// Keeps references to all but the generator.
  PaperSearch(const Examples& examples, const Interner& outcomes, const RuleOptions& options, Random random);

  Job<bool> breed() override;
  /// Its rules still lack their counts.
  RuleSet best() const;
  Census census() const override;
  double fitness() const override { return population_.empty() ? 0 : population_[champion_].fitness; }

 private:
  struct Individual {
    /// Shared with relatives, so that a rule is matched once in a generation.
    std::vector<std::shared_ptr<PaperRule>> rules;
    double fitness = 0;

    int size() const;
  };

  const Individual& tournament();
  int someRuleOf(const Individual& individual) { return random_.below(static_cast<int>(individual.rules.size())); }
  /// Adds one individual, or the two children of a crossover.
  void addOffspring(std::vector<Individual>& offspring);
  PaperFitness moveWindows();
  void score(Individual& individual, const PaperFitness& fitness);

  const Examples& examples_;
  const RuleOptions& options_;
  Outcomes outcomes_;
  Random random_;
  PaperTrees trees_;
  std::vector<Individual> population_;
  std::array<int, kWordBits> outputs_{};
  std::array<WindowBits, kWordBits> fires_;
  int champion_ = 0;
  int generation_ = 0;
  double bestFitness_ = 0;
};

}  // namespace tempolearn::rules
