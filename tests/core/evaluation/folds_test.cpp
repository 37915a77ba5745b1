#include "tempolearn/evaluation/folds.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "tempolearn/common/error.h"
#include "tempolearn/common/random.h"

namespace tempolearn {
namespace {

std::vector<int> drawKeys(Random& random, int count, int kinds) {
  std::vector<int> keys = {0, 1};
  while (keys.size() < count) keys.push_back(random.below(1 + random.below(kinds)));
  return keys;
}

/// The most by which two folds differ in their number of recordings with this label; with -1, of all recordings.
int imbalance(const Folds& folds, const std::vector<int>& labels, int label) {
  std::vector<int> sizes(folds.count);
  for (int at = 0; at < labels.size(); ++at) sizes[folds.foldOf[at]] += label < 0 || labels[at] == label;
  return std::ranges::max(sizes) - std::ranges::min(sizes);
}

std::string refusal(const std::vector<int>& labels, std::optional<int> count) {
  try {
    makeFolds(labels, {}, count, 1);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

TEST(Folds, SpreadEveryClassEvenly) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const std::vector<int> labels = drawKeys(random, random.between(2, 60), 6);
    const Folds folds = makeFolds(labels, {}, random.between(2, labels.size()), seed);
    for (int label = -1; label < 6; ++label) EXPECT_LE(imbalance(folds, labels, label), 1);
    EXPECT_EQ(folds.training(1).size() + folds.test(1).size(), labels.size());
  }
}

TEST(Folds, KeepGroupsWholeAndLeaveNoFoldEmpty) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const std::vector<int> labels = drawKeys(random, 40, 4);
    const std::vector<int> groups = drawKeys(random, 40, 15);
    const Folds folds = makeFolds(labels, groups, {}, seed);
    ASSERT_TRUE(folds.grouped);
    for (int fold = 0; fold < folds.count; ++fold) {
      EXPECT_FALSE(folds.test(fold).empty());
      for (const int tested : folds.test(fold)) {
        for (const int trained : folds.training(fold)) ASSERT_NE(groups[tested], groups[trained]);
      }
    }
  }
}

TEST(Folds, SpreadClassesOverGroupedFolds) {
  const std::vector<int> labels = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1};
  const std::vector<int> groups = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5};
  for (int seed = 0; seed < 20; ++seed) EXPECT_EQ(imbalance(makeFolds(labels, groups, 3, seed), labels, 0), 0);
}

TEST(Folds, FitTheirNumberToTheData) {
  const std::vector<int> labels = {0, 1, 0, 1, 0, 1};
  EXPECT_EQ(makeFolds(labels, {}, {}, 1).count, 6);
  EXPECT_EQ(makeFolds(labels, std::vector{0, 0, 0, 1, 1, -1}, 5, 1).count, 3);
  EXPECT_EQ(makeFolds(labels, std::vector<int>(6, 0), 5, 1).count, 5);
}

TEST(Folds, DependOnTheSeedAlone) {
  Random random(1);
  const std::vector<int> labels = drawKeys(random, 50, 3);
  EXPECT_EQ(makeFolds(labels, {}, 5, 7).foldOf, makeFolds(labels, {}, 5, 7).foldOf);
  EXPECT_NE(makeFolds(labels, {}, 5, 7).foldOf, makeFolds(labels, {}, 5, 8).foldOf);
}

TEST(Folds, SayWhatIsWrong) {
  EXPECT_TRUE(refusal({0, 1, 0}, 4).starts_with("Option folds is 4, but there are only 3 recordings"));
  EXPECT_TRUE(refusal({0, 1, 0}, 1).starts_with("Option folds is 1"));
  EXPECT_NE(refusal({1, 1, 1}, 2).find("two classes"), std::string::npos);
  EXPECT_NE(refusal({0, 1, -1}, 2).find("a label on every recording"), std::string::npos);
}

}  // namespace
}  // namespace tempolearn
