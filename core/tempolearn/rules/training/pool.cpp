#include "tempolearn/rules/training/pool.h"

#include <cmath>
#include <cstring>

namespace tempolearn::rules {
namespace {

constexpr int kScaleSample = 1024;
constexpr std::size_t kMostCopies = 48;
/// Measurements in one step of the job.
constexpr int kMeasuredPerStep = 100000;

/// A bit for each of 64 bins or fewer: whether it is from `low` to `high`, or with `isInverted` whether it is not.
Word binsWithin(std::span<const std::uint8_t> bins, std::uint8_t low, std::uint8_t high, bool isInverted) {
  std::array<std::uint8_t, kWordBits> flags{};
  for (std::size_t at = 0; at < bins.size(); ++at) flags[at] = (bins[at] >= low && bins[at] <= high) != isInverted;
  Word word = 0;
  for (int first = 0; first < kWordBits; first += 8) {
    Word eight = 0;
    std::memcpy(&eight, &flags[first], 8);
    // The product gathers the lowest bits of the eight bytes in the highest byte.
    word |= (eight * 0x0102040810204080ULL >> 56) << first;
  }
  return word;
}

class PoolBuilder {
 public:
  explicit PoolBuilder(Pool& pool)
      : pool_(pool),
        stream_(*pool.examples.stream),
        latest_(pool.grammar.kinds.size()),
        measured_(pool.examples.size()) {}

  /// Leaves out a phrase that tells no points apart.
  void addQuantity(const Phrase& phrase) {
    const int size = pool_.examples.size();
    stream_.measure(phrase.leaf, pool_.examples.points, intervalsFor(phrase.references[0]),
                    intervalsFor(phrase.references[1]), measured_.data());
    // One value, or none, is only a roundabout way to ask whether an interval exists.
    const auto known = std::ranges::find_if(measured_, [](double value) { return !std::isnan(value); });
    const auto isAlike = [&](double value) { return std::isnan(value) || value == *known; };
    if (phrase.leaf.type != RuleNodeType::present && std::ranges::all_of(measured_, isAlike)) return;
    std::vector<double> sample(std::min(size, kScaleSample));
    // A large prime step keeps the sample out of phase with a stream that repeats.
    for (std::size_t at = 0; at < sample.size(); ++at) sample[at] = measured_[at * 1000003 % size];
    // Exact thresholds matter in a small stream, and for what is likely to matter at all.
    const int mostRanges = size <= kScaleSample && phrase.cost < 5 ? 200 : 24;
    PoolQuantity quantity{phrase, scaleFor(phrase.leaf, stream_.vocabulary(), std::move(sample), mostRanges)};
    quantity.bins.resize(size);
    for (int point = 0; point < size; ++point) quantity.bins[point] = quantity.scale.binOf(measured_[point]);
    if (std::ranges::count(quantity.bins, quantity.bins[0]) == size) return;
    quantity.constantCost = std::log(quantity.scale.binCount() - 1) + (quantity.scale.isOrdinal ? 0.5 : 0);
    pool_.quantities.push_back(std::move(quantity));
  }

  /// Leaves out a copy that is hardly ever right.
  void addCopy(const CopyPhrase& phrase, Outcomes& outcomes) {
    PoolCopy copy{phrase, pool_.examples.outcomes};
    const int* intervals = intervalsFor(phrase.reference);
    int right = 0;
    for (int point = 0; point < pool_.examples.size(); ++point) {
      copy.outcomes[point] = outcomes.generalise(copy.outcomes[point], stream_, phrase.copies, {intervals + point, 1});
      right += copy.outcomes[point] != pool_.examples.outcomes[point];
    }
    if (right >= 3) pool_.copies.push_back(std::move(copy));
  }

 private:
  const int* intervalsFor(Reference reference) {
    std::vector<int>& latest = latest_[reference.kind];
    if (latest.empty()) stream_.findLatest(pool_.grammar.variableOf(reference), pool_.examples.points, latest);
    return &latest[reference.rank * measured_.size()];
  }

  Pool& pool_;
  const Stream& stream_;
  std::vector<std::vector<int>> latest_;
  std::vector<double> measured_;
};

}  // namespace

void Conjunction::add(PoolTest test) {
  if (size_ == kCapacity || find(test) != kNone) return;
  int place = size_++;
  for (; place > 0 && test < tests_[place - 1]; --place) tests_[place] = tests_[place - 1];
  tests_[place] = test;
}

int Conjunction::find(PoolTest test) const {
  const PoolTest* found = std::ranges::find(*this, test);
  return found == end() ? kNone : static_cast<int>(found - begin());
}

void Conjunction::remove(int at) {
  for (--size_; at < size_; ++at) tests_[at] = tests_[at + 1];
}

const Bits& Pool::holds(PoolTest test) {
  PoolQuantity& quantity = quantities[test.quantity];
  if (quantity.holds.empty()) quantity.holds.resize(4 * quantity.scale.binCount());
  Bits& bits = quantity.holds[4 * test.bin + static_cast<int>(test.form)];
  if (!bits.empty()) return bits;
  const std::uint8_t low = test.form == TestForm::atMost ? 1 : test.bin + (test.form == TestForm::above ? 1 : 0);
  const std::uint8_t high = test.form == TestForm::above ? UINT8_MAX : test.bin;
  bits.resize(wordsFor(examples.size()));
  for (int first = 0; first < examples.size(); first += kWordBits) {
    const auto bins = std::span(quantity.bins).subspan(first, std::min(kWordBits, examples.size() - first));
    bits[first / kWordBits] = binsWithin(bins, low, high, test.form == TestForm::differs);
  }
  return bits;
}

std::optional<PoolTest> Pool::testFor(int quantity, int bin) const {
  const std::size_t values = quantities[quantity].scale.values.size();
  const auto index = static_cast<std::uint16_t>(quantity);
  if (bin == 0 && values == 1) return PoolTest{index, 1, TestForm::differs};
  if (bin == 0 || bin > values) return {};
  return PoolTest{index, static_cast<std::uint8_t>(bin)};
}

double Pool::costOf(PoolTest test) const {
  return quantities[test.quantity].phrase.cost + quantities[test.quantity].costOf(test.form);
}

CoreRule Pool::ruleOf(const Conjunction& tests, int copy) const {
  CoreRule rule;
  for (int at = 0; at < tests.size(); ++at) {
    const PoolTest test = tests[at];
    const PoolQuantity& quantity = quantities[test.quantity];
    RuleNode leaf = quantity.phrase.leaf;
    if (leaf.variableCount() > 0) leaf.first = rule.declare(grammar.variableOf(quantity.phrase.references[0]));
    if (leaf.variableCount() > 1) leaf.second = rule.declare(grammar.variableOf(quantity.phrase.references[1]));
    const bool isCut = test.form >= TestForm::atMost;
    leaf.value = (isCut ? quantity.scale.cuts : quantity.scale.values)[test.bin - 1];
    if (isCut) leaf.comparison = test.form == TestForm::atMost ? RuleComparison::atMost : RuleComparison::above;
    if (at + 1 < tests.size()) rule.condition.push_back({.type = RuleNodeType::and_});
    if (test.form == TestForm::differs) rule.condition.push_back({.type = RuleNodeType::not_});
    rule.condition.push_back(leaf);
  }
  if (copy == kNone) return rule;
  rule.copies = copies[copy].phrase.copies;
  for (RuleCopy& each : rule.copies) each.variable = rule.declare(grammar.variableOf(copies[copy].phrase.reference));
  return rule;
}

Job<Pool> buildPool(Examples examples, const Interner& outcomes) {
  Pool pool{std::move(examples)};
  const int size = pool.examples.size();
  pool.outcomeCount = outcomes.size();
  if (size == 0) co_return pool;
  pool.grammar = grammarFor(pool.examples);
  PoolBuilder builder(pool);
  // Few points cannot pay for costly phrases, and many points make each one slow.
  const std::size_t wanted = std::clamp(std::min(10 * size, 30000000 / size), 400, 2000);
  int measured = 0;
  for (const Phrase& phrase : pool.grammar.phrases) {
    if (pool.quantities.size() == wanted) break;
    builder.addQuantity(phrase);
    measured += size;
    if (measured < kMeasuredPerStep) continue;
    measured = 0;
    co_yield Progress{"measuring", static_cast<double>(pool.quantities.size()) / static_cast<double>(wanted)};
  }
  Outcomes generalised(outcomes);
  for (std::size_t at = 0; at < std::min(8 * kMostCopies, pool.grammar.copies.size()); ++at) {
    if (pool.copies.size() < kMostCopies) builder.addCopy(pool.grammar.copies[at], generalised);
    if (at % 8 == 7) co_yield Progress{"measuring", 1};
  }
  pool.outcomeCount = generalised.size();
  co_return pool;
}

}  // namespace tempolearn::rules
