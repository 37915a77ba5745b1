#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

namespace tempolearn::rules {

/// Four floats that one SIMD instruction handles. Each lane rounds as a float does, on any machine.
using Quad = float __attribute__((vector_size(4 * sizeof(float))));

inline float sumOf(Quad quad) {
  return (quad[0] + quad[1]) + (quad[2] + quad[3]);
}

inline constexpr int kLongestUnrolledRow = 3;

/// Calls `work` with the number of quads in a row. Short rows are the common case, so their length is a constant, and
/// loops over them unroll.
template <class Work>
void withRowLength(int quads, const Work& work) {
  if (quads == 1) return work(std::integral_constant<int, 1>());
  if (quads == 2) return work(std::integral_constant<int, 2>());
  if (quads == 3) return work(std::integral_constant<int, 3>());
  work(quads);
}

/// What a model expects at each point, beside what came. New tests are looked for where the two differ.
struct Residuals {
  Residuals(int points, int classes)
      : quads((classes + 3) / 4), expected(static_cast<std::size_t>(points) * quads), observed(points) {}

  Quad* row(int point) { return &expected[static_cast<std::size_t>(point) * quads]; }
  const Quad* row(int point) const { return &expected[static_cast<std::size_t>(point) * quads]; }
  float probability(int point, int of) const { return row(point)[of / 4][of % 4]; }
  void set(int point, int of, float probability) { row(point)[of / 4][of % 4] = probability; }

  /// A point's probabilities take this many quads.
  int quads;
  std::vector<Quad> expected;
  std::vector<int> observed;
};

}  // namespace tempolearn::rules
