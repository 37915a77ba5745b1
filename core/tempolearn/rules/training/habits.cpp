#include "tempolearn/rules/training/habits.h"

#include <array>

namespace tempolearn::rules {
namespace {

constexpr double kDelayMultiples[] = {1, 3, 10, 30, 100};

/// What can be asked of one action by a quantity of one variable; alike for every action, and in the same order.
std::vector<std::optional<PoolTest>> testsAbout(const Pool& pool, int index, double action, double usualDelay) {
  const PoolQuantity& quantity = pool.quantities[index];
  const RuleVariable variable = pool.grammar.variableOf(quantity.phrase.references[0]);
  const RuleNode& leaf = quantity.phrase.leaf;
  if (leaf.type == RuleNodeType::attribute) {
    const int bin = leaf.attribute == 0 ? quantity.scale.binOf(action) : 0;
    return {bin > 0 ? pool.testFor(index, bin) : std::nullopt};
  }
  if (variable.action != action || variable.attribute != kNone || variable.rank > 1) return {};
  if (!quantity.scale.isOrdinal) return {pool.testFor(index, 1)};
  std::vector<std::optional<PoolTest>> tests;
  for (const double multiple : kDelayMultiples) {
    const auto bin = static_cast<std::uint8_t>(quantity.scale.binOf(multiple * usualDelay));
    tests.emplace_back();
    if (bin <= quantity.scale.cuts.size()) tests.back() = {static_cast<std::uint16_t>(index), bin, TestForm::atMost};
  }
  return tests;
}

}  // namespace

std::vector<Habit> habitsOf(const Pool& pool, const Interner& outcomes, int count, double usualDelay) {
  const std::size_t width = pool.examples.stream->vocabulary().outputs.size();
  Interner ids;
  std::vector<Habit> habits;
  for (int index = 0; index < pool.quantities.size(); ++index) {
    const Phrase& phrase = pool.quantities[index].phrase;
    for (int outcome = 0; outcome < count && phrase.leaf.variableCount() == 1; ++outcome) {
      for (std::size_t part = 0; part < outcomes.key(outcome).size(); part += width) {
        const auto tests = testsAbout(pool, index, outcomes.key(outcome)[part], usualDelay);
        for (int at = 0; at < tests.size(); ++at) {
          if (!tests[at]) continue;
          const int id = ids.intern(
              std::array{1.0 * static_cast<int>(phrase.leaf.type), 1.0 * phrase.references[0].rank, 1.0 * at});
          habits.resize(ids.size());
          habits[id].push_back({outcome, *tests[at]});
        }
      }
    }
  }
  return habits;
}

}  // namespace tempolearn::rules
