#include "tempolearn/common/order.h"

#include <algorithm>
#include <numeric>

namespace tempolearn {

std::vector<int> ascendingOrder(std::span<const double> values) {
  std::vector<int> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](int a, int b) { return values[a] < values[b] || (values[a] == values[b] && a < b); });
  return order;
}

}  // namespace tempolearn
