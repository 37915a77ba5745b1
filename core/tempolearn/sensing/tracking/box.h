#pragma once

#include <algorithm>
#include <cmath>

namespace tempolearn::tracking {

/// Whole pixels, from `left` and `top` up to but not including `right` and `bottom`.
struct PixelRange {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

/// An upright rectangle, by its centre, in pixels.
struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  static Box between(double left, double top, double right, double bottom) {
    return {(left + right) / 2, (top + bottom) / 2, right - left, bottom - top};
  }

  double left() const { return x - width / 2; }
  double right() const { return x + width / 2; }
  double top() const { return y - height / 2; }
  double bottom() const { return y + height / 2; }
  double area() const { return width * height; }
  /// The longer side: the unit of distance for whoever is in the box.
  double size() const { return std::max(width, height); }

  Box scaled(double across, double down) const { return {x, y, width * across, height * down}; }
  double distanceTo(const Box& other) const {
    return std::sqrt((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y));
  }

  Box joinedWith(const Box& other) const {
    return between(std::min(left(), other.left()), std::min(top(), other.top()), std::max(right(), other.right()),
                   std::max(bottom(), other.bottom()));
  }

  /// Without area if the two do not meet.
  Box clippedTo(const Box& other) const {
    const double from = std::max(left(), other.left());
    const double above = std::max(top(), other.top());
    return between(from, above, std::max(from, std::min(right(), other.right())),
                   std::max(above, std::min(bottom(), other.bottom())));
  }

  /// The share of this box that lies in the other.
  double shareIn(const Box& other) const { return clippedTo(other).area() / area(); }

  /// The pixels of an image whose centres are in the box.
  PixelRange pixels(int imageWidth, int imageHeight) const {
    const auto nearest = [](double edge, double most) { return static_cast<int>(std::clamp(edge + 0.5, 0.0, most)); };
    return {nearest(left(), imageWidth), nearest(top(), imageHeight), nearest(right(), imageWidth),
            nearest(bottom(), imageHeight)};
  }
};

}  // namespace tempolearn::tracking
