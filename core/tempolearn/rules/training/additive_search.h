// Boosting by evolution. Rules add weights to a softmax over the outcomes. Each outcome has a niche of conditions that
// evolves against what the model still gets wrong, and in each generation its fittest joins the model with a part of
// the weight that it asks for. Held-out points say when to stop.
#pragma once

#include "tempolearn/rules/model/options.h"
#include "tempolearn/rules/training/breeder.h"
#include "tempolearn/rules/training/habits.h"
#include "tempolearn/rules/training/search.h"
#include "tempolearn/rules/training/training.h"

namespace tempolearn::rules {

class AdditiveSearch final : public Search {
 public:
  /// Learns from the `fitted` points of the pool, and holds out the rest. Keeps references to all but those.
  AdditiveSearch(Pool& pool, Bits fitted, const Training& training, const RuleOptions& options, int maxRules,
                 Random random);

  Job<bool> breed() override;
  RuleSet best() const override;
  /// The share of the loss of guessing that the model saves on the training points.
  double fitness() const override { return 1 - lossOver(training_) / guessingLoss_; }
  Census census() const override;

 private:
  struct Candidate {
    Conjunction tests;
    double fitness = 0;
  };
  struct Niche {
    /// The outcome's frequency times the exponential of its weights, at each point.
    std::vector<float> odds;
    /// Fittest first.
    std::vector<Candidate> candidates;
    /// Quantities that have served the outcome, once for each time.
    std::vector<int> proven;
    int offspring = 0;
    /// A niche rests for longer the less it finds, so that time and rules go where they gain most.
    int failures = 0, wakes = 0;
    double gain = 0;
  };
  struct WeightedRule {
    Conjunction tests;
    int outcome = 0;
    double weight = 0;
  };

  /// At the points where a rule fires: how often its outcome came, and what the model makes of that.
  struct Demand {
    double came = 0, expected = 0, variance = 0;

    double weight() const;
    double gain() const { return weight() * (came - expected) / 2; }
  };

  Job<> evolveNiche(int outcome);
  Candidate offspringIn(const Niche& niche);
  void keepFittest(Niche& niche, const std::vector<Candidate>& candidates) const;
  Bits firing(const Conjunction& tests, BitSpan among);
  void addDemand(const Conjunction& tests, int outcome, Demand& demand);
  /// Does nothing if the rule is new and the model has no room.
  void addWeight(const Conjunction& tests, int outcome, double weight);
  /// Adopts the niche's fittest if it gains more than `leastGain`. Returns what it would gain, less its cost.
  double adoptFittest(int outcome, double leastGain);
  /// Returns false if none is worth adopting.
  bool adoptHabit();
  double lossOver(BitSpan points) const;

  Pool& pool_;
  const RuleOptions& options_;
  const OutcomeCounts& overall_;
  int maxRules_;
  double step_;
  Random random_;
  Breeder breeder_;
  Bits everywhere_, training_, heldOut_;
  std::vector<Niche> niches_;
  std::vector<Habit> habits_;
  std::vector<double> totalOdds_;
  std::vector<float> expected_;
  /// The points where the outcome whose niche is breeding came.
  std::vector<int> arrivals_;
  std::vector<WeightedRule> rules_, bestRules_;
  double guessingLoss_, bestHeldOutLoss_;
  /// The largest gain of a rule in the last generation.
  double leadingGain_ = 0;
  int generation_ = 0;
};

}  // namespace tempolearn::rules
