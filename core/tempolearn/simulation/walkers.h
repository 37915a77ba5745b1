// People on a path that forks, watched by cameras: the CCTV scene of Bennett and Magee (2008, section 5.1).
// Lengths are metres, with y running down as on a screen, and times are seconds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/data/dataset.h"

namespace tempolearn {

struct WalkerOptions {
  int seed = 1;
  int walkers = 100;
  double traffic = 0;
  double turnLeft = 0.7;
  double oncoming = 0.3;
  double noise = 0;

  OptionTable table() {
    return {seedOption(seed),
            {"walkers", &walkers, "How many people cross the scene.", Range::between(1, 5e5)},
            {"traffic", &traffic, "Mean number of people in the scene at once; 0 sends them one at a time.",
             Range::between(0, 100)},
            {"turnLeft", &turnLeft, "Probability of the left branch at the junction, and of arriving by it.",
             Range::between(0, 1)},
            {"oncoming", &oncoming, "Share of people who walk from a branch to the main path.", Range::between(0, 1)},
            {"noise", &noise, "Share of sightings that are missed or given to a wrong camera.", Range::between(0, 1)}};
  }
};

struct ScenePoint {
  double x = 0;
  double y = 0;
  TEMPOLEARN_FIELDS(x, y)
};

/// Sees whoever is within its radius.
struct SceneCamera {
  std::string name;
  double x = 0;
  double y = 0;
  double radius = 0;
  TEMPOLEARN_FIELDS(name, x, y, radius)
};

struct SceneRoute {
  std::vector<ScenePoint> points;
  double probability = 0;
  /// The names of the cameras that it passes, in order.
  std::vector<std::string> cameras;
  TEMPOLEARN_FIELDS(points, probability, cameras)
};

struct SceneWalker {
  int route = 0;
  /// When the walker reaches each point of the route. Between them the pace is even.
  std::vector<double> times;
  TEMPOLEARN_FIELDS(route, times)
};

struct WalkerScene {
  double width = 0;
  double height = 0;
  /// The main path, the left branch and the right branch.
  std::vector<std::vector<ScenePoint>> paths;
  std::vector<SceneCamera> cameras;
  std::vector<SceneRoute> routes;
  std::vector<SceneWalker> walkers;
  /// The hit rate, on these walkers, of always naming the likeliest next camera given the routes and the walker's
  /// cameras so far. Only for lone walkers without noise.
  std::optional<double> bestHitRate;
  TEMPOLEARN_FIELDS(width, height, paths, cameras, routes, walkers, bestHitRate)
};

struct WalkerSimulation {
  /// An interval for each time that a camera sees a walker, named after the camera.
  Dataset sightings;
  WalkerScene scene;
  TEMPOLEARN_FIELDS(sightings, scene)
};

/// A seed sends the same walkers wherever the cameras stand, and whatever the noise.
WalkerSimulation simulateWalkers(const WalkerOptions& options, const std::optional<std::vector<SceneCamera>>& cameras);

}  // namespace tempolearn
