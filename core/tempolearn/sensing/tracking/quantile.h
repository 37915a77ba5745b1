#pragma once

#include <algorithm>
#include <vector>

namespace tempolearn::tracking {

/// The value that this share of the values lies below. There must be at least one, and the share is below 1.
inline double lowerQuantile(std::vector<double> values, double share) {
  const auto at = values.begin() + static_cast<int>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, at);
  return *at;
}

}  // namespace tempolearn::tracking
