#include "tempolearn/rules/model/interner.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "tempolearn/common/random.h"

namespace tempolearn::rules {
namespace {

std::uint64_t keyBits(double value) {
  return std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value + 0.0);
}

}  // namespace

std::size_t Interner::slotOf(Key key) const {
  std::uint64_t hash = key.size();
  for (const double value : key) hash = std::rotl(hash ^ keyBits(value), 23) * 0x9e3779b97f4a7c15ULL;
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = mixBits(hash) & mask;
  while (slots_[slot] >= 0 && !std::ranges::equal(this->key(slots_[slot]), key, {}, keyBits, keyBits)) {
    slot = (slot + 1) & mask;
  }
  return slot;
}

int Interner::intern(Key key) {
  const std::size_t slot = slotOf(key);
  if (slots_[slot] >= 0) return slots_[slot];
  const int id = slots_[slot] = size();
  for (const double value : key) values_.push_back(value);
  offsets_.push_back(static_cast<int>(values_.size()));
  if (2 * offsets_.size() > slots_.size()) {
    slots_.assign(4 * slots_.size(), -1);
    for (int known = 0; known <= id; ++known) slots_[slotOf(this->key(known))] = known;
  }
  return id;
}

}  // namespace tempolearn::rules
