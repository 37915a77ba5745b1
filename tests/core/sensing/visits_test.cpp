#include "tempolearn/sensing/visits/visits.h"

#include <gtest/gtest.h>

#include <cmath>

#include "tempolearn/common/error.h"
#include "tests/core/sensing/film.h"

namespace tempolearn {
namespace {

/// Adds someone who takes 10 s from each corner to the next.
void addWalk(PositionTable& table, double start, const std::vector<FramePoint>& corners) {
  for (int step = 0; step <= 20 * (corners.size() - 1); ++step) {
    const FramePoint from = corners[step / 20];
    const FramePoint to = corners[(step + 19) / 20];
    table.person.push_back(static_cast<int>(table.people.size()));
    table.time.push_back(start + step / 2.0);
    table.x.push_back(std::lerp(from.x, to.x, step % 20 / 20.0));
    table.y.push_back(std::lerp(from.y, to.y, step % 20 / 20.0));
  }
  table.people.push_back(joinText("walker ", table.people.size()));
}

TEST(Zone, KnowsItsInsideAreaAndOutline) {
  const Zone corner = {"L", {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}};
  EXPECT_EQ(corner.area(), 3);
  EXPECT_TRUE(corner.contains({0.5, 1.5}));
  EXPECT_FALSE(corner.contains({1.5, 1.5}));
  EXPECT_DOUBLE_EQ(corner.distanceToOutline({1.5, 1.75}), 0.5);
  EXPECT_DOUBLE_EQ(corner.distanceToOutline({-3, -4}), 5);
}

TEST(Visits, SomeoneWhoWaversOnTheOutlineMakesOne) {
  PositionTable table;
  addWalk(table, 0, {{0, 0.5}, {0.42, 0.5}, {0.38, 0.5}, {0.42, 0.5}, {0, 0.5}, {0.5, 0.5}});
  const Dataset visits = findVisits(table, std::vector{strip("middle", 0.4, 0.6)}).visits;
  EXPECT_EQ(visits.start, (std::vector<double>{10, 48}));
  EXPECT_EQ(visits.end, (std::vector<double>{32.5, 50}));
}

TEST(Visits, FindsTheGatesTheStopAndTheJunctionOfAFork) {
  PositionTable table;
  const FramePoint stop = {20, 30};
  const FramePoint fork = {50, 30};
  for (int walker = 0; walker < 12; ++walker) {
    addWalk(table, 7 * walker, {{0, 30}, stop, stop, stop, stop, fork, {90, walker % 3 == 0 ? 0.0 : 60.0}});
  }
  const std::vector<Zone> zones = findVisits(table, std::nullopt).zones;
  std::vector<std::string> names;
  names.reserve(zones.size());
  for (const Zone& zone : zones) names.push_back(zone.name);
  ASSERT_EQ(names,
            (decltype(names){"left gate", "bottom right gate", "top right gate", "left stop", "middle junction"}));
  EXPECT_TRUE(zones[3].contains(stop));
  EXPECT_TRUE(zones[4].contains(fork));
}

TEST(Visits, APlainPathHasOnlyGates) {
  PositionTable table;
  for (int walker = 0; walker < 12; ++walker) addWalk(table, 7 * walker, {{0, 0}, {50, walker / 4.0}, {50, 50}});
  EXPECT_EQ(findVisits(table, std::nullopt).zones.size(), 2);
  EXPECT_TRUE(findVisits({}, std::nullopt).zones.empty());
}

}  // namespace
}  // namespace tempolearn
