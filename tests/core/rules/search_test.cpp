#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tempolearn/rules/model/predictor.h"
#include "tempolearn/rules/training/learner.h"
#include "tempolearn/rules/training/search/split_finder.h"
#include "tempolearn/simulation/cards.h"
#include "tempolearn/simulation/walkers.h"

namespace tempolearn::rules {
namespace {

TEST(Binner, PutsEachValueBetweenItsCuts) {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<double> sample(random.between(1, 300));
    for (double& value : sample) value = std::floor(std::exp(random.uniform(-1, 13)));
    const Binner binner = binnerFor({RuleNodeType::duration}, {.dates = trial % 2 == 0}, sample);
    ASSERT_TRUE(std::ranges::is_sorted(binner.cuts));
    for (const double value : sample) {
      EXPECT_EQ(binner.binOf(value), 1 + std::ranges::count_if(binner.cuts, [&](double cut) { return cut < value; }));
    }
    EXPECT_EQ(binner.binOf(kMissing), 0);
  }
}

TEST(Condition, KeepsNoTestThatAnotherImplies) {
  const BinTest low{1, 2, TestForm::above};
  const BinTest high{1, 5, TestForm::atMost};
  const BinTest higher{1, 7, TestForm::atMost};
  const Condition range = Condition().with(high).with(low);
  EXPECT_EQ(range.size(), 2);
  EXPECT_EQ(range.with(higher), Condition().with(low).with(higher));
  EXPECT_EQ(range.with({1, 3}), Condition().with({1, 3}));
  EXPECT_EQ(range.with({0, 1}).without(0), range);
}

TEST(Features, TestsHoldWhereTheirRulesFire) {
  const Dataset uno = buildDataset(simulateCards(CardGame::uno, {.seed = 2, .rounds = 40, .noise = 0.1}));
  const Training training(uno, {});
  Features features(sampleOf(training.examples, 100));
  const Examples& examples = features.examples();
  const Residuals residuals(examples.size(), 1);
  const Bits everywhere = allPoints(examples.size());
  SplitFinder splits(features, residuals);
  Random random(1);
  int checked = 0;
  for (int trial = 0; trial < 500; ++trial) {
    splits.focus(everywhere, 1, random);
    const int feature = random.below(features.size());
    const std::optional<BinTest> test = splits.randomTest(feature, random);
    if (!test) continue;
    Bits fires;
    features.match(Condition().with(*test), everywhere, fires);
    Matcher matcher(training.base.vocabulary.horizon);
    const Program program = matcher.compile(features.ruleOf(Condition().with(*test)));
    for (int first = 0; first < examples.size(); first += kWordBits) {
      matcher.load(training.stream, examples.block(first));
      EXPECT_EQ(matcher.fires(program), fires[first / kWordBits]);
    }
    ++checked;
  }
  EXPECT_GT(checked, 100);
}

TEST(Wait, SurvivalUndoesQuantile) {
  WaitModel model;
  model.errors.emplace_back(kWaitLevels.begin(), kWaitLevels.end());
  const Wait wait(model, 2);
  for (const double probability : {0.001, 0.1, 0.37, 0.5, 0.95}) {
    EXPECT_NEAR(wait.quantile(probability), std::expm1(2 + probability), 1e-7);
    EXPECT_NEAR(wait.survival(wait.quantile(probability)), 1 - probability, 1e-7);
  }
  EXPECT_EQ(wait.survival(1), 1);
  EXPECT_EQ(wait.survival(100), 0);
}

TEST(RuleLearner, CountsOfWeightedRulesAreThoseOfTheMatcher) {
  const Dataset crowd = simulateWalkers({.walkers = 60, .traffic = 2}, {}).sightings;
  const CoreRuleModel model = learnRules(crowd, {.chooser = Chooser::additive, .population = 20}).result();
  ASSERT_GT(model.usual.rules.size(), 3);
  const RulePredictor predictor(model);
  const Stream stream(crowd, model.vocabulary);
  ContextChooser chooser(model.usual, model.vocabulary, Outcomes(predictor.known()),
                         static_cast<int>(model.overall.counts.size()));
  std::vector<int> fired(model.usual.rules.size());
  for (const Point& point : stream.points()) {
    chooser.load(stream, {&point, 1});
    for (const RuleInstance* instance : chooser.fired(0)) fired[instance->rule] += point.hasHistory();
  }
  for (std::size_t rule = 0; rule < fired.size(); ++rule) EXPECT_EQ(fired[rule], model.usual.rules[rule].seen.total);
}

}  // namespace
}  // namespace tempolearn::rules
