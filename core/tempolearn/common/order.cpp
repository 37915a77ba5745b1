#include "tempolearn/common/order.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace tempolearn {

void sortNumbers(std::span<int> values) {
  std::ranges::sort(values, std::greater());
  std::ranges::reverse(values);
}

void sortNumbers(std::span<double> values) {
  std::ranges::sort(values, std::greater());
  std::ranges::reverse(values);
}

std::vector<int> ascendingOrder(std::span<const double> values) {
  std::vector<int> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](int a, int b) { return values[a] < values[b] || (values[a] == values[b] && a < b); });
  return order;
}

std::vector<int> largestFirst(std::span<const double> values, std::size_t most) {
  std::vector<double> negated(values.size());
  std::ranges::transform(values, negated.begin(), std::negate());
  std::vector<int> order = ascendingOrder(negated);
  order.resize(std::min(most, order.size()));
  return order;
}

}  // namespace tempolearn
