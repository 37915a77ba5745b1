// What the search varies: a few tests that must all hold.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

#include "tempolearn/rules/model/rule.h"

namespace tempolearn::rules {

enum class TestForm : std::uint8_t { equals, differs, atMost, above };

/// Compares a feature with one of its bins.
struct BinTest {
  std::uint16_t feature = 0, bin = 0;
  TestForm form = TestForm::equals;

  auto operator<=>(const BinTest&) const = default;
};

/// The tests are kept in order, so conditions that say the same are equal.
class Condition {
 public:
  static constexpr int kCapacity = 7;

  /// For an ordered rule that fills in its output from the history: an index into the grammar's copies.
  int copy = kNone;

  int size() const { return size_; }
  const BinTest* begin() const { return tests_.data(); }
  const BinTest* end() const { return tests_.data() + size_; }
  const BinTest& operator[](int at) const { return tests_[at]; }
  auto operator<=>(const Condition&) const = default;

  /// Adds the test if there is room. It takes the place of any of the same feature that it implies or is implied by.
  Condition with(BinTest test) const;
  Condition without(int at) const;
  bool has(BinTest test) const { return std::find(begin(), end(), test) != end(); }

 private:
  std::array<BinTest, kCapacity> tests_{};
  int size_ = 0;
};

}  // namespace tempolearn::rules
