#include "tempolearn/simulation/walkers.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/random.h"
#include "tempolearn/simulation/table_builder.h"

namespace tempolearn {
namespace {

constexpr double kSlowestWalk = 1.1;
constexpr double kFastestWalk = 1.6;
constexpr int kMostCameras = 20;

/// The stretch of a route that a camera sees, in metres from the route's start.
struct CameraView {
  int camera;
  double from;
  double to;
};

struct MeasuredRoute {
  /// How far along the route each of its points is.
  std::vector<double> distances = {0};
  std::vector<CameraView> views;
};

WalkerScene emptyScene(const WalkerOptions& options) {
  WalkerScene scene{40, 24};
  scene.paths = {{{0, 13}, {9, 12}, {19, 12}}, {{19, 12}, {28, 6}, {40, 3}}, {{19, 12}, {28, 18}, {40, 21}}};
  scene.cameras = {{"A", 4, 12.5, 2},   {"B", 14, 12, 2},   {"C", 26, 7.3, 2},
                   {"D", 35.5, 4.1, 2}, {"E", 26, 16.7, 2}, {"F", 35.5, 19.9, 2}};
  for (const bool isOncoming : {false, true}) {
    for (const int branch : {1, 2}) {
      SceneRoute& route = scene.routes.emplace_back();
      route.points = scene.paths[0];
      for (int at = 1; at < scene.paths[branch].size(); ++at) route.points.push_back(scene.paths[branch][at]);
      if (isOncoming) std::ranges::reverse(route.points);
      route.probability = (isOncoming ? options.oncoming : 1 - options.oncoming) *
                          (branch == 1 ? options.turnLeft : 1 - options.turnLeft);
    }
  }
  return scene;
}

void checkCameras(const std::vector<SceneCamera>& cameras) {
  if (cameras.size() > kMostCameras) {
    fail(ErrorCode::invalidOption, "Option cameras has ", cameras.size(), "; give at most ", kMostCameras, ".");
  }
  for (const SceneCamera& camera : cameras) {
    if (camera.name.empty() || !std::isfinite(camera.x + camera.y + camera.radius) || camera.radius <= 0) {
      fail(ErrorCode::invalidOption, "Camera \"", camera.name,
           "\" needs a name, a finite x and y, and a radius above 0.");
    }
  }
}

/// Adds a view, keeping them in order. One that carries on round a bend lengthens the view before the bend.
void addView(std::vector<CameraView>& views, CameraView view) {
  for (CameraView& earlier : views) {
    if (earlier.camera != view.camera || earlier.to < view.from) continue;
    earlier.to = view.to;
    return;
  }
  views.insert(std::ranges::upper_bound(views, view.from, {}, &CameraView::from), view);
}

MeasuredRoute measure(const std::vector<ScenePoint>& points, const std::vector<SceneCamera>& cameras) {
  MeasuredRoute route;
  for (int leg = 0; leg + 1 < points.size(); ++leg) {
    const ScenePoint from = points[leg];
    const double dx = points[leg + 1].x - from.x;
    const double dy = points[leg + 1].y - from.y;
    const double length = std::sqrt(dx * dx + dy * dy);
    const double before = route.distances.back();
    route.distances.push_back(before + length);
    for (int index = 0; index < cameras.size(); ++index) {
      const SceneCamera& camera = cameras[index];
      const double along = ((camera.x - from.x) * dx + (camera.y - from.y) * dy) / length;
      const double aside = ((camera.x - from.x) * dy - (camera.y - from.y) * dx) / length;
      const double halfChord = std::sqrt(std::max(0.0, camera.radius * camera.radius - aside * aside));
      const double enters = std::max(0.0, along - halfChord);
      const double leaves = std::min(length, along + halfChord);
      if (enters < leaves) addView(route.views, {index, before + enters, before + leaves});
    }
  }
  return route;
}

/// The likeliest camera after the first `seen` of a route. Where a route ends, the next walker's first follows.
const std::string& likeliestCamera(const WalkerScene& scene, const SceneRoute& route, int seen) {
  const auto chanceOf = [&](const SceneCamera& camera) {
    double opening = 0, anyOpening = 0, continuing = 0, ending = 0;
    for (const SceneRoute& other : scene.routes) {
      const std::vector<std::string>& names = other.cameras;
      if (names.empty()) continue;
      anyOpening += other.probability;
      if (names[0] == camera.name) opening += other.probability;
      if (names.size() < seen || !std::equal(names.begin(), names.begin() + seen, route.cameras.begin())) continue;
      if (names.size() == seen) {
        ending += other.probability;
      } else if (names[seen] == camera.name) {
        continuing += other.probability;
      }
    }
    return continuing + ending * opening / anyOpening;
  };
  return std::ranges::max_element(scene.cameras, {}, chanceOf)->name;
}

std::optional<double> bestHitRateOf(const WalkerScene& scene) {
  std::vector<std::vector<std::string>> guesses;
  for (const SceneRoute& route : scene.routes) {
    std::vector<std::string>& next = guesses.emplace_back();
    if (route.cameras.empty()) continue;
    for (int seen = 0; seen <= route.cameras.size(); ++seen) next.push_back(likeliestCamera(scene, route, seen));
  }
  double hits = 0, points = 0;
  const std::string* guess = nullptr;
  for (const SceneWalker& walker : scene.walkers) {
    const std::vector<std::string>& names = scene.routes[walker.route].cameras;
    for (int seen = 0; seen < names.size(); ++seen, ++points) {
      hits += names[seen] == (guess != nullptr ? *guess : guesses[walker.route][0]);
      guess = &guesses[walker.route][seen + 1];
    }
  }
  return points > 0 ? std::optional(hits / points) : std::nullopt;
}

/// The camera that reports a sighting, or -1 if it is missed.
int reportingCamera(int camera, int cameraCount, double noise, Random& faults) {
  if (!faults.chance(noise)) return camera;
  if (cameraCount == 1 || faults.chance(0.5)) return -1;
  return (camera + faults.between(1, cameraCount - 1)) % cameraCount;
}

}  // namespace

WalkerSimulation simulateWalkers(const WalkerOptions& options, const std::optional<std::vector<SceneCamera>>& cameras) {
  validate(options);
  WalkerScene scene = emptyScene(options);
  if (cameras) scene.cameras = *cameras;
  checkCameras(scene.cameras);
  std::vector<MeasuredRoute> measured;
  std::vector<double> probabilities;
  for (SceneRoute& route : scene.routes) {
    measured.push_back(measure(route.points, scene.cameras));
    probabilities.push_back(route.probability);
    for (const CameraView& view : measured.back().views) route.cameras.push_back(scene.cameras[view.camera].name);
  }

  Random random(options.seed);
  Random faults(options.seed, 1);
  TableBuilder table(100);
  const double usualCrossing = measured[0].distances.back() * 2 / (kSlowestWalk + kFastestWalk);
  double start = 0;
  for (int count = 0; count < options.walkers; ++count) {
    SceneWalker& walker = scene.walkers.emplace_back();
    walker.route = random.weighted(probabilities);
    const double speed = random.uniform(kSlowestWalk, kFastestWalk);
    for (const double distance : measured[walker.route].distances) walker.times.push_back(start + distance / speed);
    for (const CameraView& view : measured[walker.route].views) {
      const int camera = reportingCamera(view.camera, static_cast<int>(scene.cameras.size()), options.noise, faults);
      if (camera >= 0) table.add(scene.cameras[camera].name, start + view.from / speed, start + view.to / speed);
    }
    // Poisson arrivals: by Little's law their rate is the traffic divided by the time that a crossing takes.
    const double wait = -std::log(1 - random.uniform());
    start = options.traffic > 0 ? start + wait * usualCrossing / options.traffic : walker.times.back() + 1 + 3 * wait;
  }
  if (options.traffic == 0 && options.noise == 0) scene.bestHitRate = bestHitRateOf(scene);
  return {buildDataset(table.finish()), std::move(scene)};
}

}  // namespace tempolearn
