#include "tempolearn/evaluation/folds.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "tempolearn/common/error.h"
#include "tempolearn/common/random.h"
#include "tempolearn/data/copies.h"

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

TEST(Folds, CopiesShareAFoldAndGroupsStayWhole) {
  Random random(5);
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<int> labels, groups, originals;
    for (int at = 0; at < 40; ++at) {
      const bool isCopy = at >= 34;
      originals.push_back(isCopy ? random.below(34) : at);
      labels.push_back(originals[at] % 3);
      groups.push_back(trial % 2 == 0 ? at / 2 : 0);
    }
    const Folds folds = makeFolds(labels, groups, 5, trial, originals);
    EXPECT_EQ(folds.copies, 6);
    EXPECT_EQ(folds.partedCopies, 0);
    EXPECT_EQ(folds.grouped, trial % 2 == 0);
    for (int at = 0; at < 40; ++at) {
      EXPECT_EQ(folds.foldOf[at], folds.foldOf[originals[at]]);
      EXPECT_TRUE(!folds.grouped || folds.foldOf[at] == folds.foldOf[at ^ 1]);
    }
    for (int fold = 0; fold < 5; ++fold) EXPECT_FALSE(folds.test(fold).empty());
  }
}

TEST(Folds, AClassOfNothingButCopiesIsStillSpread) {
  const std::vector<int> labels = {0, 0, 0, 1, 1, 1};
  const Folds folds = makeFolds(labels, {}, 3, 1, std::vector{0, 0, 0, 3, 3, 3});
  EXPECT_EQ(imbalance(folds, labels, 0), 0);
  EXPECT_EQ(folds.partedCopies, 4);
}

TEST(Folds, OnlyTheSameActionsAtTheSameTimesAreCopies) {
  const Dataset dataset = buildDataset({.recordings = {"a", "b", "c", "d", "e", "f"},
                                        .actions = {"x", "y"},
                                        .recording = {0, 0, 1, 1, 2, 2, 3, 3},
                                        .action = {0, 1, 0, 0, 1, 0, 0, 1},
                                        .start = {0, 1, 0, 1, 1, 0, 0, 1},
                                        .end = {1, 2, 1, 2, 2, 1, 1, 3}});
  EXPECT_EQ(originalsOf(dataset), (std::vector{0, 1, 0, 3, 4, 5}));
}

TEST(Folds, BlocksAreDealtInTurn) {
  EXPECT_EQ(makeBlockFolds(7, 3).foldOf, (std::vector{0, 0, 0, 1, 1, 2, 2}));
  EXPECT_EQ(makeBlockFolds(8, 2, 2).foldOf, (std::vector{0, 0, 1, 1, 0, 0, 1, 1}));
  EXPECT_EQ(makeBlockFolds(2, 5, 3).count, 2);
}

}  // namespace
}  // namespace tempolearn
