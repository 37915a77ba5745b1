#include "tempolearn/rules/model/live_predictor.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "tempolearn/rules/training/learner.h"
#include "tempolearn/simulation/home.h"

namespace tempolearn::rules {
namespace {

TEST(Alerts, AnUpperTailInterpolatesBetweenItsRanksAndGrowsBeyondThem) {
  const UpperTail tail{5, {80, 40, 20, 16, 1}};
  EXPECT_DOUBLE_EQ(tail.atRank(0.5), 160);
  EXPECT_DOUBLE_EQ(tail.atRank(2), 40);
  EXPECT_DOUBLE_EQ(tail.atRank(4.5), 4);
  EXPECT_DOUBLE_EQ(tail.atRank(9), 1);
  EXPECT_EQ(UpperTail().atRank(1), kInfinity);
}

TEST(LivePredictor, TheRemainingWaitIsConditionalOnTheSilence) {
  // ln(1 + wait) is uniform from 0 to 10.
  WaitModel model{.errors = {{}}};
  for (const double level : kWaitLevels) model.errors[0].push_back(10 * level);
  const UpperTail none;
  const RemainingWait remaining(Wait(model, 0), std::expm1(6), none);
  EXPECT_NEAR(remaining.reached(), 0.4, 1e-9);
  EXPECT_NEAR(remaining.quantile(0.5), std::exp(8) - std::exp(6), 1e-4);
  EXPECT_NEAR(remaining.endsWithin(std::exp(7) - std::exp(6)), 0.25, 1e-9);
  EXPECT_NEAR(RemainingWait(Wait(model, 0), 1e9, none).quantile(0.5) / 1e9, 1, 1e-3);
}

TEST(LivePredictor, AWaitThatOutlastsTheRulesFollowsTheSilencesAfterItsEvent) {
  // The rules expect at most 20 s. Of seven silences after this event, four were of about eight hours.
  WaitModel model{.errors = {{}}};
  for (const double level : kWaitLevels) model.errors[0].push_back(3 * level);
  const UpperTail silences{7, {31000, 30000, 29000, 28000, 10, 5}};
  EXPECT_NEAR(RemainingWait(Wait(model, 0), 0, silences).quantile(0.9), std::expm1(2.7), 1e-6);
  const RemainingWait remaining(Wait(model, 0), 28000, silences);
  EXPECT_NEAR(remaining.quantile(0.5), 2000, 1e-6);
  EXPECT_NEAR(remaining.endsWithin(2000), 0.5, 1e-9);
}

TEST(LivePredictor, RaisesTheAlertsOfABatchThoughItIsRestarted) {
  const CoreRuleModel model = learnRules(simulateHome({.days = 8}).sensors).result();
  RulePredictor predictor(model);
  const Dataset later = simulateHome({.seed = 2, .days = 8}).sensors;
  const LivePredictorOptions options{.alerts = {.falseAlarms = 0.2}};
  auto live = std::make_unique<LivePredictor>(predictor, options);
  for (int at = 0; at < later.intervalCount(); ++at) {
    live->feed({LiveEventType::whole, "", {later.actions[later.action[at]], later.start[at], later.end[at]}});
    if (at % 20 != 0) continue;
    const double median = live->predict().expectation.forecasts.waits[0], chance = live->chance("fridge", 600);
    live = std::make_unique<LivePredictor>(predictor, options, live->state());
    ASSERT_EQ(live->predict().expectation.forecasts.waits[0], median);
    ASSERT_LT(chance, live->chance("fridge", 86400));
  }
  const std::vector<CoreAlert> expected = findAlerts(predictor, later, options.alerts).result();
  ASSERT_GT(expected.size(), 10);
  EXPECT_TRUE(std::ranges::equal(live->alerts(), expected, [](const CoreAlert& alert, const CoreAlert& other) {
    return isSameEpisode(alert, other) && alert.time == other.time;
  }));
}

}  // namespace
}  // namespace tempolearn::rules
