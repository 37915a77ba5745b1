#include "tempolearn/rules/training/list_variation.h"

#include <algorithm>

#include "tempolearn/rules/training/search.h"
#include "tempolearn/rules/training/tabulation.h"

namespace tempolearn::rules {
namespace {

/// Below 1, so that the breeder offers what the scorer may find a cheaper way to say.
constexpr double kListCostWeight = 0.6;
constexpr int kListTries = 40;
/// Quantities times points in a systematic search for a test.
constexpr int kSystematicWork = 200000;
constexpr int kFewestTabulatedMisses = 3;
constexpr std::size_t kMostFamiliar = 12;

enum class ListOperator : std::uint8_t { seed, regrow, alter, remove, move, crossOver, perValue, copy };
constexpr double kListOperatorShares[] = {36, 16, 12, 6, 8, 14, 4, 4};

int conditionalCount(const RuleList& list) {
  return static_cast<int>(list.rules.size()) - 1;
}

}  // namespace

ListVariation::ListVariation(Pool& pool, ListScorer& scorer, Random& random, const RuleOptions& options)
    : pool_(pool),
      scorer_(scorer),
      random_(random),
      maxRules_(options.maxRules),
      breeder_(pool, random, options.maxTests, kListCostWeight, false) {}

void ListVariation::insert(RuleList& list, int place, const ListRule& rule) const {
  if (list.rules.size() < maxRules_) list.rules.insert(list.rules.begin() + place, rule);
}

void ListVariation::move(RuleList& list, int from, int to) {
  for (; from < to; ++from) std::swap(list.rules[from], list.rules[from + 1]);
  for (; from > to; --from) std::swap(list.rules[from], list.rules[from - 1]);
}

void ListVariation::noteFamiliar(const RuleList& list) {
  familiar_.clear();
  for (const ListRule& rule : list.rules) {
    for (const PoolTest test : rule.tests) {
      if (std::ranges::count(familiar_, test.quantity) == 0) familiar_.push_back(test.quantity);
    }
  }
  random_.shuffle(familiar_);
  familiar_.resize(std::min(familiar_.size(), kMostFamiliar));
}

// A new rule that takes a point gives up the probability that the list gave the truth there.
void ListVariation::aimAt(const RuleList& list, int place, int copy, int outcome) {
  breeder_.aim(scorer_.outcomesUnder(copy), outcome, diagnosis_.share, scorer_.reaching(list, place));
}

int ListVariation::copyRightAt(int point) {
  for (int attempt = 0; attempt < 4 && !pool_.copies.empty(); ++attempt) {
    const int copy = tournamentAmong(pool_.copies.size(), 2, random_);
    if (pool_.copies[copy].outcomes[point] != pool_.examples.outcomes[point]) return copy;
  }
  return kNone;
}

void ListVariation::seedRule(RuleList& list) {
  scorer_.score(list, &diagnosis_);
  if (diagnosis_.missed.empty() || !breeder_.hasRoom({})) return;
  const int point = random_.pick(diagnosis_.missed);
  const int owner = diagnosis_.owner[point];
  const int place = random_.chance(0.7) ? owner : random_.between(0, owner);
  ListRule rule{.copy = random_.chance(0.2) ? copyRightAt(point) : kNone};
  noteFamiliar(list);
  aimAt(list, place, rule.copy, scorer_.outcomesUnder(rule.copy)[point]);

  const double draw = random_.uniform();
  if (draw < 0.25 && list.rules.size() > 1) {
    // The shape of another rule, with the values of this point.
    for (const PoolTest test : list.rules[random_.below(conditionalCount(list))].tests) {
      breeder_.addTrueAt(rule.tests, test.quantity, point);
    }
  } else {
    if (random_.chance(0.5)) rule.tests = list.rules[owner].tests;
    // A test that gains nothing alone may be half of a pair that does.
    if (draw < 0.7) breeder_.addTrueAt(rule.tests, breeder_.randomQuantity(), point);
  }
  for (int size = kNone; size < rule.tests.size() && (size == kNone || random_.chance(0.7));) {
    size = rule.tests.size();
    breeder_.grow(rule.tests, familiar_, kListTries);
  }
  if (rule.tests.size() > 0) insert(list, place, rule);
}

void ListVariation::regrow(RuleList& list, int place, int droppedTest, bool isSystematic) {
  scorer_.score(list, &diagnosis_);
  ListRule rule = list.rules[place];
  const std::span<const int> outcomes = scorer_.outcomesUnder(rule.copy);
  int typical = kNone;
  forEachPoint(scorer_.reaching(list, place), [&](int point) {
    if (diagnosis_.owner[point] != place) return;
    if (typical == kNone || diagnosis_.share[point] > diagnosis_.share[typical]) typical = point;
  });
  noteFamiliar(list);
  list.rules.erase(list.rules.begin() + place);
  scorer_.score(list, &diagnosis_);
  aimAt(list, place, rule.copy, outcomes[typical]);
  if (droppedTest != kNone) {
    std::erase(familiar_, rule.tests[droppedTest].quantity);
    rule.tests.remove(droppedTest);
  }
  breeder_.grow(rule.tests, familiar_, isSystematic ? kSystematicWork / pool_.examples.size() : kListTries,
                isSystematic);
  if (rule.tests.size() > 0) insert(list, std::min(place, conditionalCount(list)), rule);
}

bool ListVariation::tabulateWorst(RuleList& list) {
  scorer_.score(list, &diagnosis_);
  std::vector<int> misses(list.rules.size());
  for (const int point : diagnosis_.missed) ++misses[diagnosis_.owner[point]];
  int place = static_cast<int>(std::ranges::max_element(misses) - misses.begin());
  if (misses[place] < kFewestTabulatedMisses) return false;
  std::vector<int> points;
  forEachPoint(scorer_.reaching(list, place), [&](int point) {
    if (diagnosis_.owner[point] == place) points.push_back(point);
  });
  const Conjunction within = list.rules[place].tests;
  const std::vector<Conjunction> cells = tabulate(pool_, points);
  for (const Conjunction& cell : cells) {
    ListRule rule{within};
    for (const PoolTest test : cell) {
      if (!breeder_.hasRoom(rule.tests)) return false;
      rule.tests.add(test);
    }
    insert(list, std::min(place++, conditionalCount(list)), rule);
  }
  scorer_.score(list);
  return !cells.empty();
}

void ListVariation::factorOut(RuleList& list, PoolTest test) const {
  for (ListRule& rule : list.rules) {
    if (const int at = rule.tests.find(test); at != kNone) rule.tests.remove(at);
  }
  ListRule first{.copy = list.rules.back().copy};
  first.tests.add(test.negated());
  insert(list, 0, first);
}

void ListVariation::alterTest(RuleList& list, int place) {
  Conjunction& tests = list.rules[place].tests;
  const int at = random_.below(tests.size());
  PoolTest test = tests[at];
  const Scale& scale = pool_.quantities[test.quantity].scale;
  const double draw = random_.uniform();
  if (draw < 0.25 && breeder_.hasRoom(tests))
    return tests.add(random_.pick(list.rules[random_.below(conditionalCount(list))].tests));
  tests.remove(at);
  if (draw < 0.5 && tests.size() > 0) return;
  if (draw < 0.75 && test.form >= TestForm::atMost) {
    test.bin = std::clamp<int>(test.bin + random_.between(-2, 2), 1, static_cast<int>(scale.cuts.size()));
  } else {
    test = test.negated();
  }
  tests.add(test);
}

void ListVariation::addRulePerValue(RuleList& list, int place) {
  const ListRule original = list.rules[place];
  const int at = random_.below(original.tests.size());
  const PoolTest test = original.tests[at];
  if (test.form != TestForm::equals) return;
  for (int bin = 1; bin < pool_.quantities[test.quantity].scale.binCount(); ++bin) {
    ListRule sibling = original;
    sibling.tests.remove(at);
    sibling.tests.add({test.quantity, static_cast<std::uint8_t>(bin)});
    insert(list, place, sibling);
  }
}

void ListVariation::crossOver(RuleList& list, const RuleList& mate) {
  const int from = random_.below(static_cast<int>(mate.rules.size()));
  const int place = random_.between(0, conditionalCount(list));
  const double draw = random_.uniform();
  if (draw < 0.3 || from == conditionalCount(mate)) {
    list.rules.resize(std::min<std::size_t>(place, maxRules_ - (mate.rules.size() - from)));
    for (const ListRule& rule : std::span(mate.rules).subspan(from)) list.rules.push_back(rule);
  } else if (draw < 0.5 && place < conditionalCount(list)) {
    list.rules[place] = mate.rules[from];
  } else {
    insert(list, place, mate.rules[from]);
  }
}

void ListVariation::vary(RuleList& list, const RuleList& mate) {
  const auto chosen = static_cast<ListOperator>(random_.weighted(kListOperatorShares));
  if (chosen == ListOperator::crossOver) return crossOver(list, mate);
  if (chosen == ListOperator::copy && !pool_.copies.empty()) {
    const int copy = random_.between(kNone, static_cast<int>(pool_.copies.size()) - 1);
    list.rules[random_.between(0, conditionalCount(list))].copy = copy;
    return;
  }
  if (conditionalCount(list) == 0) return seedRule(list);
  const int place = random_.below(conditionalCount(list));
  switch (chosen) {
    case ListOperator::regrow:
      return regrow(list, place, random_.between(kNone, list.rules[place].tests.size() - 1), false);
    case ListOperator::alter:
      return alterTest(list, place);
    case ListOperator::remove:
      list.rules.erase(list.rules.begin() + place);
      return;
    case ListOperator::move:
      return move(list, place, random_.below(conditionalCount(list)));
    case ListOperator::perValue:
      return addRulePerValue(list, place);
    default:
      return seedRule(list);
  }
}

}  // namespace tempolearn::rules
