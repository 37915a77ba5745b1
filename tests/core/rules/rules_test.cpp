#include <gtest/gtest.h>

#include <algorithm>

#include "tempolearn/common/lists.h"
#include "tempolearn/rules/model/predictor.h"
#include "tempolearn/rules/training/learner.h"
#include "tempolearn/simulation/cards.h"
#include "tempolearn/simulation/walkers.h"

namespace tempolearn::rules {
namespace {

Dataset noisyUno(int seed) {
  return buildDataset(simulateCards(CardGame::uno, {.seed = seed, .rounds = 40, .noise = 0.1}));
}

TEST(ContextChooser, BacksOffToTheLargestContextSeen) {
  const Bits seen = {0b0001, 0b0110, 0b0011, 0b1000};
  EXPECT_EQ(backOff(seen, 0b0011), 2);
  EXPECT_EQ(backOff(seen, 0b0111), 1);
  EXPECT_EQ(backOff(seen, 0b0100), kNone);
}

CoreRuleEvaluation learnAndEvaluate(const Dataset& dataset, const RuleOptions& options) {
  const CoreRuleModel model = learnRules(dataset, options).result();
  return RulePredictor(model).evaluate(dataset, {}).result();
}

TEST(RuleLearner, EveryChooserBeatsGuessing) {
  for (const Chooser chooser : {Chooser::ordered, Chooser::additive, Chooser::paper}) {
    const RuleOptions options{.target = {"speech"}, .chooser = chooser, .generations = 12, .restarts = 1};
    const CoreRuleEvaluation result = learnAndEvaluate(noisyUno(3), options);
    EXPECT_GT(result.scores.accuracy, result.guessing.accuracy + 0.1) << nameOf(chooser);
  }
}

TEST(RuleLearner, LearnsWalkersAndTheirOverlaps) {
  const Dataset walkers = simulateWalkers({.walkers = 20}, {}).sightings;
  EXPECT_GT(learnAndEvaluate(walkers, {.population = 20, .generations = 6, .restarts = 1}).scores.hitRate, 0.6);
}

}  // namespace
}  // namespace tempolearn::rules
