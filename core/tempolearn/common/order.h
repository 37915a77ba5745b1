#pragma once

#include <span>
#include <vector>

namespace tempolearn {

/// The indices of the values from smallest to largest; equal values keep their order.
std::vector<int> ascendingOrder(std::span<const double> values);

}  // namespace tempolearn
