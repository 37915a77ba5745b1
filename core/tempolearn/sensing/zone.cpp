#include "tempolearn/sensing/zone.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/options.h"

namespace tempolearn {
namespace {

template <class Visit>
void forEachEdge(const std::vector<FramePoint>& polygon, const Visit& visit) {
  for (std::size_t at = 0; at < polygon.size(); ++at) visit(polygon[at], polygon[(at + 1) % polygon.size()]);
}

}  // namespace

double FramePoint::distanceTo(FramePoint other) const {
  return std::sqrt((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y));
}

double Zone::area() const {
  double twice = 0;
  forEachEdge(polygon, [&](FramePoint from, FramePoint to) { twice += (from.x - to.x) * (from.y + to.y); });
  return std::abs(twice) / 2;
}

bool Zone::contains(FramePoint point) const {
  bool isInside = false;
  forEachEdge(polygon, [&](FramePoint from, FramePoint to) {
    if ((from.y <= point.y) == (to.y <= point.y)) return;
    if (from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y) <= point.x) isInside = !isInside;
  });
  return isInside;
}

double Zone::distanceToOutline(FramePoint point) const {
  double least = kInfinity;
  forEachEdge(polygon, [&](FramePoint from, FramePoint to) {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    if (dx == 0 && dy == 0) return;
    const double along =
        std::clamp(((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy), 0.0, 1.0);
    least = std::min(least, point.distanceTo({from.x + along * dx, from.y + along * dy}));
  });
  return least;
}

void checkNames(const std::vector<Zone>& zones, std::string_view noun) {
  for (int at = 0; at < zones.size(); ++at) {
    const std::string& name = zones[at].name;
    if (!name.empty() && std::ranges::find(zones, name, &Zone::name) == zones.begin() + at) continue;
    fail(ErrorCode::invalidOption, noun, " ", at + 1, " is named \"", name, "\". Give each a name of its own.");
  }
}

void checkWithinFrame(const std::vector<Zone>& zones, std::string_view noun, double slack) {
  const Range share = Range::between(-slack, 1 + slack);
  for (const Zone& zone : zones) {
    for (const FramePoint& point : zone.polygon) {
      if (share.contains(point.x) && share.contains(point.y)) continue;
      fail(ErrorCode::invalidOption, noun, " \"", zone.name, "\" has a corner at ", point.x, ", ", point.y,
           ". Give x and y as shares of the frame's width and height, from 0 to 1.");
    }
  }
}

}  // namespace tempolearn
