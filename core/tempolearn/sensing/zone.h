// Named polygons: the motion sensor's detectors, and the places that tracked people visit.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tempolearn/common/reflection.h"

namespace tempolearn {

/// In video, shares of the frame's width and height, from its top left corner.
struct FramePoint {
  double x = 0;
  double y = 0;
  TEMPOLEARN_FIELDS(x, y)

  double distanceTo(FramePoint other) const;
};

struct Zone {
  std::string name;
  std::vector<FramePoint> polygon;
  TEMPOLEARN_FIELDS(name, polygon)

  double area() const;
  /// By the even-odd rule.
  bool contains(FramePoint point) const;
  double distanceToOutline(FramePoint point) const;
};

/// Throws unless each has a name of its own. `noun` is what the message calls one, with a capital.
void checkNames(const std::vector<Zone>& zones, std::string_view noun);
/// Throws unless every corner is within the frame, or at most `slack` outside it.
void checkWithinFrame(const std::vector<Zone>& zones, std::string_view noun, double slack);

}  // namespace tempolearn
