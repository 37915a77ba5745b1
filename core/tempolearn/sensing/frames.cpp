#include "tempolearn/sensing/frames.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace tempolearn {
namespace {

/// In 256ths.
constexpr int kRedWeight = 77, kGreenWeight = 150, kBlueWeight = 29;

#ifdef __SSE2__
__m128i loadSixteen(const std::uint8_t* bytes) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
}

/// Four RGBA pixels to four 32-bit lanes.
__m128i greyOfFour(const std::uint8_t* pixels) {
  const __m128i rgba = loadSixteen(pixels);
  const __m128i redBlue = _mm_and_si128(rgba, _mm_set1_epi16(0xff));
  const __m128i greenAlpha = _mm_srli_epi16(rgba, 8);
  const __m128i sum = _mm_add_epi32(_mm_madd_epi16(redBlue, _mm_set1_epi32(kRedWeight | kBlueWeight << 16)),
                                    _mm_madd_epi16(greenAlpha, _mm_set1_epi32(kGreenWeight)));
  return _mm_srli_epi32(sum, 8);
}
#endif

}  // namespace

void toGrey(std::span<const std::uint8_t> pixels, std::span<std::uint8_t> grey) {
  const std::size_t channels = pixels.size() / grey.size();
  if (channels == 1) {
    std::ranges::copy(pixels, grey.begin());
    return;
  }
  std::size_t at = 0;
#ifdef __SSE2__
  for (; channels == 4 && at + 16 <= grey.size(); at += 16) {
    const std::uint8_t* from = &pixels[4 * at];
    const __m128i low = _mm_packs_epi32(greyOfFour(from), greyOfFour(from + 16));
    const __m128i high = _mm_packs_epi32(greyOfFour(from + 32), greyOfFour(from + 48));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(&grey[at]), _mm_packus_epi16(low, high));
  }
#endif
  for (; at < grey.size(); ++at) {
    const std::uint8_t* pixel = &pixels[channels * at];
    grey[at] = (kRedWeight * pixel[0] + kGreenWeight * pixel[1] + kBlueWeight * pixel[2]) >> 8;
  }
}

void shrink(std::span<const std::uint8_t> grey, int width, int factor, std::span<std::uint8_t> small) {
  const int smallWidth = width / factor;
  const float share = 1.0F / static_cast<float>(factor * factor);
  std::vector<std::uint16_t> columnSums(width);
  std::uint16_t* sums = columnSums.data();
  const std::uint8_t* from = grey.data();
  for (std::uint8_t* into = small.data(); into < small.data() + small.size(); into += smallWidth) {
    std::fill_n(sums, width, 0);
    for (int row = 0; row < factor; ++row, from += width) {
      for (int x = 0; x < width; ++x) sums[x] += from[x];
    }
    if (factor == 2) {  // The commonest case, in a form that compilers vectorise.
      for (int x = 0; x < smallWidth; ++x) into[x] = (sums[2 * x] + sums[2 * x + 1]) >> 2;
      continue;
    }
    for (int x = 0; x < smallWidth; ++x) {
      int sum = 0;
      for (int column = 0; column < factor; ++column) sum += sums[factor * x + column];
      into[x] = static_cast<std::uint8_t>((static_cast<float>(sum) + 0.5F) * share);
    }
  }
}

void markDifferences(const std::uint8_t* first, const std::uint8_t* second, int threshold, PixelMask& mask) {
  const int width = mask.width();
  for (int y = 0; y < mask.height(); ++y, first += width, second += width) {
    const std::span<std::uint64_t> words = mask.row(y);
    std::ranges::fill(words, 0);
    int x = 0;
#ifdef __SSE2__
    const __m128i allowed = _mm_set1_epi8(static_cast<char>(threshold));
    for (; x + 16 <= width; x += 16) {
      const __m128i a = loadSixteen(first + x);
      const __m128i b = loadSixteen(second + x);
      const __m128i excess = _mm_subs_epu8(_mm_or_si128(_mm_subs_epu8(a, b), _mm_subs_epu8(b, a)), allowed);
      const std::uint64_t moved = _mm_movemask_epi8(_mm_cmpeq_epi8(excess, _mm_setzero_si128())) ^ 0xffff;
      words[x >> 6] |= moved << (x & 63);
    }
#endif
    for (; x < width; ++x) {
      const std::uint64_t moved = std::abs(first[x] - second[x]) > threshold;
      words[x >> 6] |= moved << (x & 63);
    }
  }
}

}  // namespace tempolearn
