#pragma once

#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

namespace tempolearn {

/// SplitMix64's finaliser (Steele, Lea and Flood, 2014): every input bit reaches every output bit.
constexpr std::uint64_t mixBits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31);
}

/// SplitMix64 with distributions of our own, because those of the standard library differ between platforms.
/// C++ leaves the order of a call's arguments open, so draw at most once in each statement.
class Random {
 public:
  /// Streams of one seed are independent, which lets units of work run in any order.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mixBits(mixBits(seed + kStep) + stream)) {}

  std::uint64_t bits() { return mixBits(state_ += kStep); }
  /// From 0 to count - 1.
  int below(int count) { return static_cast<int>(((bits() >> 32) * static_cast<std::uint64_t>(count)) >> 32); }
  /// From low to high, both included.
  int between(int low, int high) { return low + below(high - low + 1); }
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  bool chance(double probability) { return uniform() < probability; }
  double normal();
  /// An index, in proportion to its weight.
  int weighted(std::span<const double> weights);

  template <class Items>
  const auto& pick(const Items& items) {
    return items[below(static_cast<int>(std::size(items)))];
  }

  template <class Items>
  void shuffle(Items& items) {
    for (int count = static_cast<int>(std::size(items)); count > 1; --count) {
      std::swap(items[count - 1], items[below(count)]);
    }
  }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15ULL;
  std::uint64_t state_;
};

}  // namespace tempolearn
