// Sets of prediction points, one bit each. Bits past the last point are always clear.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace tempolearn::rules {

using Word = std::uint64_t;
using Bits = std::vector<Word>;
using BitSpan = std::span<const Word>;

inline constexpr int kWordBits = 64;

constexpr int wordsFor(int points) {
  return (points + 63) / 64;
}

template <class Predicate>
Bits bitsWhere(int points, const Predicate& holds) {
  Bits bits(wordsFor(points));
  for (int point = 0; point < points; ++point) bits[point >> 6] |= static_cast<Word>(holds(point)) << (point & 63);
  return bits;
}

inline Bits allPoints(int points) {
  return bitsWhere(points, [](int) { return true; });
}

inline int countOf(BitSpan bits) {
  int count = 0;
  for (const Word word : bits) count += std::popcount(word);
  return count;
}

inline bool has(BitSpan bits, int point) {
  return ((bits[point >> 6] >> (point & 63)) & 1) != 0;
}

inline void keepOnly(Bits& bits, BitSpan other) {
  for (std::size_t word = 0; word < bits.size(); ++word) bits[word] &= other[word];
}

inline void takeOut(Bits& bits, BitSpan other) {
  for (std::size_t word = 0; word < bits.size(); ++word) bits[word] &= ~other[word];
}

template <class Visit>
void forEachPoint(BitSpan bits, const Visit& visit) {
  for (int word = 0; word < bits.size(); ++word) {
    for (Word left = bits[word]; left != 0; left &= left - 1) visit(word * 64 + std::countr_zero(left));
  }
}

}  // namespace tempolearn::rules
