#include "tempolearn/simulation/walkers.h"

#include <gtest/gtest.h>

namespace tempolearn {
namespace {

TEST(Walkers, AreSeenByTheCamerasOfTheirRoutesInTurn) {
  const auto [sightings, scene] = simulateWalkers({.walkers = 30}, std::nullopt);
  std::string expected, seen;
  for (const SceneWalker& walker : scene.walkers) {
    for (const std::string& camera : scene.routes[walker.route].cameras) expected += camera;
  }
  for (const int action : sightings.action) seen += sightings.actions[action];
  EXPECT_EQ(seen.size(), 120);
  EXPECT_EQ(seen, expected);
}

TEST(Walkers, TrafficIsTheMeanNumberInTheScene) {
  const WalkerScene scene = simulateWalkers({.walkers = 2000, .traffic = 3}, std::nullopt).scene;
  double present = 0;
  for (const SceneWalker& walker : scene.walkers) present += walker.times.back() - walker.times.front();
  EXPECT_NEAR(present / scene.walkers.back().times.back(), 3, 0.2);
}

}  // namespace
}  // namespace tempolearn
