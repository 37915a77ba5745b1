#include "tempolearn/findings/null_model.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "support.h"
#include "tempolearn/findings/instance_counts.h"
#include "tempolearn/findings/responses.h"
#include "tempolearn/findings/surprise.h"

namespace tempolearn::findings_test {
namespace {

std::multiset<std::pair<int, double>> actionsAndLengths(const Dataset& dataset) {
  std::multiset<std::pair<int, double>> all;
  for (int at = 0; at < dataset.intervalCount(); ++at)
    all.emplace(dataset.action[at], dataset.end[at] - dataset.start[at]);
  return all;
}

TEST(NullModel, KeepsLengthsDaysAndWholeSeconds) {
  constexpr double kDay = 86400;
  Random random(1);
  Rows rows;
  for (int day = 0; day < 3; ++day) {
    for (int action = 0; action < 3; ++action) rows.addStream(random, 0, action, day * kDay, day * kDay + 400);
  }
  const Dataset dataset = rows.build();
  const NullModel model = NullModel::fit(dataset, {.window = 5}).result();
  EXPECT_EQ(model.summary().breaks, 2);
  EXPECT_EQ(model.copy(CopyKind::rotated, 0).result().start, dataset.start);
  for (int index = 1; index < 20; ++index) {
    const Dataset copy = model.copy(CopyKind::rotated, index).result();
    EXPECT_NE(copy.start, dataset.start);
    EXPECT_EQ(actionsAndLengths(copy), actionsAndLengths(dataset));
    for (const double start : copy.start) EXPECT_TRUE(start == std::rint(start) && std::fmod(start, kDay) < 403);
  }
}

TEST(NullModel, DrawsEveryOrderWithoutRepeatsEquallyOften) {
  // Each recording is the cycle 012012, in which no two actions can simply be swapped.
  Rows rows;
  for (int recording = 0; recording < 90; ++recording) {
    for (int place = 0; place < 6; ++place) rows.add(recording, place % 3, 5 * place, 5 * place + 5);
  }
  const Dataset dataset = rows.build();
  const NullModel model = NullModel::fit(dataset, {}).result();
  std::map<std::vector<int>, int> counts;
  for (int index = 1; index <= 100; ++index) {
    const Dataset copy = model.copy(CopyKind::reordered, index).result();
    ASSERT_EQ(copy.start, dataset.start);
    for (auto first = copy.action.begin(); first != copy.action.end(); first += 6) ++counts[{first, first + 6}];
  }
  // There are 30 such orders of 001122.
  EXPECT_EQ(counts.size(), 30);
  for (const auto& [order, count] : counts) {
    EXPECT_EQ(std::ranges::adjacent_find(order), order.end());
    EXPECT_NEAR(count, 300, 90);
  }
}

TEST(NullModel, MovesADependentTierWithItsParent) {
  Random random(2);
  Rows rows;
  rows.addStream(random, 0, 0, 0, 1000);
  rows.addStream(random, 0, 2, 0, 1000, 5);
  const Dataset parents = rows.build();
  for (int at = 0; at < parents.intervalCount(); ++at) {
    if (parents.action[at] == 0) rows.add(0, 1, parents.start[at], parents.end[at]);
  }
  const Dataset dataset = rows.build();
  const NullModel model = NullModel::fit(dataset, {}).result();
  EXPECT_FALSE(model.kindFor(std::vector{0, 1}));
  EXPECT_EQ(model.kindFor(std::vector{1, 2}), CopyKind::rotated);
  const Dataset copy = model.copy(CopyKind::rotated, 1).result();
  std::map<int, std::vector<double>> starts;
  for (int at = 0; at < copy.intervalCount(); ++at) starts[copy.action[at]].push_back(copy.start[at]);
  EXPECT_EQ(starts[0], starts[1]);
  EXPECT_NE(copy.start, dataset.start);
}

TEST(NullModel, LendsOneSubjectsEvidenceOnlyToTheSameStates) {
  // Only the first of twenty subjects is seen for long enough to show that its two states exclude each other.
  // The second has other states than the rest.
  IntervalTable table;
  for (int subject = 0; subject < 20; ++subject) {
    table.recordings.push_back(std::to_string(100 + subject));
    for (const char* name : {subject == 1 ? ": far" : ": in", subject == 1 ? ": near" : ": out", ": song"})
      table.actions.push_back(table.recordings.back() + name);
    const auto add = [&](int action, double start) {
      table.recording.push_back(subject);
      table.action.push_back(3 * subject + action);
      table.start.push_back(start);
      table.end.push_back(start + 10);
    };
    for (int place = 0; place < (subject == 0 ? 24 : 4); ++place) add(place / 2 % 2, 10 * place);
    add(2, 15);
  }
  const Dataset dataset = buildDataset(table);
  const NullModel model = NullModel::fit(dataset, {}).result();
  EXPECT_EQ(model.kindFor(std::vector{0, 1}), CopyKind::reordered);
  EXPECT_EQ(model.kindFor(std::vector{3, 4}), CopyKind::rotated);
  EXPECT_EQ(model.kindFor(std::vector{6, 7}), CopyKind::reordered);
}

TEST(NullModel, FindsFramesThatWereRoundedToMilliseconds) {
  Random random(3);
  Rows rows;
  for (int at = 0, frame = 0; at < 200; ++at) {
    const double time = std::rint((frame += random.between(1, 40)) / 29.97 * 1000) / 1000;
    rows.add(0, at % 2, time, time);
  }
  const Dataset dataset = rows.build();
  EXPECT_NEAR(GriddedTimeline::of(dataset).result().grids[0].stepTime, 1 / 29.97, 1e-6);
}

TEST(NullModel, TakesAnyTinyData) {
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    Rows rows;
    for (int count = random.between(1, 30); count > 0; --count) {
      const int recording = random.below(3);
      const int action = random.below(4);
      const double start = random.below(1 + seed) * (seed % 2 == 0 ? 1 : 1.0 / 3);
      rows.add(recording, action, start, start + random.below(1 + seed % 7));
    }
    const Dataset dataset = rows.build();
    ChanceOptions options;
    options.copies = 19;
    for (const double p : findSurprises(dataset, options).result().adjustedP) ASSERT_TRUE(p >= 0.05 && p <= 1) << seed;
    for (const CoreResponsePair& pair : findResponses(dataset, {.copies = 19}).result().pairs) {
      ASSERT_LE(pair.all.count, pair.all.opportunities) << seed;
      ASSERT_TRUE(pair.qInterval.low >= -1 && pair.q >= pair.qInterval.low && pair.qInterval.high <= 1) << seed;
    }
  }
}

TEST(Surprises, TotalsEqualTheMinersSupports) {
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Rows rows;
    for (int count = 0; count < 30; ++count) {
      const int recording = random.below(3);
      const int action = random.below(3);
      const double start = random.below(25);
      rows.add(recording, action, start, start + random.below(6));
    }
    const Dataset dataset = rows.build();
    ChanceOptions options;
    options.maxSize = 1 + seed % 4;
    if (seed % 3 > 0) options.window = seed % 3 == 1 ? 2 : kInfinity;
    const MinedPatterns mined = minePatterns(dataset, options).result();
    const std::vector<PatternTotal> totals = InstanceCounter(mined.space, options.maxMemory).count(dataset).result();
    ASSERT_EQ(totals.size(), mined.meanSupport.size());
    for (std::size_t at = 0; at < totals.size(); ++at) {
      ASSERT_NEAR(totals[at].meanSupport, mined.meanSupport[at], 1e-12) << seed;
      ASSERT_EQ(totals[at].presentIn, mined.presentIn[at]) << seed;
    }
  }
}

TEST(Surprises, CountsTransitionsAndFindsNoneInARandomOrder) {
  Random random(4);
  Rows rows;
  rows.addSequence(random, 0, 4, 200);
  const Dataset dataset = rows.build();
  const Surprises found = findSurprises(dataset, {}).result();
  EXPECT_GT(found.adjustedP[found.order[0]], 0.05);
  int transitions = 0;
  for (int at = 1; at < dataset.intervalCount(); ++at)
    transitions += dataset.action[at - 1] == 0 && dataset.action[at] == 1;
  const std::vector<int> meets = {0, 1, static_cast<int>(Relation::meets)};
  EXPECT_EQ(found.count[found.mined.space.patterns.find({meets})], transitions);
}

}  // namespace
}  // namespace tempolearn::findings_test
