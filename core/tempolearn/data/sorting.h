// Each use of std::sort or std::stable_sort adds several kilobytes to the module. These share one sort of numbers.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "tempolearn/common/order.h"

namespace tempolearn {

/// The items at these indices.
template <class Item>
std::vector<Item> gather(const std::vector<Item>& items, std::span<const int> indices) {
  std::vector<Item> picked(indices.size());
  std::ranges::transform(indices, picked.begin(), [&](int index) -> const Item& { return items[index]; });
  return picked;
}

/// Sorts by a number, rising. Items with equal numbers keep their order.
template <class Item, class Key>
void sortBy(std::vector<Item>& items, const Key& key) {
  std::vector<double> keys(items.size());
  std::ranges::transform(items, keys.begin(), std::identity(), key);
  if (std::ranges::is_sorted(keys)) return;
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (const int at : ascendingOrder(keys)) sorted.push_back(std::move(items[at]));
  items = std::move(sorted);
}

}  // namespace tempolearn
