#include "tempolearn/study/reproduction.h"

#include <utility>

#include "tempolearn/rules/training/learner.h"
#include "tempolearn/simulation/cards.h"
#include "tempolearn/simulation/walkers.h"

namespace tempolearn {
namespace {

// The paper's sizes. Its path had 84 sightings to learn from, and each of our walkers passes four cameras.
constexpr int kPaperRounds = 50, kPaperWalkers = 21;
constexpr double kPaperNoise = 0.1;
/// The paper tested on 46 sightings, on which luck alone moves a score by several points.
constexpr int kTestWalkers = 250;
constexpr double kOverlapTraffic = 2;
/// Further than the seeds of the runs can reach, so that no run is tested on what any run learnt from.
constexpr int kTestSeedOffset = 1000;

int paperPopulationOf(ExperimentName experiment) {
  if (experiment == ExperimentName::snap) return 4000;
  return experiment == ExperimentName::uno ? 6000 : 2000;
}

Dataset playedRounds(ExperimentName experiment, int seed, double noise) {
  const CardGame game = experiment == ExperimentName::snap ? CardGame::snap : CardGame::uno;
  return buildDataset(simulateCards(game, {.seed = seed, .rounds = kPaperRounds, .noise = noise}));
}

Dataset trainingStreamOf(ExperimentName experiment, int seed, double noise) {
  if (experiment != ExperimentName::path) return playedRounds(experiment, seed, noise);
  return simulateWalkers({.seed = seed, .walkers = kPaperWalkers, .noise = noise}, {}).sightings;
}

struct TestStream {
  ExperimentName experiment;
  Dataset dataset;
  std::optional<double> bestHitRate;
};

std::vector<TestStream> testStreamsOf(ExperimentName experiment, int seed) {
  if (experiment != ExperimentName::path) return {{experiment, playedRounds(experiment, seed, 0)}};
  WalkerSimulation alone = simulateWalkers({.seed = seed, .walkers = kTestWalkers}, {});
  WalkerSimulation together = simulateWalkers({.seed = seed, .walkers = kTestWalkers, .traffic = kOverlapTraffic}, {});
  return {{experiment, std::move(alone.sightings), alone.scene.bestHitRate},
          {ExperimentName::overlap, std::move(together.sightings)}};
}

}  // namespace

ReproductionPlan::ReproductionPlan(ReproduceOptions options) : options_(options) {
  validate(options_);
  for (const ExperimentName experiment : {ExperimentName::snap, ExperimentName::uno, ExperimentName::path}) {
    for (const double noise : {0.0, kPaperNoise}) {
      for (const Preset preset : {Preset::paper, Preset::default_}) {
        for (int run = 0; run < options_.runs; ++run)
          units_.push_back({experiment, noise, preset, options_.seed + run});
      }
    }
  }
}

rules::RuleOptions ReproductionPlan::learningOptions(const Unit& unit) const {
  rules::RuleOptions options;
  if (unit.preset == Preset::paper) {
    options = rules::RuleOptions::paper();
    options.population = options_.population.value_or(paperPopulationOf(unit.experiment));
    options.generations = options_.generations;
    options.horizon = options_.horizon;
  }
  options.seed = unit.seed;
  // The cards are dealt at random, so only what is said about them can be predicted.
  if (unit.experiment != ExperimentName::path) options.target = {"speech"};
  return options;
}

Job<ExperimentRun> ReproductionPlan::runUnit(int index) const {
  const Unit unit = units_[index];
  const rules::RuleOptions options = learningOptions(unit);
  const Dataset training = trainingStreamOf(unit.experiment, unit.seed, unit.noise);
  ExperimentRun run{unit.preset, unit.noise, unit.seed, options.population};
  run.model = co_await rules::learnRules(training, options);
  run.trainingPoints = run.model.overall.total;

  rules::RulePredictor predictor(run.model);
  const rules::RulePredictOptions onlyTheLikeliest{.top = 1};
  for (const TestStream& test : testStreamsOf(unit.experiment, unit.seed + kTestSeedOffset)) {
    const rules::CoreRuleEvaluation result = co_await predictor.evaluate(test.dataset, onlyTheLikeliest).within(1, 1);
    const int points = static_cast<int>(result.times.size());
    run.tests.push_back({test.experiment, points, result.scores, result.markov, test.bestHitRate});
  }
  co_return run;
}

Job<std::vector<ExperimentRun>> reproduce(ReproduceOptions options) {
  const ReproductionPlan plan(options);
  std::vector<ExperimentRun> runs;
  runs.reserve(plan.unitCount());
  const double share = 1.0 / plan.unitCount();
  for (int unit = 0; unit < plan.unitCount(); ++unit) {
    runs.push_back(co_await plan.runUnit(unit).within(unit * share, (unit + 1) * share));
  }
  co_return runs;
}

}  // namespace tempolearn
