#include "tempolearn/rules/model/ranking.h"

#include <algorithm>

namespace tempolearn::rules {

void sortIndices(std::span<int> indices, const std::function<bool(int, int)>& isBefore) {
  std::stable_sort(indices.data(), indices.data() + indices.size(), std::cref(isBefore));
}

std::vector<int> largestFirst(std::span<const double> values, std::size_t most) {
  std::vector<int> order;
  const auto prune = [&] {
    sortIndices(order, [&](int a, int b) { return values[a] > values[b]; });
    order.resize(std::min(most, order.size()));
  };
  // Once there are enough, a value that cannot beat the last of them is never sorted.
  bool isFull = false;
  for (int index = 0; index < values.size() && most > 0; ++index) {
    if (!isFull || values[index] > values[order[most - 1]]) order.push_back(index);
    if (order.size() / 2 < most) continue;
    prune();
    isFull = true;
  }
  prune();
  return order;
}

}  // namespace tempolearn::rules
