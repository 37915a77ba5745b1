#pragma once

#include <span>
#include <vector>

namespace tempolearn {

/// The indices of the values from smallest to largest; equal values keep their order.
std::vector<int> ascendingOrder(std::span<const double> values);

/// The indices of the `most` largest values, from the largest down; equal values keep their order.
std::vector<int> largestFirst(std::span<const double> values, std::size_t most = -1);

}  // namespace tempolearn
