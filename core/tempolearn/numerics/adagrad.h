// AdaGrad (Duchi, Hazan and Singer, 2011): each weight's steps are divided by the root of its summed squared slopes.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

namespace tempolearn {

class AdaGrad {
 public:
  /// `firstSquare` starts each sum, and so keeps the first steps small.
  AdaGrad(std::size_t weights, double firstSquare) : squares_(weights, firstSquare) {}

  /// Records a weight's slope, and returns what to divide its step by.
  double divisor(std::size_t weight, double slope) { return std::sqrt(squares_[weight] += slope * slope); }

 private:
  std::vector<double> squares_;
};

}  // namespace tempolearn
