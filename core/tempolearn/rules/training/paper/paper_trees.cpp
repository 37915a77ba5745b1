#include "tempolearn/rules/training/paper/paper_trees.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/data/allen.h"

namespace tempolearn::rules {
namespace {

constexpr RuleNodeType kStates[] = {RuleNodeType::entering, RuleNodeType::existing, RuleNodeType::leaving,
                                    RuleNodeType::left};
constexpr RuleNodeType kConnectives[] = {RuleNodeType::and_, RuleNodeType::or_, RuleNodeType::not_};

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
  if (depth == 0 || (!isFull && random_.chance(0.4))) return program.push_back(tableOf(randomLeaf()));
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

Program PaperTrees::crossSubtrees(const Program& program, const Program& mate) {
  const std::span<const int> cut = subtreeAt(program, random_.below(static_cast<int>(program.size())));
  const std::span<const int> scion = subtreeAt(mate, random_.below(static_cast<int>(mate.size())));
  Program child = grafted(program, cut, scion);
  if (testsIn(child) > maxTests_ || child.size() > 3 * maxTests_) child = program;
  return child;
}

Program PaperTrees::crossTerminals(Program program, const Program& mate) {
  const auto someLeafIn = [&](const Program& tree) {
    int at = random_.below(static_cast<int>(tree.size()));
    while (tree[at] < 0) ++at;
    return at;
  };
  int& table = program[someLeafIn(program)];
  RuleNode leaf = leafOfTable_[table];
  const RuleNode donor = leafOfTable_[mate[someLeafIn(mate)]];
  if (leaf.type == donor.type && leaf.attribute == donor.attribute && random_.chance(0.5)) {
    leaf.value = donor.value;
  } else {
    int& variable = leaf.variableCount() > 1 && random_.chance(0.5) ? leaf.second : leaf.first;
    variable = donor.variableCount() > 1 && random_.chance(0.5) ? donor.second : donor.first;
  }
  if (leaf.variableCount() < 2 || leaf.first != leaf.second) table = tableOf(leaf);
  return program;
}

PaperRule PaperTrees::crossOver(const PaperRule& rule, const PaperRule& mate) {
  const double draw = random_.uniform();
  if (draw < 0.8) return {crossSubtrees(rule.condition, mate.condition), rule.output};
  if (draw < 0.9) return {crossTerminals(rule.condition, mate.condition), rule.output};
  return {rule.condition, mate.output};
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
