// The cheapest phrases of the grammar, measured once at the points that a search learns from. After that a search only
// handles bins and bits, so its cost does not depend on the stream.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/rules/model/outcomes.h"
#include "tempolearn/rules/training/grammar.h"
#include "tempolearn/rules/training/scale.h"

namespace tempolearn::rules {

enum class TestForm : std::uint8_t { equals, differs, atMost, above };

/// Compares a quantity of the pool with one of its bins.
struct PoolTest {
  std::uint16_t quantity = 0;
  std::uint8_t bin = 0;
  TestForm form = TestForm::equals;

  auto operator<=>(const PoolTest&) const = default;
  PoolTest negated() const { return {quantity, bin, static_cast<TestForm>(static_cast<int>(form) ^ 1)}; }
};

/// Tests that must all hold, kept in order.
class Conjunction {
 public:
  static constexpr int kCapacity = 7;

  int size() const { return size_; }
  const PoolTest* begin() const { return tests_.data(); }
  const PoolTest* end() const { return tests_.data() + size_; }
  const PoolTest& operator[](int at) const { return tests_[at]; }
  bool operator==(const Conjunction& other) const { return std::ranges::equal(*this, other); }

  /// Does nothing if the test is there already, or there is no room.
  void add(PoolTest test);
  void remove(int at);
  /// The place of a test, or kNone.
  int find(PoolTest test) const;

 private:
  std::array<PoolTest, kCapacity> tests_;
  int size_ = 0;
};

struct PoolQuantity {
  Phrase phrase;
  Scale scale;
  /// What it costs to name one of its values or cuts.
  double constantCost = 0;
  std::vector<std::uint8_t> bins;
  /// For each bin and form, once asked for.
  std::vector<Bits> holds;

  double costOf(TestForm form) const { return constantCost + (form == TestForm::differs ? 0.7 : 0); }
};

struct PoolCopy {
  CopyPhrase phrase;
  /// The outcome at each point, generalised where the copy gets it right.
  std::vector<int> outcomes;
};

struct Pool {
  Examples examples;
  Grammar grammar;
  /// Cheapest first.
  std::vector<PoolQuantity> quantities;
  std::vector<PoolCopy> copies;
  /// One more than the highest outcome that the examples or the copies mention.
  int outcomeCount = 0;

  const Bits& holds(PoolTest test);
  /// The test that holds in one bin and no other, if there is one.
  std::optional<PoolTest> testFor(int quantity, int bin) const;
  double costOf(PoolTest test) const;
  /// `copy` is an index into the copies, or kNone.
  CoreRule ruleOf(const Conjunction& tests, int copy = kNone) const;
};

Job<Pool> buildPool(Examples examples, const Interner& outcomes);

}  // namespace tempolearn::rules
