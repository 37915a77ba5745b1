// Draws small grey films whose truth is known.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "tempolearn/common/random.h"
#include "tempolearn/sensing/tracking/image.h"
#include "tempolearn/sensing/zone.h"

namespace tempolearn {

using tracking::Box;
using tracking::ByteImage;

inline constexpr int kFilmWidth = 130;
inline constexpr int kFilmHeight = 64;

/// Paving stones of random greys, moved left by `shift` pixels.
inline ByteImage paving(int shift = 0) {
  ByteImage image(kFilmWidth, kFilmHeight);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) image.at(x, y) = 110 + mixBits((x + shift) / 3 * 1000 + y / 3 + 1) % 70;
  }
  return image;
}

inline Box figureAt(double x, double y = 32) {
  return {x, y, 8, 22};
}

inline void darken(ByteImage& image, const Box& box, double light) {
  const tracking::PixelRange range = box.pixels(image.width, image.height);
  for (int y = range.top; y < range.bottom; ++y) {
    for (int x = range.left; x < range.right; ++x) image.at(x, y) = static_cast<std::uint8_t>(light * image.at(x, y));
  }
}

inline Zone strip(const char* name, double from, double to) {
  return {name, {{from, 0}, {to, 0}, {to, 1}, {from, 1}}};
}

}  // namespace tempolearn
