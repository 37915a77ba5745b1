// Finds where rules fire, for a block of up to 64 points at once: a test of ranked variables is one word, worked out
// once however many rules share it. Free variables take every choice of ranks, so a leaf is a table with a word for
// each such binding, and a condition combines whole tables.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "tempolearn/rules/model/bits.h"
#include "tempolearn/rules/model/stream.h"

namespace tempolearn::rules {

/// A condition in prefix order. A leaf is the index of its table.
using Program = std::vector<int>;

/// How a program spells a connective.
constexpr int codeOf(RuleNodeType connective) {
  return -1 - static_cast<int>(connective);
}

/// The points of a block that have a history.
Word withHistory(std::span<const Point> block);

class Matcher {
 public:
  explicit Matcher(int horizon);

  int tableOf(const RuleNode& leaf, std::span<const RuleVariable> variables);
  /// The table of where the history is long enough for those of the free variables whose bits are set in `used`.
  int guardOf(std::span<const RuleVariable> variables, unsigned used);
  Program compile(const CoreRule& rule);

  /// Keeps references to both until the next call.
  void load(const Stream& stream, std::span<const Point> block);
  /// The points of the block at which some binding makes the program true, and passes the guard if there is one.
  Word fires(std::span<const int> program, int guard = kNone);
  /// The interval for each variable at a point where the rule fires: of several bindings, the latest.
  std::vector<int> binding(const CoreRule& rule, const Program& program, int point);

 private:
  /// Whatever is worked out from a block is valid while its stamp is the block's.
  struct Kind {
    RuleVariable variable;
    int stamp = 0;
    std::vector<int> latest;
  };
  struct Quantity {
    RuleNode leaf;
    std::array<int, 2> kinds, ranks;
    int stamp = 0;
    std::array<double, kWordBits> values;
  };
  struct Test {
    RuleNode leaf;
    int quantity = 0;
    int stamp = 0;
    Word holds = 0;
  };
  struct Table {
    std::vector<int> tests;
    int stamp = 0;
    Bits words;
  };

  /// Calls `visit` with the variables ranked in each way that gives the free ones different ranks.
  template <class Visit>
  void forEachBinding(std::span<const RuleVariable> variables, const Visit& visit) const;
  int kindOf(const RuleVariable& variable);
  int testOf(const RuleNode& leaf, std::span<const RuleVariable> ranked);
  int tableOf(const std::vector<double>& tests);
  const int* intervalsFor(int kind, int rank);
  Word holds(Test& test);
  BitSpan wordsOf(int table);
  BitSpan evaluate(const int*& code, Word* scratch);
  BitSpan evaluate(std::span<const int> program);

  int horizon_;
  const Stream* stream_ = nullptr;
  std::span<const Point> block_;
  int stamp_ = 0;
  Interner kindIds_, quantityIds_, testIds_, tableIds_;
  std::vector<Kind> kinds_;
  std::vector<Quantity> quantities_;
  std::vector<Test> tests_;
  std::vector<Table> tables_;
  std::size_t widestTable_ = 1;
  Bits scratch_;
};

}  // namespace tempolearn::rules
