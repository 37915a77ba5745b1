#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "tempolearn/common/lists.h"
#include "tempolearn/rules/training/paper/paper_search.h"
#include "tempolearn/rules/training/training.h"
#include "tempolearn/simulation/cards.h"

namespace tempolearn::rules {
namespace {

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

class PaperMethod : public testing::Test {
 protected:
  Dataset uno_ = buildDataset(simulateCards(CardGame::uno, {.rounds = 40, .noise = 0.1}));
  RuleOptions options_ = RuleOptions::paper();
  Training training_{uno_, options_};
  Outcomes outcomes_{training_.outcomes};
  Random random_{1};
};

/// How often each function, constant and output occurs in two rules.
std::map<std::vector<double>, int> genesOf(const PaperTrees& trees, const std::array<PaperRule, 2>& pair) {
  std::map<std::vector<double>, int> genes;
  for (const PaperRule& rule : pair) {
    ++genes[{1.0 * rule.output}];
    for (const RuleNode& node : trees.ruleOf(rule).condition) {
      ++genes[{1.0 * static_cast<int>(node.type), 1.0 * node.attribute, node.value}];
    }
  }
  return genes;
}

TEST_F(PaperMethod, TwoChildrenShareOutWhatTheirParentsHad) {
  PaperTrees trees(training_.examples, outcomes_, kMostTests, random_);
  int bothNew = 0, outputsSwapped = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const std::array parents = {trees.randomRule(2, true), trees.randomRule(3, false)};
    const std::array children = trees.crossOver(parents[0], parents[1]);
    ASSERT_EQ(genesOf(trees, children), genesOf(trees, parents));
    bothNew += children[0].condition != parents[0].condition && children[1].condition != parents[1].condition;
    outputsSwapped += children[0].output != parents[0].output;
  }
  EXPECT_GT(bothNew, 850);
  EXPECT_GT(outputsSwapped, 0);
}

TEST_F(PaperMethod, CrossoverKeepsTreesWholeAndWithinTheCap) {
  PaperTrees trees(training_.examples, outcomes_, 6, random_);
  PaperRule rule = trees.randomRule(2, true);
  int largest = 0;
  for (int trial = 0; trial < 600; ++trial) {
    rule = trees.crossOver(rule, trees.randomRule(3, trial % 2 == 0))[trial % 3 == 0 ? 1 : 0];
    int awaited = 1;
    for (const RuleNode& node : trees.ruleOf(rule).condition) {
      ASSERT_GT(awaited, 0);
      ASSERT_TRUE(node.variableCount() < 2 || node.first != node.second);
      awaited += node.childCount() - 1;
    }
    EXPECT_EQ(awaited, 0);
    largest = std::max(largest, rule.testCount());
  }
  EXPECT_EQ(largest, 6);
}

TEST_F(PaperMethod, OperatorsHaveThePublishedShares) {
  const auto countsIn = [](int generation) {
    std::vector<int> counts(5);
    for (int place = 0; place < 2000; ++place) ++counts[static_cast<int>(operatorFor(generation, place, 2000))];
    return counts;
  };
  EXPECT_EQ(countsIn(5), (std::vector{200, 200, 800, 800, 0}));
  EXPECT_EQ(countsIn(6), (std::vector{200, 200, 200, 200, 1200}));
}

TEST_F(PaperMethod, PopulationKeepsItsSizeWhetherOddOrEven) {
  for (const int population : {4, 15, 20}) {
    options_.population = population;
    PaperSearch search(training_.examples, training_.outcomes, options_, random_);
    for (int generation = 0; generation < 8; ++generation) {
      search.breed().result();
      EXPECT_EQ(search.census().fitness.size(), population);
    }
  }
}

}  // namespace
}  // namespace tempolearn::rules
