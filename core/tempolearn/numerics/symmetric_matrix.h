#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "tempolearn/numerics/matrix.h"

namespace tempolearn {

/// Only the lower triangle is kept. Each row is padded to whole strips, of as many numbers as the SIMD registers hold.
template <class Number>
class SymmetricMatrix {
 public:
  static constexpr int kStripWidth = 128 / sizeof(Number);

  SymmetricMatrix() = default;
  explicit SymmetricMatrix(int size) : size_(size), values_(offsetOf(size)) {}

  int size() const { return size_; }
  /// The row, up to the diagonal.
  Number* row(int row) { return values_.data() + offsetOf(row); }
  const Number* row(int row) const { return values_.data() + offsetOf(row); }
  Number operator()(int first, int second) const { return row(std::max(first, second))[std::min(first, second)]; }

  void addScaled(Number scale, const SymmetricMatrix& term) {
    std::ranges::transform(values_, term.values_, values_.begin(),
                           [scale](Number sum, Number value) { return sum + scale * value; });
  }

  Matrix whole() const {
    Matrix matrix = Matrix::zeros(size_, size_);
    for (int first = 0; first < size_; ++first) {
      for (int second = 0; second <= first; ++second)
        matrix(first, second) = matrix(second, first) = row(first)[second];
    }
    return matrix;
  }

 private:
  static std::size_t offsetOf(std::size_t row) {
    const std::size_t strip = row / kStripWidth;
    return kStripWidth * (strip + 1) * (row - strip * kStripWidth / 2);
  }

  int size_ = 0;
  std::vector<Number> values_;
};

}  // namespace tempolearn
