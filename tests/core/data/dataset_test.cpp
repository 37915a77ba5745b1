#include <gtest/gtest.h>

#include "tempolearn/common/error.h"
#include "tempolearn/common/random.h"
#include "tempolearn/data/allen.h"
#include "tempolearn/data/dataset.h"
#include "tempolearn/data/time.h"

namespace tempolearn {
namespace {

TEST(Allen, NamesEachRelationAndItsInverse) {
  const std::vector<std::tuple<double, double, std::string, std::string>> cases = {
      {6, 9, "before", "after"},    {5, 9, "meets", "met-by"},         {3, 9, "overlaps", "overlapped-by"},
      {1, 3, "contains", "during"}, {2, 5, "finished-by", "finishes"}, {0, 9, "starts", "started-by"},
      {0, 5, "equals", "equals"},   {5, 5, "finished-by", "finishes"}, {0, 0, "started-by", "starts"}};
  for (const auto& [start, end, forward, backward] : cases) {
    EXPECT_EQ(nameOf(relationOf(0, 5, start, end)), forward);
    EXPECT_EQ(nameOf(relationOf(start, end, 0, 5)), backward);
  }
}

TEST(SnapTime, MakesDecimalsBehaveAsTheirIntegerMultiples) {
  Random random(1);
  for (int trial = 0; trial < 10000; ++trial) {
    const double first = random.below(1000000) + (trial % 2 == 0 ? 0 : 1.7e12);
    const double second = random.below(1000000);
    EXPECT_EQ(snapTime(first / 1000 + second / 1000), (first + second) / 1000);
  }
}

TEST(SnapTime, KeepsMicrosecondsOfDatesApart) {
  for (int micro = 0; micro < 1000; ++micro) {
    EXPECT_LT(snapTime((1.7e15 + micro) / 1e6), snapTime((1.7e15 + micro + 1) / 1e6));
  }
}

TEST(Dataset, SortsNamesAndIntervals) {
  const Dataset dataset = buildDataset({.recordings = {"z", "a"},
                                        .actions = {"walk", "Sit"},
                                        .labels = {"two", "one"},
                                        .label = {0, 1},
                                        .recording = {0, 1, 1, 1},
                                        .action = {0, 0, 1, 0},
                                        .start = {0, 2, 2, 1},
                                        .end = {1, 3, 3, 9}});
  EXPECT_EQ(dataset.recordings, (std::vector<std::string>{"a", "z"}));
  EXPECT_EQ(dataset.labels[dataset.label[0]], "one");
  EXPECT_EQ(dataset.offsets, (std::vector<int>{0, 3, 4}));
  EXPECT_EQ(dataset.row, (std::vector<int>{3, 2, 1, 0}));

  const Dataset part = selectRecordings(dataset, std::vector<int>{1});
  EXPECT_EQ(part.recordings, std::vector<std::string>{"z"});
  EXPECT_EQ(part.end, std::vector<double>{1});
}

TEST(Dataset, RefusesAnEndBeforeItsStart) {
  IntervalTable table{.recordings = {"r"}, .actions = {"a"}, .recording = {0}, .action = {0}, .start = {2}, .end = {1}};
  EXPECT_THROW(buildDataset(table), Error);
}

}  // namespace
}  // namespace tempolearn
