#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace tempolearn {

/// 0, 1, ... count - 1.
std::vector<int> indicesBelow(std::size_t count);

/// The place of an item in a sorted list, or -1.
template <class Items, class Item>
int indexIn(const Items& sorted, const Item& item) {
  const auto found = std::lower_bound(sorted.begin(), sorted.end(), item);
  return found != sorted.end() && *found == item ? static_cast<int>(found - sorted.begin()) : -1;
}

/// Whether the items are sorted and distinct.
template <class Item>
bool risesStrictly(const std::vector<Item>& items) {
  return std::ranges::adjacent_find(items, std::greater_equal()) == items.end();
}

}  // namespace tempolearn
