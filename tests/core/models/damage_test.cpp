// A damaged model is refused or still usable. The sanitizers fail these tests if it reads out of bounds instead.
#include "tests/core/models/damage.h"

#include <gtest/gtest.h>

#include "tempolearn/common/error.h"
#include "tempolearn/recognition/model/explanation.h"
#include "tempolearn/recognition/training/trainer.h"
#include "tempolearn/rules/model/alerts.h"
#include "tempolearn/rules/training/learner.h"
#include "tempolearn/segmentation/training/segmenter_training.h"
#include "tempolearn/simulation/cards.h"
#include "tempolearn/simulation/home.h"
#include "tempolearn/simulation/kitchen.h"
#include "tempolearn/simulation/walkers.h"

namespace tempolearn {
namespace {

template <class Saved, class Use>
void expectRefusedOrUsable(Saved saved, const Use& use) {
  ASSERT_NO_THROW(use(saved));
  int tried = 0, refused = 0;
  const Damager damage([&] {
    ++tried;
    try {
      use(saved);
    } catch (const Error& error) {
      EXPECT_NE(error.code(), ErrorCode::internal) << error.what();
      ++refused;
    }
  });
  damage(saved);
  EXPECT_GT(3 * refused, tried);
}

TEST(DamagedModels, Recognizer) {
  const Dataset kitchen = simulateKitchen({.runs = 1});
  const Dataset first = selectRecordings(kitchen, std::vector{0});
  RecognizerOptions options;
  options.maxSize = 2;
  options.mining.maxPatterns = 60;
  expectRefusedOrUsable(trainRecognizer(kitchen, options).result().saved(), [&](const SavedRecognizer& saved) {
    const Recognizer recognizer(saved);
    recognizer.recognize(first).result();
    explainLabel(recognizer, first, 0, {}, 3, 3).result();
  });
}

void expectSafeRules(const Dataset& training, const Dataset& test, const rules::RuleOptions& options) {
  expectRefusedOrUsable(rules::learnRules(training, options).result(), [&](const rules::CoreRuleModel& saved) {
    rules::RulePredictor predictor(saved);
    predictor.evaluate(test, {}).result();
    rules::findAlerts(predictor, test, {}).result();
    const rules::PointList list(predictor, test);
    if (list.points.size() > 2) predictor.explain(list, 2, rules::kNone, {});
  });
}

TEST(DamagedModels, OrderedRules) {
  const auto game = [](int rounds) { return buildDataset(simulateCards(CardGame::uno, {.rounds = rounds})); };
  rules::RuleOptions options;
  options.target = {"speech"};
  expectSafeRules(game(30), game(3), options);
}

TEST(DamagedModels, WeightedRules) {
  const auto park = [](int walkers) { return simulateWalkers({.walkers = walkers}, {}).sightings; };
  expectSafeRules(park(40), park(3), {});
}

TEST(DamagedModels, Segmenter) {
  using namespace segmentation;
  const HomeSimulation home = simulateHome({.days = 2});
  const Dataset day = simulateHome({.days = 1}).sensors;
  expectRefusedOrUsable(trainSegmenter(home.sensors, home.activities, {}).result(), [&](const SegmenterModel& saved) {
    const Segmenter segmenter(saved);
    for (const bool isLive : {false, true}) segmenter.segment(day, isLive).result();
  });
}

}  // namespace
}  // namespace tempolearn
