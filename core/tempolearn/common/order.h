#pragma once

#include <span>
#include <vector>

namespace tempolearn {

/// As std::sort, whose form for plain numbers comes with Emscripten ready compiled, and slow.
void sortNumbers(std::span<int> values);
void sortNumbers(std::span<double> values);

/// The indices of the values from smallest to largest; equal values keep their order.
std::vector<int> ascendingOrder(std::span<const double> values);

/// The indices of the `most` largest values, from the largest down; equal values keep their order.
std::vector<int> largestFirst(std::span<const double> values, std::size_t most = -1);

}  // namespace tempolearn
