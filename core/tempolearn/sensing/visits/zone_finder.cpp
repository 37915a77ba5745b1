#include "tempolearn/sensing/visits/zone_finder.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "tempolearn/common/error.h"
#include "tempolearn/common/options.h"
#include "tempolearn/data/sorting.h"

namespace tempolearn {
namespace {

/// A zone's radius, as a share of the diagonal of the area that people cover.
constexpr double kRadiusShare = 0.07;
/// A zone must serve two people, and this share of all.
constexpr double kLeastPeopleShare = 0.04;
constexpr int kMostZonesOfAKind = 8;
/// Staying is taking this many times as long as people usually take through a disc.
constexpr double kStayFactor = 4;
/// A way out of a junction carries at least this share of the crossings of its outline.
constexpr double kLeastArmShare = 0.08;
/// The direction of a crossing is taken this many quarters of the radius outside the outline.
constexpr int kStepsOutside = 5;
/// Places are judged on at most this many paths, spread evenly over all.
constexpr int kMostPaths = 500;

constexpr double kDiagonal = std::numbers::sqrt2 / 2;
constexpr std::array<FramePoint, 8> kCompass = {{{1, 0},
                                                 {kDiagonal, kDiagonal},
                                                 {0, 1},
                                                 {-kDiagonal, kDiagonal},
                                                 {-1, 0},
                                                 {-kDiagonal, -kDiagonal},
                                                 {0, -1},
                                                 {kDiagonal, -kDiagonal}}};

/// The points, with none nearer than `spacing` to the one before and none much further, at an even pace between.
Path resampled(const Path& path, double spacing) {
  Path even = {path.front()};
  for (int at = 1; at < path.size(); ++at) {
    const PathPoint from = {path[at - 1].time, even.back().place};
    const PathPoint& to = path[at];
    const int steps = static_cast<int>(std::min(100.0, from.place.distanceTo(to.place) / spacing));
    for (int step = 1; step <= steps; ++step) {
      const double share = static_cast<double>(step) / steps;
      even.push_back({std::lerp(from.time, to.time, share),
                      {std::lerp(from.place.x, to.place.x, share), std::lerp(from.place.y, to.place.y, share)}});
    }
  }
  even.push_back(path.back());
  return even;
}

class ZoneFinder {
 public:
  explicit ZoneFinder(const std::vector<Path>& paths) {
    std::vector<double> xs, ys;
    for (const Path& path : paths) {
      for (const PathPoint& point : path) {
        xs.push_back(point.place.x);
        ys.push_back(point.place.y);
        firstTime_ = std::min(firstTime_, point.time);
        lastTime_ = std::max(lastTime_, point.time);
      }
    }
    if (xs.empty()) return;
    // A few wild positions must not stretch the scene.
    const auto ranked = [](std::vector<double>& values, std::size_t rank) {
      std::ranges::nth_element(values, values.begin() + static_cast<int>(rank));
      return values[rank];
    };
    const std::size_t wild = xs.size() / 500;
    low_ = {ranked(xs, wild), ranked(ys, wild)};
    high_ = {ranked(xs, xs.size() - 1 - wild), ranked(ys, ys.size() - 1 - wild)};
    // Positions in video are shares of the frame, and the frame is the scene.
    if (std::min(low_.x, low_.y) >= 0 && std::max(high_.x, high_.y) <= 1 && low_.distanceTo(high_) > 0.25) {
      low_ = {0, 0};
      high_ = {1, 1};
    }
    radius_ = kRadiusShare * low_.distanceTo(high_);
    if (radius_ == 0) return;
    for (std::size_t at = 0; at < paths.size(); at += 1 + paths.size() / kMostPaths) {
      if (!paths[at].empty()) paths_.push_back(resampled(paths[at], radius_ / 4));
    }
  }

  std::vector<Zone> find() {
    if (paths_.empty()) return {};
    addGates();
    std::vector<Place> places = gridPlaces();
    addBest(places, &Place::stayers, "stop");
    addBest(places, &Place::forking, "junction");
    return zones_;
  }

 private:
  struct Place {
    FramePoint centre;
    /// Each is a number of people.
    double endings = 0, stayers = 0, forking = 0;
  };

  void addGates() {
    // Whoever is in view in the first or the last moments did not come or go there. In a short table, that is everyone.
    const double brief = (lastTime_ - firstTime_) / 50;
    std::vector<FramePoint> ends, all;
    for (const Path& path : paths_) {
      for (const PathPoint& end : {path.front(), path.back()}) {
        all.push_back(end.place);
        if (end.time > firstTime_ + brief && end.time < lastTime_ - brief) ends.push_back(end.place);
      }
    }
    if (ends.size() < 2) ends = all;
    std::vector<Place> places;
    for (FramePoint centre : ends) {
      double count = 0;
      for (int round = 0; round < 3; ++round) {  // Mean shift.
        FramePoint sum;
        count = 0;
        for (const FramePoint& end : ends) {
          if (end.distanceTo(centre) > radius_) continue;
          sum = {sum.x + end.x, sum.y + end.y};
          ++count;
        }
        centre = {sum.x / count, sum.y / count};
      }
      // Among many paths, two ends are as likely one path that a tracker broke.
      if (count > 2 || paths_.size() < 10) places.push_back({.centre = centre, .endings = count});
    }
    addBest(places, &Place::endings, "gate");
  }

  std::vector<Place> gridPlaces() const {
    const double step = radius_ / 3;
    std::vector<Place> places;
    for (int row = 0; row * step <= high_.y - low_.y; ++row) {
      for (int column = 0; column * step <= high_.x - low_.x; ++column) {
        places.push_back({{low_.x + column * step, low_.y + row * step}});
      }
    }
    const double stay = kStayFactor * usualPassage();
    for (Place& place : places) {
      std::vector<FramePoint> crossings;
      for (const Path& path : paths_) place.stayers += follow(path, place.centre, stay, crossings);
      place.forking = forkingOf(crossings);
    }
    return places;
  }

  /// The median time that people take to walk a disc's diameter.
  double usualPassage() const {
    std::vector<double> times;
    for (const Path& path : paths_) {
      for (int at = 1; at + 1 < path.size(); ++at) {
        times.push_back((path[at].time - path[at - 1].time) / path[at].place.distanceTo(path[at - 1].place));
      }
    }
    if (times.empty()) return kInfinity;
    const auto middle = times.begin() + static_cast<int>(times.size() / 2);
    std::ranges::nth_element(times, middle);
    return *middle * 2 * radius_;
  }

  /// Adds the directions in which the path first and last crosses the disc's outline. Returns 0 unless the person stays
  /// in the disc, and then a little over 1, the more the nearer to its centre.
  double follow(const Path& path, FramePoint centre, double stay, std::vector<FramePoint>& crossings) const {
    double inside = 0, centrality = 0, nearest = kInfinity;
    const std::size_t earlier = crossings.size();
    double before = path[0].place.distanceTo(centre);
    for (int at = 1; at < path.size(); ++at) {
      const double distance = path[at].place.distanceTo(centre);
      if (before < radius_) {
        inside += path[at].time - path[at - 1].time;
        centrality += (path[at].time - path[at - 1].time) * (1 - before / radius_);
      }
      if ((before < radius_) != (distance < radius_)) {
        // Seen from some way outside, the lanes of one wide path lie in one direction.
        const int further = before < radius_ ? at + kStepsOutside : at - kStepsOutside;
        const FramePoint outside = path[std::clamp(further, 0, static_cast<int>(path.size()) - 1)].place;
        const double length = std::max(radius_, outside.distanceTo(centre));
        if (crossings.size() == earlier + 2) crossings.pop_back();
        crossings.push_back({(outside.x - centre.x) / length, (outside.y - centre.y) / length});
      }
      before = distance;
      nearest = std::min(nearest, distance);
    }
    // A path that only grazes the disc is not at whatever is in its middle.
    if (nearest > radius_ / 2) crossings.resize(earlier);
    return inside > stay ? 1 + 0.1 * centrality / inside : 0;
  }

  /// A plain path crosses a disc's outline in two directions. This counts the crossings in the third busiest, and
  /// slightly prefers a disc whose directions are sharp, which is one centred on the fork.
  static double forkingOf(std::vector<FramePoint> crossings) {
    const auto total = static_cast<double>(crossings.size());
    double served = 0, count = 0;
    for (int arm = 0; arm < 3; ++arm) {
      const auto isAlong = [](FramePoint direction, double cosine) {
        return [=](FramePoint crossing) { return crossing.x * direction.x + crossing.y * direction.y > cosine; };
      };
      FramePoint mean;
      count = 0;
      for (const FramePoint& direction : kCompass) {
        FramePoint sum;
        double along = 0;
        for (const FramePoint& crossing : crossings) {
          if (!isAlong(direction, 0.87)(crossing)) continue;
          sum = {sum.x + crossing.x, sum.y + crossing.y};
          ++along;
        }
        if (along <= count) continue;
        count = along;
        mean = {sum.x / sum.distanceTo({}), sum.y / sum.distanceTo({})};
      }
      served += count;
      std::erase_if(crossings, isAlong(mean, 0.6));
    }
    return count < std::max(1.0, kLeastArmShare * total) ? 0 : count + 0.1 * served / total;
  }

  void addBest(std::vector<Place> places, double Place::* people, std::string_view kind) {
    sortBy(places, [&](const Place& place) { return -(place.*people); });
    const double least =
        std::max(paths_.size() > 2 ? 2.0 : 1.0, kLeastPeopleShare * static_cast<double>(paths_.size()));
    int added = 0;
    for (const Place& place : places) {
      if (place.*people < least || added == kMostZonesOfAKind) break;
      const auto overlaps = [&](FramePoint centre) { return centre.distanceTo(place.centre) < 2.1 * radius_; };
      if (std::ranges::any_of(centres_, overlaps)) continue;
      add(place.centre, kind);
      ++added;
    }
  }

  void add(FramePoint centre, std::string_view kind) {
    const auto third = [&](double value, double low, double high) {
      const double sixth = std::max((high - low) / 6, radius_);
      const double offset = value - (low + high) / 2;
      if (offset < -sixth) return 0;
      return offset > sixth ? 2 : 1;
    };
    constexpr std::array<std::array<const char*, 3>, 3> kPlaces = {
        {{"top left", "top", "top right"}, {"left", "middle", "right"}, {"bottom left", "bottom", "bottom right"}}};
    const std::string name =
        joinText(kPlaces[third(centre.y, low_.y, high_.y)][third(centre.x, low_.x, high_.x)], " ", kind);
    const auto namesakes = std::ranges::count_if(zones_, [&](const Zone& zone) { return zone.name.starts_with(name); });
    Zone zone = {namesakes == 0 ? name : joinText(name, " ", namesakes + 1)};
    // Corners keep about three digits of the radius, so that a saved zone can be read and edited.
    double scale = 1;
    while (radius_ * scale < 100) scale *= 10;
    for (const FramePoint& direction : kCompass) {
      zone.polygon.push_back({std::round((centre.x + radius_ * direction.x) * scale) / scale,
                              std::round((centre.y + radius_ * direction.y) * scale) / scale});
    }
    zones_.push_back(std::move(zone));
    centres_.push_back(centre);
  }

  std::vector<Path> paths_;
  FramePoint low_, high_;
  double radius_ = 0;
  double firstTime_ = kInfinity;
  double lastTime_ = -kInfinity;
  std::vector<Zone> zones_;
  std::vector<FramePoint> centres_;
};

}  // namespace

std::vector<Zone> findZones(const std::vector<Path>& paths) {
  return ZoneFinder(paths).find();
}

}  // namespace tempolearn
