#include "tempolearn/sensing/pixel_mask.h"

#include <algorithm>
#include <bit>

namespace tempolearn {

PixelMask::PixelMask(int width, int height)
    : width_(width),
      height_(height),
      stride_((width + 63) / 64),
      tail_(~0ULL >> (stride_ * 64 - width)),
      words_(stride_ * height) {}

int PixelMask::find(bool value, int x, int y) const {
  for (int at = x / 64; at < stride_; ++at) {
    std::uint64_t word = value ? words_[y * stride_ + at] : ~words_[y * stride_ + at];
    if (at == x / 64) word &= ~0ULL << (x % 64);
    if (word != 0) return std::min(width_, at * 64 + std::countr_zero(word));
  }
  return width_;
}

void PixelMask::set(int from, int to, int y, bool value) {
  for (int at = from / 64; at * 64 < to; ++at) {
    const std::uint64_t bits = ~0ULL << std::max(0, from - at * 64) & ~0ULL >> std::max(0, (at + 1) * 64 - to);
    row(y)[at] = value ? row(y)[at] | bits : row(y)[at] & ~bits;
  }
}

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

void PixelMask::cleanUpGently() {
  // An opening by a square of side 2: find the squares that are wholly set, and keep their pixels.
  std::vector<std::uint64_t> kept(words_.size());
  for (int at = 0; at + stride_ < words_.size(); ++at) {
    const bool isLast = (at + 1) % stride_ == 0;
    const std::uint64_t both = words_[at] & words_[at + stride_];
    const std::uint64_t next = isLast ? 0 : words_[at + 1] & words_[at + 1 + stride_];
    const std::uint64_t corners = both & (both >> 1 | next << 63);
    for (const int word : {at, at + stride_}) {
      kept[word] |= corners | corners << 1;
      if (!isLast) kept[word + 1] |= corners >> 63;
    }
  }
  words_ = std::move(kept);
  dilate(1);
  erode(1);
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
