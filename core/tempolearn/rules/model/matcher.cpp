#include "tempolearn/rules/model/matcher.h"

#include <algorithm>
#include <functional>

namespace tempolearn::rules {

Word withHistory(std::span<const Point> block) {
  Word points = 0;
  for (std::size_t at = 0; at < block.size(); ++at) points |= Word{block[at].hasHistory()} << at;
  return points;
}

Matcher::Matcher(int horizon) : horizon_(horizon) {}

template <class Visit>
void Matcher::forEachBinding(std::span<const RuleVariable> variables, const Visit& visit) const {
  std::vector<RuleVariable> ranked(variables.begin(), variables.end());
  int count = 1;
  for (const RuleVariable& variable : variables) count *= variable.isFree() ? horizon_ : 1;
  for (int binding = 0; binding < count; ++binding) {
    bool isDistinct = true;
    for (int at = 0, digits = binding, taken = 0; at < variables.size(); ++at) {
      if (!variables[at].isFree()) continue;
      const int rank = ranked[at].rank = digits % horizon_;
      isDistinct = isDistinct && (taken >> rank & 1) == 0;
      taken |= 1 << rank;
      digits /= horizon_;
    }
    if (isDistinct) visit(ranked);
  }
}

int Matcher::kindOf(const RuleVariable& variable) {
  const int kind = kindIds_.intern(std::array{1.0 * variable.action, 1.0 * variable.attribute, variable.value});
  if (kind == kinds_.size()) kinds_.push_back({variable});
  return kind;
}

int Matcher::testOf(const RuleNode& leaf, std::span<const RuleVariable> ranked) {
  const RuleVariable first = leaf.variableCount() > 0 ? ranked[leaf.first] : RuleVariable{.rank = 0};
  const RuleVariable second = leaf.variableCount() > 1 ? ranked[leaf.second] : first;
  const std::array kinds = {kindOf(first), kindOf(second)};
  const int quantity =
      quantityIds_.intern(std::array{1.0 * static_cast<int>(leaf.type), 1.0 * leaf.attribute, 1.0 * leaf.otherAttribute,
                                     1.0 * kinds[0], 1.0 * first.rank, 1.0 * kinds[1], 1.0 * second.rank});
  if (quantity == quantities_.size()) quantities_.push_back({leaf, kinds, {first.rank, second.rank}});
  const int test = testIds_.intern(std::array{1.0 * quantity, 1.0 * static_cast<int>(leaf.comparison), leaf.value});
  if (test == tests_.size()) tests_.push_back({leaf, quantity});
  return test;
}

int Matcher::tableOf(const std::vector<double>& tests) {
  const int table = tableIds_.intern(tests);
  if (table == tables_.size()) tables_.push_back({{tests.begin(), tests.end()}, 0, Bits(tests.size())});
  widestTable_ = std::max(widestTable_, tests.size());
  return table;
}

int Matcher::tableOf(const RuleNode& leaf, std::span<const RuleVariable> variables) {
  std::vector<double> tests;
  forEachBinding(variables, [&](const auto& ranked) { tests.push_back(testOf(leaf, ranked)); });
  return tableOf(tests);
}

int Matcher::guardOf(std::span<const RuleVariable> variables, unsigned used) {
  std::vector<double> tests;
  forEachBinding(variables, [&](const auto& ranked) {
    std::array earliest = {RuleVariable{.rank = 0}};
    for (int at = 0, free = 0; at < variables.size(); ++at) {
      if (variables[at].isFree() && (used >> free++ & 1) != 0)
        earliest[0].rank = std::max(earliest[0].rank, ranked[at].rank);
    }
    tests.push_back(testOf({.type = RuleNodeType::present}, earliest));
  });
  return tableOf(tests);
}

Program Matcher::compile(const CoreRule& rule) {
  Program program;
  if (std::ranges::any_of(rule.variables, &RuleVariable::isFree)) {
    if (!rule.condition.empty()) program.push_back(codeOf(RuleNodeType::and_));
    program.push_back(guardOf(rule.variables, ~0U));
  }
  for (const RuleNode& node : rule.condition) {
    program.push_back(node.childCount() > 0 ? codeOf(node.type) : tableOf(node, rule.variables));
  }
  return program;
}

void Matcher::load(const Stream& stream, std::span<const Point> block) {
  stream_ = &stream;
  block_ = block;
  // A live predictor loads blocks without end, and only needs each stamp to differ from those still held.
  stamp_ = stamp_ % 2000000000 + 1;
}

const int* Matcher::intervalsFor(int kind, int rank) {
  Kind& entry = kinds_[kind];
  if (entry.stamp != stamp_) stream_->findLatest(entry.variable, block_, entry.latest);
  entry.stamp = stamp_;
  return &entry.latest[rank * block_.size()];
}

Word Matcher::holds(Test& test) {
  if (test.stamp == stamp_) return test.holds;
  Quantity& quantity = quantities_[test.quantity];
  if (quantity.stamp != stamp_) {
    stream_->measure(quantity.leaf, block_, intervalsFor(quantity.kinds[0], quantity.ranks[0]),
                     intervalsFor(quantity.kinds[1], quantity.ranks[1]), quantity.values.data());
  }
  test.stamp = quantity.stamp = stamp_;
  Word holds = 0;
  for (std::size_t at = 0; at < block_.size(); ++at) holds |= Word{test.leaf.accepts(quantity.values[at])} << at;
  return test.holds = holds;
}

BitSpan Matcher::wordsOf(int table) {
  Table& entry = tables_[table];
  if (entry.stamp != stamp_) {
    for (std::size_t at = 0; at < entry.tests.size(); ++at) entry.words[at] = holds(tests_[entry.tests[at]]);
  }
  entry.stamp = stamp_;
  return entry.words;
}

BitSpan Matcher::evaluate(const int*& code, Word* scratch) {
  const int root = *code++;
  if (root >= 0) return wordsOf(root);
  Word* const deeper = scratch + widestTable_;
  const BitSpan first = evaluate(code, deeper);
  const std::span<Word> result(scratch, first.size());
  if (root == codeOf(RuleNodeType::not_)) {
    std::ranges::transform(first, result.begin(), std::bit_not());
    return result;
  }
  const BitSpan second = evaluate(code, deeper + widestTable_);
  if (root == codeOf(RuleNodeType::and_)) {
    for (std::size_t at = 0; at < result.size(); ++at) result[at] = first[at] & second[at];
  } else {
    for (std::size_t at = 0; at < result.size(); ++at) result[at] = first[at] | second[at];
  }
  return result;
}

BitSpan Matcher::evaluate(std::span<const int> program) {
  const std::size_t needed = 2 * program.size() * widestTable_;
  if (scratch_.size() < needed) scratch_.resize(needed);
  const int* code = program.data();
  return evaluate(code, scratch_.data());
}

Word Matcher::fires(std::span<const int> program, int guard) {
  Word open = ~Word{0} >> (kWordBits - block_.size());
  // Most conditions are a chain of plain tests, and most of those fail early.
  while (!program.empty() && open != 0 && guard == kNone) {
    const int first = program[0] == codeOf(RuleNodeType::and_) ? 1 : 0;
    const int leaf = program[first] == codeOf(RuleNodeType::not_) ? first + 1 : first;
    if (program[leaf] < 0 || tables_[program[leaf]].tests.size() != 1) break;
    const Word passed = holds(tests_[tables_[program[leaf]].tests[0]]);
    open &= leaf == first ? passed : ~passed;
    program = program.subspan(leaf + 1);
  }
  if (program.empty() || open == 0) return open;
  const BitSpan words = evaluate(program);
  const BitSpan allowed = guard == kNone ? words : wordsOf(guard);
  Word any = 0;
  for (std::size_t at = 0; at < words.size(); ++at) any |= words[at] & allowed[at];
  return any & open;
}

std::vector<int> Matcher::binding(const CoreRule& rule, const Program& program, int point) {
  const bool hasChoice = std::ranges::any_of(rule.variables, &RuleVariable::isFree);
  const Word* word = hasChoice ? evaluate(program).data() : nullptr;
  std::vector<int> best;
  // Ranks as bits from the top down, so that the larger number has the later intervals.
  int bestLateness = -1;
  forEachBinding(rule.variables, [&](const auto& ranked) {
    int lateness = 0;
    for (std::size_t at = 0; at < ranked.size(); ++at) {
      if (rule.variables[at].isFree()) lateness |= 1 << (kLongestHorizon - ranked[at].rank);
    }
    if ((hasChoice && (*word++ >> point & 1) == 0) || lateness <= bestLateness) return;
    bestLateness = lateness;
    best.clear();
    for (const RuleVariable& variable : ranked) best.push_back(intervalsFor(kindOf(variable), variable.rank)[point]);
  });
  return best;
}

}  // namespace tempolearn::rules
