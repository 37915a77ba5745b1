#include "tempolearn/sensing/pixel_mask.h"

namespace tempolearn {

PixelMask::PixelMask(int width, int height)
    : width_(width),
      height_(height),
      stride_((width + 63) / 64),
      tail_(~0ULL >> (stride_ * 64 - width)),
      words_(stride_ * height) {}

void PixelMask::flipFrom(int x, int y) {
  const std::span<std::uint64_t> words = row(y);
  for (int at = x / 64; at < stride_; ++at) words[at] ^= at == x / 64 ? ~0ULL << (x % 64) : ~0ULL;
  words.back() &= tail_;
}

void PixelMask::cleanUp(int radius) {
  erode(radius);
  dilate(2 * radius);
  erode(radius);
}

void PixelMask::dilate(int radius) {
  const int stride = stride_;
  // An empty row above and below spares the second pass its special cases.
  widened_.resize(words_.size() + 2 * stride);
  for (int pass = 0; pass < radius; ++pass) {
    for (int y = 0; y < height_; ++y) {
      const std::uint64_t* from = row(y).data();
      std::uint64_t* into = &widened_[(y + 1) * stride];
      for (int at = 0; at < stride; ++at) {
        const std::uint64_t carried = (at > 0 ? from[at - 1] >> 63 : 0) | (at + 1 < stride ? from[at + 1] << 63 : 0);
        into[at] = from[at] | from[at] << 1 | from[at] >> 1 | carried;
      }
      into[stride - 1] &= tail_;
    }
    const std::uint64_t* above = widened_.data();
    for (std::uint64_t& word : words_) {
      word = above[0] | above[stride] | above[2 * stride];
      ++above;
    }
  }
}

void PixelMask::erode(int radius) {
  for (int y = 0; y < height_; ++y) flipFrom(0, y);
  dilate(radius);
  for (int y = 0; y < height_; ++y) flipFrom(0, y);
}

std::vector<std::uint8_t> PixelMask::bytes() const {
  std::vector<std::uint8_t> bytes(width_ * height_);
  for (int y = 0; y < height_; ++y) {
    for (int at = 0; at < stride_; ++at) {
      std::uint8_t* pixel = &bytes[y * width_ + at * 64];
      for (std::uint64_t word = words_[y * stride_ + at]; word != 0; word >>= 1) *pixel++ = (word & 1) * 255;
    }
  }
  return bytes;
}

}  // namespace tempolearn
