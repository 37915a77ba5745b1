#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tempolearn {

/// An image with one bit for each pixel, so that morphology and counting take 64 pixels at a time.
class PixelMask {
 public:
  PixelMask(int width, int height);

  int width() const { return width_; }
  int height() const { return height_; }
  /// Pixel x is bit x % 64 of word x / 64. Bits past the width stay 0.
  std::span<std::uint64_t> row(int y) { return {words_.data() + y * stride_, static_cast<std::size_t>(stride_)}; }
  const std::vector<std::uint64_t>& words() const { return words_; }
  /// The first column from x on where row y has this value, or the width.
  int find(bool value, int x, int y) const;

  /// Sets or clears the pixels of row y from `from` up to but not including `to`.
  void set(int from, int to, int y, bool value);
  /// Flips the pixels of row y from x to the right edge.
  void flipFrom(int x, int y);
  /// An opening, which removes specks, then a closing, which fills holes; both by a square of side 2 radius + 1.
  void cleanUp(int radius);
  /// Clears all that is thinner than two pixels, which spares the limbs of small figures, and closes cracks of two.
  void cleanUpGently();
  /// Row by row: 255 where a pixel is set, else 0.
  std::vector<std::uint8_t> bytes() const;

 private:
  void dilate(int radius);
  void erode(int radius);

  int width_;
  int height_;
  int stride_;
  /// The bits of a row's last word that are pixels.
  std::uint64_t tail_;
  std::vector<std::uint64_t> words_;
  std::vector<std::uint64_t> widened_;
};

}  // namespace tempolearn
