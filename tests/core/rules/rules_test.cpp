#include <gtest/gtest.h>

#include <algorithm>

#include "tempolearn/common/lists.h"
#include "tempolearn/rules/model/predictor.h"
#include "tempolearn/rules/training/learner.h"
#include "tempolearn/rules/training/paper/paper_trees.h"
#include "tempolearn/simulation/cards.h"
#include "tempolearn/simulation/walkers.h"

namespace tempolearn::rules {
namespace {

Dataset noisyUno(int seed) {
  return buildDataset(simulateCards(CardGame::uno, {.seed = seed, .rounds = 40, .noise = 0.1}));
}

TEST(FindBestMatch, EqualsTheBestOfAllPairings) {
  constexpr int kWidth = 3;
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<double> predicted(kWidth * random.below(4));
    std::vector<double> actual(kWidth * random.between(1, 4));
    for (double& value : predicted) value = random.below(3);
    for (double& value : actual) value = random.below(3);
    const std::size_t size = std::max(predicted.size(), actual.size());
    std::vector<int> partners = indicesBelow(size / kWidth);
    int best = 0;
    do {
      int agreeing = 0;
      for (std::size_t at = 0; at < predicted.size(); ++at) {
        const std::size_t other = partners[at / kWidth] * kWidth + at % kWidth;
        agreeing += other < actual.size() && predicted[at] == actual[other];
      }
      best = std::max(best, agreeing);
    } while (std::ranges::next_permutation(partners).found);
    EXPECT_DOUBLE_EQ(findBestMatch(predicted, actual, kWidth), 1.0 * best / size);
  }
}

TEST(PaperFitness, IsTheMeanOfTheBestLikelihoodTimesSimilarity) {
  const Interner none;
  Outcomes outcomes(none);
  const int play = outcomes.intern(std::vector<double>{0, 1});
  const int equals = outcomes.intern(std::vector<double>{0, 2});
  const std::vector training = {play, play, play, equals, equals};
  const std::vector test = {play, equals, equals, play};
  // Training: both rules fire at points 0 to 3, and only the second at 4. Testing: both, both, the second, neither.
  const std::vector<WindowBits> fires = {{0b01111, 0b0011}, {0b11111, 0b0111}};
  const double expected = (0.75 * 1 + std::max(0.75 * 0.5, 0.25 * 1) + 1 + 0) / 4;
  EXPECT_DOUBLE_EQ(PaperFitness(training, test, outcomes, 2).of(std::vector{play, equals}, fires), expected);
}

TEST(ContextChooser, BacksOffToTheLargestContextSeen) {
  const Bits seen = {0b0001, 0b0110, 0b0011, 0b1000};
  EXPECT_EQ(backOff(seen, 0b0011), 2);
  EXPECT_EQ(backOff(seen, 0b0111), 1);
  EXPECT_EQ(backOff(seen, 0b0100), kNone);
}

TEST(PaperTrees, CrossoverKeepsTreesWholeAndWithinTheCap) {
  const Dataset uno = noisyUno(1);
  const Training training(uno, RuleOptions::paper());
  Outcomes outcomes(training.outcomes);
  Random random(1);
  PaperTrees trees(training.examples, outcomes, 6, random);
  PaperRule rule = trees.randomRule(2, true);
  int largest = 0;
  for (int trial = 0; trial < 300; ++trial) {
    rule = trees.crossOver(rule, trees.randomRule(3, trial % 2 == 0));
    int awaited = 1;
    for (const RuleNode& node : trees.ruleOf(rule).condition) {
      ASSERT_GT(awaited, 0);
      awaited += node.childCount() - 1;
    }
    EXPECT_EQ(awaited, 0);
    largest = std::max(largest, rule.testCount());
  }
  EXPECT_EQ(largest, 6);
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
