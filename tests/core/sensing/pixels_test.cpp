#include <gtest/gtest.h>

#include <cstdlib>

#include "tempolearn/common/random.h"
#include "tempolearn/sensing/frames.h"

namespace tempolearn {
namespace {

using Pixels = std::vector<std::uint8_t>;

Pixels randomPixels(int count, Random& random) {
  Pixels pixels(count);
  for (std::uint8_t& pixel : pixels) pixel = random.below(256);
  return pixels;
}

/// Spreads `value` to all pixels within the radius: 255 dilates and 0 erodes.
Pixels spread(const Pixels& image, int width, int radius, int value) {
  Pixels result = image;
  const int height = static_cast<int>(image.size()) / width;
  for (int at = 0; at < image.size(); ++at) {
    for (int y = std::max(0, at / width - radius); y <= std::min(height - 1, at / width + radius); ++y) {
      for (int x = std::max(0, at % width - radius); x <= std::min(width - 1, at % width + radius); ++x) {
        if (image[y * width + x] == value) result[at] = value;
      }
    }
  }
  return result;
}

TEST(Pixels, GreyIsTheSameWithAndWithoutAlpha) {
  Random random(1);
  const Pixels rgba = randomPixels(4 * 101, random);
  Pixels rgb = rgba;
  std::erase_if(rgb, [at = 0](std::uint8_t) mutable { return at++ % 4 == 3; });
  Pixels fromRgba(101), fromRgb(101);
  toGrey(rgba, fromRgba);
  toGrey(rgb, fromRgb);
  EXPECT_EQ(fromRgba, fromRgb);
  for (int at = 0; at < 101; ++at) {
    EXPECT_NEAR(fromRgb[at], 0.299 * rgb[3 * at] + 0.587 * rgb[3 * at + 1] + 0.114 * rgb[3 * at + 2], 1.5);
  }
}

TEST(Pixels, DifferencesAndCleanUpMatchBruteForce) {
  Random random(2);
  for (const int width : {1, 15, 16, 63, 64, 65, 128, 147}) {
    for (int radius = 0; radius <= 2; ++radius) {
      const int height = random.between(1, 14);
      const int threshold = radius == 0 ? 140 : 24 / (radius * radius);
      const Pixels first = randomPixels(width * height, random);
      const Pixels second = randomPixels(width * height, random);
      Pixels expected(first.size());
      for (int at = 0; at < first.size(); ++at) expected[at] = std::abs(first[at] - second[at]) > threshold ? 255 : 0;

      PixelMask mask(width, height);
      markDifferences(first.data(), second.data(), threshold, mask);
      EXPECT_EQ(mask.bytes(), expected) << width;
      for (const int value : {0, 255, 255, 0}) expected = spread(expected, width, radius, value);
      mask.cleanUp(radius);
      EXPECT_EQ(mask.bytes(), expected) << width << " " << radius;
    }
  }
}

TEST(Pixels, ShrinkingAveragesWholeSquares) {
  Random random(4);
  const int width = 71;
  const Pixels grey = randomPixels(width * 23, random);
  for (int factor = 1; factor <= 7; ++factor) {
    const int smallWidth = width / factor;
    Pixels small(smallWidth * (23 / factor));
    shrink(grey, width, factor, small);
    for (int at = 0; at < small.size(); ++at) {
      int sum = 0;
      for (int part = 0; part < factor * factor; ++part) {
        sum += grey[(at / smallWidth * factor + part / factor) * width + at % smallWidth * factor + part % factor];
      }
      ASSERT_EQ(small[at], sum / (factor * factor)) << factor;
    }
  }
}

}  // namespace
}  // namespace tempolearn
