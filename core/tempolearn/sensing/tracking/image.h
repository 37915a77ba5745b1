#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "tempolearn/sensing/tracking/box.h"

namespace tempolearn::tracking {

template <class Pixel>
struct Image {
  Image(int width, int height) : width(width), height(height), pixels(width * height) {}

  Pixel& at(int x, int y) { return pixels[y * width + x]; }
  const Pixel& at(int x, int y) const { return pixels[y * width + x]; }
  Box bounds() const { return Box::between(0, 0, width, height); }

  void fill(const Box& box, Pixel value) {
    const PixelRange range = box.pixels(width, height);
    for (int y = range.top; y < range.bottom; ++y) {
      std::fill_n(pixels.begin() + y * width + range.left, range.right - range.left, value);
    }
  }

  int width;
  int height;
  /// Row by row.
  std::vector<Pixel> pixels;
};

using ByteImage = Image<std::uint8_t>;

/// An image of where people are expected is 0 for nobody, this for someone who walks, and 1 for anyone else.
inline constexpr std::uint8_t kWalkerPixel = 2;

}  // namespace tempolearn::tracking
