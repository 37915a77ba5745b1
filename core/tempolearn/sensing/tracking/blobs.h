// Connected components of a mask, found on runs of pixels with union-find.
#pragma once

#include <vector>

#include "tempolearn/sensing/pixel_mask.h"
#include "tempolearn/sensing/tracking/box.h"

namespace tempolearn::tracking {

/// The pixels of row y from `from` up to but not including `to`.
struct PixelRun {
  int y;
  int from;
  int to;
};

struct Blob {
  std::vector<PixelRun> runs;
  int area = 0;
  Box bounds;

  void add(const PixelRun& run);
  void add(const Blob& other);
  /// How many of its pixels are in the box.
  double areaIn(const Box& box) const;
  /// The bounds without thin parts at the sides, such as a swinging leg or a shadow on the ground.
  Box body() const;
};

/// Pixels that touch, also at a corner, are one blob. In the order of their first pixels.
std::vector<Blob> findBlobs(const PixelMask& mask);

}  // namespace tempolearn::tracking
