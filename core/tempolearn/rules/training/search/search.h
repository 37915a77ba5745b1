#pragma once

#include <algorithm>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/common/random.h"
#include "tempolearn/rules/model/model.h"

namespace tempolearn::rules {

/// How a candidate came about.
TEMPOLEARN_ENUM(Variation, random, survivor, crossover, addedTest, changedTest, droppedTest, changedOutput)

/// A member of the population, to be shown. Its output is the commonest outcome where it fires, and its parents have
/// none.
struct CoreCandidate {
  CoreRule rule;
  Variation variation = Variation::random;
  std::vector<CoreRule> parents;
  /// Of the model with this rule in it, and the nats that the rule would save.
  double fitness = 0, gain = 0;
  bool isAdopted = false;
  TEMPOLEARN_FIELDS(rule, variation, parents, fitness, gain, isAdopted)
};

struct Census {
  /// The fitness and the number of tests of each individual.
  std::vector<double> fitness, sizes;
  std::vector<CoreCandidate> candidates;
};

/// A population that evolves.
class Search {
 public:
  virtual ~Search() = default;

  /// Makes the next generation, or the first, and returns whether that was progress.
  virtual Job<bool> breed() = 0;
  /// Of the best: at most 1, and higher is better.
  virtual double fitness() const = 0;
  /// Whether it has done all the work that one search may.
  virtual bool isSpent() const { return false; }
  virtual Census census() const = 0;
};

/// The winner of a tournament in a population that is sorted fittest first.
inline int tournamentAmong(std::size_t size, int entrants, Random& random) {
  int winner = static_cast<int>(size);
  for (int entrant = 0; entrant < entrants; ++entrant) winner = std::min(winner, random.below(static_cast<int>(size)));
  return winner;
}

}  // namespace tempolearn::rules
