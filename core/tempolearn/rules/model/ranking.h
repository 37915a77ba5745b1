// The rules sort all their indices here, because each instantiation of a sort costs kilobytes of WebAssembly.
#pragma once

#include <functional>
#include <span>
#include <vector>

namespace tempolearn::rules {

/// Ties keep their order.
void sortIndices(std::span<int> indices, const std::function<bool(int, int)>& isBefore);

/// The indices of the `most` largest values, largest first.
std::vector<int> largestFirst(std::span<const double> values, std::size_t most = -1);

}  // namespace tempolearn::rules
