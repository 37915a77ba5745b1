#include "tempolearn/data/action_errors.h"

#include <gtest/gtest.h>

#include <cmath>

namespace tempolearn {
namespace {

/// Two recordings, out of their names' order, whose interval in row r starts at r. Action "unused" never occurs.
Dataset evenlySpaced(double length) {
  IntervalTable table{.recordings = {"a", "b"}, .actions = {"p", "q", "r", "unused"}, .labels = {"x", "y"}};
  table.label = {0, 1};
  table.attributes = {{"row"}};
  for (int row = 0; row < 2000; ++row) {
    table.recording.push_back(row / 1000);
    table.action.push_back(row % 3);
    table.start.push_back(row);
    table.end.push_back(row + length);
    table.attributes[0].values.push_back(row);
  }
  return selectRecordings(buildDataset(table), std::vector{1, 0});
}

TEST(ActionErrors, ChangeNothingAtRateZero) {
  const Dataset clean = evenlySpaced(4);
  const Dataset copy = withActionErrors(clean, {}, 1);
  EXPECT_EQ(std::tie(copy.recordings, copy.label, copy.offsets, copy.action, copy.start, copy.end, copy.row),
            std::tie(clean.recordings, clean.label, clean.offsets, clean.action, clean.start, clean.end, clean.row));
}

TEST(ActionErrors, HappenAtTheirRates) {
  for (const double length : {4.0, 0.0}) {
    const Dataset damaged = withActionErrors(evenlySpaced(length), {0.25, 0.1, 0.4}, 1);
    double mislabelled = 0;
    double shifted = 0;
    for (int at = 0; at < damaged.intervalCount(); ++at) {
      const int row = damaged.row[at];
      mislabelled += damaged.action[at] != row % 3;
      shifted += damaged.start[at] != row;
      ASSERT_EQ(damaged.attributes[0].values[at], row);
      ASSERT_LT(damaged.action[at], 3);
      ASSERT_LE(std::abs(damaged.start[at] - row), length > 0 ? length : 1);
      ASSERT_NEAR(damaged.end[at] - damaged.start[at], length, 1e-6);
    }
    EXPECT_NEAR(damaged.intervalCount() / 2000.0, 0.75, 0.03);
    EXPECT_NEAR(mislabelled / damaged.intervalCount(), 0.1, 0.03);
    EXPECT_NEAR(shifted / damaged.intervalCount(), 0.4, 0.04);
  }
}

TEST(ActionErrors, StayInsideTheObservedSpan) {
  Dataset clean = evenlySpaced(400);
  clean.observedStart = {1000, 0};
  clean.observedEnd = {2399, 1399};
  const Dataset damaged = withActionErrors(clean, {.shifted = 1}, 1);
  for (int at = 0; at < damaged.intervalCount(); ++at) {
    ASSERT_GE(damaged.start[at], clean.observedStart[damaged.recording[at]]);
    ASSERT_LE(damaged.end[at], clean.observedEnd[damaged.recording[at]]);
  }
}

}  // namespace
}  // namespace tempolearn
