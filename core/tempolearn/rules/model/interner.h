#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace tempolearn::rules {

/// Numbers distinct lists of numbers in the order in which they arrive. Keys are compared in full; NaN equals NaN.
class Interner {
 public:
  using Key = std::span<const double>;

  int intern(Key key);
  /// -1 for a key that has not been seen.
  int find(Key key) const { return slots_[slotOf(key)]; }
  /// Valid until the next new key.
  Key key(int id) const { return {values_.data() + offsets_[id], values_.data() + offsets_[id + 1]}; }
  int size() const { return static_cast<int>(offsets_.size()) - 1; }

 private:
  std::size_t slotOf(Key key) const;

  std::vector<double> values_;
  std::vector<int> offsets_ = {0};
  std::vector<int> slots_ = std::vector<int>(16, -1);
};

}  // namespace tempolearn::rules
