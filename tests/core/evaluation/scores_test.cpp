#include "tempolearn/evaluation/scores.h"

#include <gtest/gtest.h>

namespace tempolearn {
namespace {

TEST(Scores, FollowFromTheConfusionMatrix) {
  const std::vector<int> truth = {0, 0, 0, 0, 1, 1};
  const std::vector<int> predicted = {0, 0, 0, 1, 1, 2};
  const ClassificationScores scores = scoreClassification(truth, predicted, 3);
  EXPECT_EQ(scores.confusion, (std::vector<std::vector<int>>{{3, 1, 0}, {0, 1, 1}, {0, 0, 0}}));
  EXPECT_DOUBLE_EQ(scores.accuracy, 4.0 / 6);
  EXPECT_DOUBLE_EQ(scores.classes[0].precision, 1);
  EXPECT_DOUBLE_EQ(scores.classes[0].recall, 0.75);
  EXPECT_DOUBLE_EQ(scores.classes[2].f1, 0);
  EXPECT_DOUBLE_EQ(scores.balancedAccuracy, (0.75 + 0.5) / 2);
  EXPECT_DOUBLE_EQ(scores.macroF1, (6.0 / 7 + 0.5) / 2);
  EXPECT_EQ(accuracyByFold(truth, predicted, {2, {0, 0, 0, 0, 1, 1}}), (std::vector{0.75, 0.5}));
}

}  // namespace
}  // namespace tempolearn
