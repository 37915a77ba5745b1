// The experiments of Bennett and Magee (2008, sections 5 to 7) on our simulators. A run learns from one simulated
// training stream, with the paper's method or the default, and is scored on a clean stream that it has not seen.
#pragma once

#include <optional>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/common/options.h"
#include "tempolearn/rules/model/predictor.h"

namespace tempolearn {

/// `overlap` tests the models of `path` on people who walk at the same time.
TEMPOLEARN_ENUM(ExperimentName, snap, uno, path, overlap)

struct ReproduceOptions {
  int seed = 1;
  int runs = 5;
  std::optional<int> population;
  int generations = rules::RuleOptions::paper().generations;
  int horizon = rules::RuleOptions::paper().horizon;

  OptionTable table() {
    return {
        {"seed", &seed, "The seed of the first run's data and search. Later runs count on from it.",
         Range::between(0, 1e9)},
        {"runs", &runs, "Runs of each method in each experiment.", Range::between(1, 100)},
        {"population", &population,
         "Models in a generation of the paper's method. Unset, it is 4,000 for snap, 6,000 for uno and 2,000 for the "
         "path.",
         Range::between(4, 100000)},
        {"generations", &generations, "Generations of the paper's method.", Range::between(1, 100000)},
        {"horizon", &horizon, "How many of the latest intervals the variables of the paper's method range over.",
         Range::between(1, rules::kLongestHorizon)},
    };
  }
};

struct ExperimentTest {
  ExperimentName experiment = ExperimentName::snap;
  int points = 0;
  rules::CoreRuleScores scores, markov;
  /// What knowing the routes would score, for walkers who come one at a time.
  std::optional<double> bestHitRate;
  TEMPOLEARN_FIELDS(experiment, points, scores, markov, bestHitRate)
};

struct ExperimentRun {
  Preset preset = Preset::default_;
  /// Of the training data.
  double noise = 0;
  int seed = 0, population = 0, trainingPoints = 0;
  rules::CoreRuleModel model;
  std::vector<ExperimentTest> tests;
  TEMPOLEARN_FIELDS(preset, noise, seed, population, trainingPoints, model, tests)
};

/// Each run is an independent unit.
class ReproductionPlan {
 public:
  explicit ReproductionPlan(ReproduceOptions options);

  ReproduceOptions options() const { return options_; }
  int unitCount() const { return static_cast<int>(units_.size()); }
  Job<ExperimentRun> runUnit(int index) const;

 private:
  struct Unit {
    ExperimentName experiment;
    double noise;
    Preset preset;
    int seed;
  };

  rules::RuleOptions learningOptions(const Unit& unit) const;

  ReproduceOptions options_;
  std::vector<Unit> units_;
};

/// Every run, in one job.
Job<std::vector<ExperimentRun>> reproduce(ReproduceOptions options = {});

}  // namespace tempolearn
