#include "tempolearn/rules/training/paper/paper_trees.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/data/allen.h"

namespace tempolearn::rules {
namespace {

constexpr RuleNodeType kStates[] = {RuleNodeType::entering, RuleNodeType::existing, RuleNodeType::leaving,
                                    RuleNodeType::left};
constexpr RuleNodeType kConnectives[] = {RuleNodeType::and_, RuleNodeType::or_, RuleNodeType::not_};
/// Koza cuts at a function nine times in ten, and otherwise at a terminal.
constexpr double kFunctionCutShare = 0.9;
/// How often a branch of a tree that need not be full ends before the depth limit.
constexpr double kEarlyLeafShare = 0.4;
/// Nodes for each test allowed. Without it, chains of "not" could grow for ever.
constexpr int kNodesPerTest = 3;

RuleNode connectiveOf(int code) {
  return {.type = static_cast<RuleNodeType>(-1 - code)};
}

int testsIn(std::span<const int> program) {
  return static_cast<int>(std::ranges::count_if(program, [](int code) { return code >= 0; }));
}

std::span<const int> subtreeAt(const Program& program, int root) {
  int end = root;
  for (int awaited = 1; awaited > 0; ++end)
    awaited += program[end] < 0 ? connectiveOf(program[end]).childCount() - 1 : -1;
  return std::span(program).subspan(root, end - root);
}

Program grafted(const Program& stock, std::span<const int> cut, std::span<const int> scion) {
  Program program(stock.size() - cut.size() + scion.size());
  int* next = std::copy(stock.data(), cut.data(), program.data());
  next = std::ranges::copy(scion, next).out;
  std::copy(cut.data() + cut.size(), stock.data() + stock.size(), next);
  return program;
}

}  // namespace

int PaperRule::testCount() const {
  return testsIn(condition);
}

PaperTrees::PaperTrees(const Examples& examples, Outcomes& outcomes, int maxTests, Random& random)
    : examples_(examples),
      outcomes_(outcomes),
      maxTests_(maxTests),
      random_(random),
      variables_(std::min(kMostFreeVariables, examples.stream->vocabulary().horizon)),
      training_(examples.stream->vocabulary().horizon),
      test_(examples.stream->vocabulary().horizon) {
  for (unsigned used = 0; used < guards_.size(); ++used) {
    guards_[used] = training_.guardOf(variables_, used);
    test_.guardOf(variables_, used);
  }
}

int PaperTrees::tableOf(const RuleNode& leaf) {
  const int id = leafIds_.intern(std::array{1.0 * static_cast<int>(leaf.type), 1.0 * leaf.first, 1.0 * leaf.second,
                                            1.0 * leaf.attribute, leaf.value});
  if (id < tableOfLeaf_.size()) return tableOfLeaf_[id];
  const int table = training_.tableOf(leaf, variables_);
  test_.tableOf(leaf, variables_);
  tableOfLeaf_.push_back(table);
  leafOfTable_.resize(std::max<std::size_t>(leafOfTable_.size(), table + 1));
  leafOfTable_[table] = leaf;
  return table;
}

RuleNode PaperTrees::randomLeaf() {
  const Stream& stream = *examples_.stream;
  const int count = static_cast<int>(variables_.size());
  const int first = random_.below(count);
  const int second = (first + 1 + random_.below(count - 1)) % count;
  // An attribute and a value of some interval, so that the types fit and the constant occurs.
  const int interval = random_.below(stream.size());
  int attribute = random_.below(stream.vocabulary().width());
  while (std::isnan(stream.value(interval, attribute))) attribute = random_.below(attribute);
  switch (random_.below(count > 1 ? 4 : 2)) {
    case 0:
      return {.type = random_.pick(kStates), .first = first};
    case 1:
      if (stream.vocabulary().types[attribute] == AttributeType::label) attribute = 0;
      return {.type = RuleNodeType::attribute,
              .first = first,
              .attribute = attribute,
              .value = stream.value(interval, attribute)};
    case 2:
      return {RuleNodeType::same, first, second, attribute, attribute};
    default:
      return {.type = RuleNodeType::relation,
              .first = first,
              .second = second,
              .value = 1.0 * random_.below(kRelationCount)};
  }
}

void PaperTrees::growTree(int depth, bool isFull, Program& program) {
  if (depth == 0 || (!isFull && random_.chance(kEarlyLeafShare))) return program.push_back(tableOf(randomLeaf()));
  const RuleNode connective{random_.pick(kConnectives)};
  program.push_back(codeOf(connective.type));
  for (int child = 0; child < connective.childCount(); ++child) growTree(depth - 1, isFull, program);
}

PaperRule PaperTrees::randomRule(int depth, bool isFull) {
  PaperRule rule;
  growTree(std::min<int>(depth, std::bit_width(static_cast<unsigned>(maxTests_)) - 1), isFull, rule.condition);
  rule.output = random_.pick(examples_.outcomes);
  const std::vector<int> parts =
      outcomes_.partsOf(rule.output, static_cast<int>(examples_.stream->vocabulary().outputs.size()));
  if (!parts.empty()) rule.output = random_.pick(parts);
  return rule;
}

std::array<PaperRule, 2> PaperTrees::swapConditions(const PaperRule& first, const PaperRule& second) {
  const auto someSubtreeOf = [&](const Program& tree) {
    return subtreeAt(tree, random_.below(static_cast<int>(tree.size())));
  };
  const auto childOf = [&](const PaperRule& parent, std::span<const int> given, std::span<const int> received) {
    Program child = grafted(parent.condition, given, received);
    if (testsIn(child) > maxTests_ || child.size() > kNodesPerTest * maxTests_) return parent;
    return PaperRule{std::move(child), parent.output};
  };
  const std::span<const int> firstCut = someSubtreeOf(first.condition);
  const std::span<const int> secondCut = someSubtreeOf(second.condition);
  return {childOf(first, firstCut, secondCut), childOf(second, secondCut, firstCut)};
}

std::vector<PaperTrees::Terminal> PaperTrees::terminalsOf(const PaperRule& rule) const {
  using enum Terminal::Type;
  std::vector<Terminal> terminals = {{output, 1.0 * rule.output}};
  for (int node = 0; node < rule.condition.size(); ++node) {
    if (rule.condition[node] < 0) continue;
    const RuleNode& leaf = leafOfTable_[rule.condition[node]];
    terminals.push_back({variable, 1.0 * leaf.first, node});
    if (leaf.variableCount() > 1) terminals.push_back({variable, 1.0 * leaf.second, node, kNone, true});
    if (leaf.type == RuleNodeType::attribute) terminals.push_back({constant, leaf.value, node, leaf.attribute});
  }
  return terminals;
}

PaperRule PaperTrees::withTerminal(const PaperRule& rule, const Terminal& place, double value) {
  if (place.type == Terminal::Type::output) return {rule.condition, static_cast<int>(value)};
  RuleNode leaf = leafOfTable_[rule.condition[place.node]];
  if (place.type == Terminal::Type::constant) {
    leaf.value = value;
  } else {
    (place.isSecondVariable ? leaf.second : leaf.first) = static_cast<int>(value);
  }
  if (leaf.variableCount() > 1 && leaf.first == leaf.second) return rule;
  PaperRule child{rule.condition, rule.output};
  child.condition[place.node] = tableOf(leaf);
  return child;
}

std::array<PaperRule, 2> PaperTrees::swapTerminals(const PaperRule& first, const PaperRule& second) {
  const Terminal given = random_.pick(terminalsOf(first));
  std::vector<Terminal> fitting = terminalsOf(second);
  std::erase_if(fitting,
                [&](const Terminal& other) { return other.type != given.type || other.attribute != given.attribute; });
  if (fitting.empty()) return {first, second};
  const Terminal& received = random_.pick(fitting);
  return {withTerminal(first, given, received.value), withTerminal(second, received, given.value)};
}

std::array<PaperRule, 2> PaperTrees::crossOver(const PaperRule& first, const PaperRule& second) {
  return random_.chance(kFunctionCutShare) ? swapConditions(first, second) : swapTerminals(first, second);
}

void PaperTrees::loadWindows(std::span<const Point> training, std::span<const Point> test) {
  training_.load(*examples_.stream, training);
  test_.load(*examples_.stream, test);
}

unsigned PaperTrees::variablesUsed(const Program& condition) const {
  unsigned used = 0;
  for (const int code : condition) {
    if (code < 0) continue;
    const RuleNode& leaf = leafOfTable_[code];
    used |= 1U << leaf.first | (leaf.variableCount() > 1 ? 1U << leaf.second : 0);
  }
  return used;
}

WindowBits PaperTrees::match(PaperRule& rule) {
  if (rule.guard == kNone) rule.guard = guards_[variablesUsed(rule.condition)];
  return {training_.fires(rule.condition, rule.guard), test_.fires(rule.condition, rule.guard)};
}

CoreRule PaperTrees::ruleOf(const PaperRule& rule) const {
  const unsigned used = variablesUsed(rule.condition);
  const auto renumbered = [&](int variable) { return std::popcount(used & ((1U << variable) - 1)); };
  CoreRule result{.variables = std::vector<RuleVariable>(std::popcount(used)), .output = rule.output};
  for (const int code : rule.condition) {
    RuleNode& node = result.condition.emplace_back(code < 0 ? connectiveOf(code) : leafOfTable_[code]);
    node.first = renumbered(node.first);
    node.second = renumbered(node.second);
  }
  return result;
}

}  // namespace tempolearn::rules
